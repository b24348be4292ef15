import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { PrismaClient } from '@/lib/generated/postgresql/client';
import type { Channel, Client, Connection } from './client';
import { CREATE_MIGRATIONS_TABLE, MIGRATIONS_TABLE, pendingMigrations } from './migrations';
import type { Row, Scalar, Sql } from './shortcuts';

const CONNECT_TIMEOUT_MS = 5000;
const READ_CONNECTIONS = 8;

async function migrate(url: string, folder: string): Promise<void> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  await client.connect();
  try {
    await client.query('BEGIN');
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
  } finally {
    await client.end();
  }
}

/** Prisma's dates are UTC in a column with no zone, which pg would read as local time. */
const types: pg.CustomTypesConfig = {
  getTypeParser: (oid: number) =>
    oid === pg.types.builtins.TIMESTAMP
      ? (text: string) => new Date(`${text.replace(' ', 'T')}Z`)
      : pg.types.getTypeParser(oid),
};

function sqlOver(connection: () => pg.Pool | pg.PoolClient): Sql {
  const query = async (text: string, given: Scalar[] = []): Promise<pg.QueryResult<Row>> =>
    connection().query<Row>({
      text,
      types,
      values: given.map((value) => (value instanceof Date ? value.toISOString() : value)),
    });
  return {
    placeholder: (position) => `$${position}`,
    rowsPerInsert: 500,
    rows: async (_table, text, values) => (await query(text, values)).rows,
    run: async (text, values) => (await query(text, values)).rowCount ?? 0,
  };
}

function openPool(url: string, max: number, options: string): { pool: pg.Pool; client: Client } {
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, max, options });
  // An idle connection that breaks is dropped from the pool, and the next query opens another.
  pool.on('error', () => undefined);
  const adapter = new PrismaPg(pool, { disposeExternalPool: true });
  return { pool, client: new PrismaClient({ adapter }) as unknown as Client };
}

function openReader(url: string): Channel {
  const { pool, client } = openPool(url, READ_CONNECTIONS, '-c default_transaction_read_only=on');
  return { client, sql: sqlOver(() => pool) };
}

/** Its pool has one connection, which Prisma takes only for a transaction. */
function openWriter(url: string): Channel {
  const { pool, client } = openPool(url, 1, '-c synchronous_commit=on');
  let taken: pg.PoolClient | undefined;
  pool.on('acquire', (connection) => {
    taken = connection;
  });
  pool.on('release', () => {
    taken = undefined;
  });
  const sql = sqlOver(() => {
    if (!taken) throw new Error('The connection has lost its transaction');
    return taken;
  });
  return { client, sql };
}

export async function connectPostgresql(url: string, migrationsFolder: string): Promise<Connection> {
  await migrate(url, migrationsFolder);
  const [reader, writer] = [openReader(url), openWriter(url)];
  await Promise.all([reader.client.$connect(), writer.client.$connect()]);
  return { provider: 'postgresql', reader, writer };
}
