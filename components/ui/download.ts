/** Long enough for any browser to have begun reading it. */
const KEPT_MS = 60_000;

/** Saves text as a file. It goes by a blob, since browsers limit or block `data:` addresses. */
export function downloadText(filename: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
