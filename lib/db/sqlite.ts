import { closeSync, openSync } from 'node:fs';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import Database from 'better-sqlite3';
import { PrismaClient } from '@/lib/generated/sqlite/client';
import type { Channel, Connection } from './client';
import { CREATE_MIGRATIONS_TABLE, MIGRATIONS_TABLE, pendingMigrations } from './migrations';
import { backgroundCheckpoints } from './sqlite-checkpoints';
import { sqliteSql } from './sqlite-sql';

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

async function open(file: string, readonly: boolean): Promise<Channel> {
  const factory = new PrismaBetterSqlite3({ url: file, readonly });
  const adapter = await factory.connect();
  factory.connect = async () => adapter;
  const database = (adapter as unknown as { client: Database.Database }).client;
  // In WAL mode the default syncs only at checkpoints, which can lose an answered commit.
  database.pragma('synchronous = FULL');
  // Late enough that the checkpoints in the background come first.
  database.pragma('wal_autocheckpoint = 4000');
  const client = new PrismaClient({ adapter: factory });
  await client.$connect();
  return { client, sql: sqliteSql(database) };
}

export async function connectSqlite(file: string, migrationsFolder: string): Promise<Connection> {
  migrate(file, migrationsFolder);
  // A query on the writer's connection would join whichever transaction is open, and see what may yet roll back.
  const [writer, reader] = [await open(file, false), await open(file, true)];
  const [about] = await reader.sql.rows('sqlite_schema', 'SELECT sqlite_version() AS version', []);
  return { provider: 'sqlite', writer, reader, upkeep: backgroundCheckpoints(file, String(about?.version)) };
}
