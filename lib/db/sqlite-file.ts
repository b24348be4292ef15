import { closeSync, openSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { createWhole } from '@/lib/base/create-whole';
import { StartupError } from '@/lib/base/startup-error';
import { CREATE_MIGRATIONS_TABLE, MIGRATIONS_TABLE, pendingMigrations } from './migrations';

function migrate(file: string, folder: string): void {
  const database = new Database(file, { fileMustExist: true });
  try {
    // A migration may rebuild a table, and dropping the old one must not cascade.
    database.pragma('foreign_keys = OFF');
    database
      .transaction(() => {
        database.exec(CREATE_MIGRATIONS_TABLE);
        const applied = database.prepare<[], string>(`SELECT name FROM ${MIGRATIONS_TABLE}`).pluck().all();
        for (const migration of pendingMigrations(folder, applied)) {
          database.exec(migration.sql);
          database.prepare(`INSERT INTO ${MIGRATIONS_TABLE} (name) VALUES (?)`).run(migration.name);
        }
      })
      .immediate();
    database.pragma('journal_mode = WAL');
  } finally {
    database.close();
  }
}

/** Creates the store or brings it up to date. Refuses an empty file, which SQLite would take for a new database. */
export function prepareSqliteFile(file: string, migrationsFolder: string): void {
  createWhole(file, (draft) => {
    // SQLite gives its journal files the mode of this one.
    closeSync(openSync(draft, 'w', 0o600));
    migrate(draft, migrationsFolder);
  });
  if (statSync(file).size === 0) {
    throw new StartupError(
      `The database ${file} is empty (0 bytes), so what it held is lost. Restore it from a backup, or delete it to start a new store.`,
    );
  }
  migrate(file, migrationsFolder);
}
