export function downloadText(filename: string, type: string, text: string): void {
  const href = `data:${type};charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement('a'), { href, download: filename }).click();
}
