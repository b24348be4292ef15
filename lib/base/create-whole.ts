import { existsSync, linkSync, rmSync } from 'node:fs';

/** Makes a file unless it exists. It is linked into place whole, so that neither a crash nor a second starter leaves half of one. */
export function createWhole(file: string, write: (draft: string) => void): void {
  if (existsSync(file)) return;
  const draft = `${file}.${process.pid}.new`;
  try {
    write(draft);
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
