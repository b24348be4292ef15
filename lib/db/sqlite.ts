import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import type Database from 'better-sqlite3';
import { isRecord } from '@/lib/base/json';
import { PrismaClient } from '@/lib/generated/sqlite/client';
import type { Channel, Connection, Lane, SandboxRow } from './client';
import { lostTransaction, StorageFailure, type Trouble, troubleOf } from './failure';
import { type Guard, joinedAdapter } from './prisma-adapter';
import { backgroundCheckpoints } from './sqlite-checkpoints';
import { prepareSqliteFile } from './sqlite-file';
import { sqliteSql } from './sqlite-sql';

/** SQLite waits on the main thread, so a longer wait for the write lock is left to the queue. */
const BUSY_WAIT_MS = { writer: 5, reader: 1000 };

const TROUBLES: [code: RegExp, trouble: Trouble][] = [
  [/^SQLITE_(CORRUPT|NOTADB|IOERR_CORRUPTFS)/, 'damaged'],
  [/^SQLITE_(BUSY|LOCKED|PROTOCOL)/, 'busy'],
  [/^SQLITE_(FULL|IOERR|NOMEM)/, 'full'],
  [/^SQLITE_(CANTOPEN|READONLY_)/, 'away'],
];

/** Prisma's adapter keeps SQLite's code in the cause of its own error. */
function classified(error: unknown): unknown {
  const code = isRecord(error) && (error.code ?? (isRecord(error.cause) && error.cause.originalCode));
  const trouble = TROUBLES.find(([pattern]) => pattern.test(String(code)))?.[1];
  return trouble ? new StorageFailure(trouble, error) : error;
}

type Opened = Channel & { database: Database.Database };

async function open(file: string, readonly: boolean): Promise<Opened> {
  const timeout = BUSY_WAIT_MS[readonly ? 'reader' : 'writer'];
  const adapter = await new PrismaBetterSqlite3({ url: file, readonly, fileMustExist: true }).connect();
  // The adapter neither takes a connection nor offers its own, and the shortcuts must run in its transaction.
  // Without them a search costs more than twice as much. If this member ever goes, the server refuses to start.
  const database = Reflect.get(adapter, 'client') as Database.Database | undefined;
  if (typeof database?.inTransaction !== 'boolean') throw new Error("Prisma's adapter no longer shows its connection");
  // In WAL mode the default syncs only at checkpoints, which can lose an answered commit.
  database.pragma('synchronous = FULL');
  // Late enough that the checkpoints in the background come first.
  database.pragma('wal_autocheckpoint = 4000');
  database.pragma(`busy_timeout = ${timeout}`);

  const guarded: Guard = async (statement) => {
    // A full disk rolls the whole transaction back, and a write after that would be committed by itself.
    if (!readonly && !database.inTransaction) throw lostTransaction();
    try {
      return await statement();
    } catch (error) {
      throw classified(error);
    }
  };
  const client = new PrismaClient({ adapter: joinedAdapter(adapter, guarded) });
  return { client, sql: sqliteSql(database, guarded), database };
}

function laneOver({ client, sql, database }: Opened): Lane {
  const begin = database.prepare('BEGIN IMMEDIATE');
  return {
    client,
    sql,
    async begin(sandboxIds, now) {
      try {
        begin.run();
      } catch (error) {
        if (troubleOf(classified(error)) === 'busy') return undefined;
        throw classified(error);
      }
      const touch = 'UPDATE "Sandbox" SET "activeAt" = ? WHERE "id" = ? RETURNING *';
      const rows = await Promise.all(sandboxIds.map((id) => sql.rows('Sandbox', touch, [now, id])));
      return { held: rows.flat() as SandboxRow[], busy: [] };
    },
    isSound: () => database.inTransaction,
    commit: async () => void (await sql.run('COMMIT')),
    rollback: async () => void (await sql.run('ROLLBACK').catch(() => undefined)),
  };
}

/** Opens the file, creating and migrating it as needed, with one connection that writes and one that can't. */
export async function connectSqlite(file: string, migrationsFolder: string, isThrowaway = false): Promise<Connection> {
  prepareSqliteFile(file, migrationsFolder);
  // A query on the writer's connection would join whichever transaction is open, and see what may yet roll back.
  const [writer, reader] = [await open(file, false), await open(file, true)];
  // It is erased when its process ends, so nothing could be read after a power cut.
  if (isThrowaway) writer.database.pragma('synchronous = OFF');
  // Loading Prisma's planner takes a seventh of a start, and a short test may never need it.
  else await Promise.all([writer.client.$connect(), reader.client.$connect()]);
  const ask = (query: string): string[] => reader.database.prepare<[], string>(query).pluck().all();
  const upkeep = backgroundCheckpoints(file, ask('SELECT sqlite_version()').join());
  const names = ask(
    "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'sandboxId'",
  );
  return {
    provider: 'sqlite',
    reader,
    lanes: [laneOver(writer)],
    // A batch holds the main thread, so its length is what every other caller waits.
    batchLimits: { sandboxes: 32, milliseconds: 8 },
    sandboxTables: { names, rowId: 'rowid' },
    upkeep,
    async close() {
      await upkeep?.close();
      for (const { client, database } of [reader, writer]) {
        await client.$disconnect();
        database.close();
      }
    },
  };
}
