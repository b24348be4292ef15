import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { PrismaClient } from '@/lib/generated/postgresql/client';
import type { Client, Connection } from './client';
import { CREATE_MIGRATIONS_TABLE, MIGRATIONS_TABLE, pendingMigrations } from './migrations';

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

function connect(url: string, max: number, options: string): Client {
  const adapter = new PrismaPg({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, max, options });
  return new PrismaClient({ adapter }) as unknown as Client;
}

export async function connectPostgresql(url: string, migrationsFolder: string): Promise<Connection> {
  await migrate(url, migrationsFolder);
  return {
    provider: 'postgresql',
    reader: connect(url, READ_CONNECTIONS, '-c default_transaction_read_only=on'),
    writer: connect(url, 1, '-c synchronous_commit=on'),
  };
}
