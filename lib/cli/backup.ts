import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { explaining, StartupError } from '@/lib/base/startup-error';
import { copySqlite } from '@/lib/db/sqlite-backup';
import { operatorKeyFile, secretFile } from '@/lib/runtime/secrets';
import { databaseFile, processEnvironment, readSettings } from '@/lib/runtime/settings';
import { UsageError } from './usage-error';

const isEmptyFolder = (path: string): boolean => statSync(path).isDirectory() && readdirSync(path).length === 0;

/** Copies a SQLite store as of one moment, even while it serves. Refuses PostgreSQL, and never replaces what exists. */
export function backup(given: string, flags: { dataDir?: string; json?: boolean }): void {
  const { database, dataDir, secret } = readSettings(flags, processEnvironment());
  if (database.provider !== 'sqlite')
    throw new UsageError(
      'This store is in PostgreSQL. Copy it with pg_dump, and keep FAREGROUND_SECRET with the dump.',
    );
  if (!existsSync(database.file))
    throw new StartupError(`There is no store at ${database.file}. Pass the server's --data-dir.`);

  const destination = resolve(given);
  const isFolder = !/\.(db|sqlite3?)$/i.test(destination);
  if (existsSync(destination) && !(isFolder && isEmptyFolder(destination)))
    throw new UsageError(`${destination} already exists, and a backup replaces nothing. Choose a new name.`);

  const file = isFolder ? databaseFile(destination) : destination;
  explaining(`Cannot copy ${database.file} to ${destination}`, () => {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    copySqlite(database.file, file);
    for (const fileIn of isFolder ? [secretFile, operatorKeyFile] : []) {
      if (existsSync(fileIn(dataDir)))
        writeFileSync(fileIn(destination), readFileSync(fileIn(dataDir)), { mode: 0o600, flush: true });
    }
  });

  const hasSecret = isFolder && secret === undefined && existsSync(secretFile(destination));
  const advice = hasSecret
    ? 'It has the secrets too, so keep it private. To restore, serve with it as --data-dir.'
    : "It opens only with the server's secret: FAREGROUND_SECRET, or the file named secret in its data folder.";
  console.log(
    flags.json
      ? JSON.stringify({ file, bytes: statSync(file).size, has_secret: hasSecret })
      : `The store is copied to ${destination}\n${advice}`,
  );
}
