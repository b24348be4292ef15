import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartupError } from '@/lib/base/startup-error';

export interface Migration {
  name: string;
  sql: string;
}

export const MIGRATIONS_TABLE = '_fareground_migrations';
export const CREATE_MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS ${MIGRATIONS_TABLE} (name TEXT NOT NULL PRIMARY KEY)`;

/** Those not yet applied, in order. Throws a `StartupError` when the database has one that this version lacks. */
export function pendingMigrations(folder: string, applied: string[]): Migration[] {
  const known = readdirSync(folder)
    .filter((name) => name.endsWith('.sql'))
    .sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new StartupError(
      `The database was written by a newer Fareground (it has migration ${unknown}). Upgrade to open it.`,
    );
  }
  return known
    .filter((name) => !applied.includes(name))
    .map((name) => ({ name, sql: readFileSync(join(folder, name), 'utf8') }));
}
