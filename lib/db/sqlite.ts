import { closeSync, openSync } from 'node:fs';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import Database from 'better-sqlite3';
import { PrismaClient } from '@/lib/generated/sqlite/client';
import type { Connection } from './client';
import { CREATE_MIGRATIONS_TABLE, MIGRATIONS_TABLE, pendingMigrations } from './migrations';

function migrate(file: string, folder: string): void {
  // SQLite gives its journal files the mode of this one.
  closeSync(openSync(file, 'a', 0o600));
  const database = new Database(file);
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

export async function connectSqlite(file: string, migrationsFolder: string): Promise<Connection> {
  migrate(file, migrationsFolder);
  const writer = new PrismaClient({ adapter: new PrismaBetterSqlite3({ url: file }) });
  // In WAL mode the default syncs only at checkpoints, which can lose an answered commit.
  await writer.$queryRawUnsafe('PRAGMA synchronous = FULL');
  // A query on the writer's connection would join whichever transaction is open, and see what may yet roll back.
  const reader = new PrismaClient({ adapter: new PrismaBetterSqlite3({ url: file, readonly: true }) });
  return { provider: 'sqlite', reader, writer };
}
