/** The way that works on plain HTTP, where browsers withhold the clipboard API. */
function copyBySelection(text: string): boolean {
  const focused = document.activeElement;
  const holder = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
  holder.style.cssText = 'position:fixed;top:0;opacity:0';
  // An open dialog takes the focus back from anything outside it.
  (focused?.closest('[role=dialog]') ?? document.body).append(holder);
  holder.select();
  const copied = document.execCommand('copy');
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) window.prompt('This browser would not copy. Copy it from here:', text);
  }
}
