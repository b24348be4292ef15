import { closeSync, fsyncSync, linkSync, openSync, rmSync } from 'node:fs';
import Database from 'better-sqlite3';

/** Copies within one read transaction, which holds up no writer. The copy gets its name only once it is whole and on disk. */
export function copySqlite(source: string, destination: string): void {
  const draft = `${destination}.${process.pid}.partial`;
  const database = new Database(source, { readonly: true, fileMustExist: true });
  try {
    const handle = openSync(draft, 'wx', 0o600);
    try {
      database.prepare('VACUUM INTO ?').run(draft);
      fsyncSync(handle);
    } finally {
      closeSync(handle);
    }
    linkSync(draft, destination);
  } finally {
    database.close();
    rmSync(draft, { force: true });
  }
}
