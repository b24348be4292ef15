import pg from 'pg';
import type { Channel, Connection } from './client';
import { troubleOf } from './failure';
import { CREATE_MIGRATIONS_TABLE, MIGRATIONS_TABLE, pendingMigrations } from './migrations';
import { channelOver, classified, openPool, type Send, statementNamer } from './postgresql-channel';
import { openLane } from './postgresql-lane';
import { sharingReads } from './shared-reads';
import { DATABASE_WAITS } from './time-limits';

const READ_CONNECTIONS = 6;
const LANES = 4;

interface Findings {
  /** Behind a pooler, each transaction may get another session, so none can keep a setting or a named statement. */
  isPooled: boolean;
  sandboxTables: string[];
}

async function migrate(client: pg.Client, folder: string): Promise<void> {
  await client.query(`BEGIN; SET LOCAL synchronous_commit = on; SET LOCAL statement_timeout = ${DATABASE_WAITS.migration};
    SET LOCAL idle_in_transaction_session_timeout = ${DATABASE_WAITS.idleTransaction}`);
  // Instances that start together take turns.
  await client.query(`SELECT pg_advisory_xact_lock(hashtext('${MIGRATIONS_TABLE}'))`);
  await client.query(CREATE_MIGRATIONS_TABLE);
  const { rows } = await client.query<{ name: string }>(`SELECT name FROM ${MIGRATIONS_TABLE}`);
  const applied = rows.map((row) => row.name);
  for (const migration of pendingMigrations(folder, applied)) {
    await client.query(migration.sql);
    await client.query(`INSERT INTO ${MIGRATIONS_TABLE} (name) VALUES ($1)`, [migration.name]);
  }
  await client.query('COMMIT');
}

async function inspect(client: pg.Client): Promise<Findings> {
  const { rows } = await client.query<{ pid: number; fsync: string; tables: string[] }>(
    `SELECT pg_backend_pid() AS pid, current_setting('fsync') AS fsync, ARRAY (SELECT table_name::text
      FROM information_schema.columns WHERE table_schema = current_schema() AND column_name = 'sandboxId') AS tables`,
  );
  const [{ pid, fsync, tables } = { pid: 0, fsync: 'on', tables: [] }] = rows;
  if (fsync !== 'on')
    console.error('PostgreSQL runs with fsync off, so a power cut can lose payments that have been answered.');
  // A pooler makes up the process id that it greets a client with.
  return { isPooled: pid !== Reflect.get(client, 'processID'), sandboxTables: tables };
}

async function prepare(url: string, folder: string): Promise<Findings> {
  const limits = { connectionTimeoutMillis: DATABASE_WAITS.answer, query_timeout: DATABASE_WAITS.migration };
  const client = new pg.Client({ connectionString: url, ...limits }).on('error', () => undefined);
  await client.connect();
  try {
    await migrate(client, folder);
    return await inspect(client);
  } finally {
    await client.end();
  }
}

const readLimit = (scope: 'SESSION' | 'LOCAL'): string =>
  `SET ${scope} statement_timeout = ${DATABASE_WAITS.statement}`;

async function openReader(pool: pg.Pool, read: (client: pg.PoolClient, query: pg.QueryConfig) => ReturnType<Send>) {
  const send: Send = async (query) => {
    let connection: pg.PoolClient | undefined;
    try {
      connection = await pool.connect();
      const result = await read(connection, query);
      connection.release();
      return result;
    } catch (error) {
      const failure = classified(error);
      connection?.release(troubleOf(failure) !== undefined);
      throw failure;
    }
  };
  const { client, sql } = await channelOver(send);
  return { client, sql: sharingReads(sql, send) } satisfies Channel;
}

async function readInTransaction(client: pg.PoolClient, query: pg.QueryConfig): ReturnType<Send> {
  const [, result] = await Promise.all([
    client.query(`BEGIN READ ONLY; ${readLimit('LOCAL')}`),
    client.query(query),
    client.query('ROLLBACK'),
  ]);
  return result;
}

/** Migrates the database and opens its connections. It works the same, only slower, behind a pooler such as PgBouncer. */
export async function connectPostgresql(url: string, migrationsFolder: string): Promise<Connection> {
  const { isPooled, sandboxTables } = await prepare(url, migrationsFolder);
  const named = isPooled ? (query: pg.QueryConfig) => query : statementNamer();
  const keepFromWriting = (client: pg.ClientBase): Promise<unknown> =>
    client.query(`SET default_transaction_read_only = on; ${readLimit('SESSION')}`);
  const [reading, writing] = [
    openPool(url, READ_CONNECTIONS, isPooled ? undefined : keepFromWriting),
    openPool(url, LANES),
  ];
  const reader = await openReader(
    reading,
    isPooled ? readInTransaction : (client, query) => client.query(named(query)),
  );
  const lanes = await Promise.all(Array.from({ length: LANES }, () => openLane(writing, named)));
  return {
    provider: 'postgresql',
    reader,
    lanes,
    batchLimits: { sandboxes: 8, milliseconds: 50 },
    sandboxTables: { names: sandboxTables, rowId: 'ctid' },
    async close() {
      await Promise.all([reader, ...lanes].map(({ client }) => client.$disconnect()));
      await Promise.all([reading.end(), writing.end()]);
    },
  };
}
