import { join } from 'node:path';
import type { Clock } from '@/lib/base/clock';
import { messageOf, StartupError } from '@/lib/base/startup-error';
import type { SandboxUnit, SharedUnit } from './batch';
import type { Connection, Reader } from './client';
import { CommitQueue } from './commit-queue';
import { withShortcuts } from './shortcuts';

export type StoreLocation = { provider: 'sqlite'; file: string } | { provider: 'postgresql'; url: string };

/** The only way to the database. A unit is on disk before its promise settles, and must not commit another. */
export interface Store {
  provider: StoreLocation['provider'];
  read: Reader;
  commit<T>(sandboxId: string, work: (unit: SandboxUnit) => Promise<T>): Promise<T>;
  commitShared<T>(work: (unit: SharedUnit) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

async function connect(location: StoreLocation, migrationsRoot: string): Promise<Connection> {
  const folder = join(migrationsRoot, location.provider);
  try {
    // Each client carries its own query compiler, so only the one in use is loaded.
    return location.provider === 'sqlite'
      ? await (await import('./sqlite')).connectSqlite(location.file, folder)
      : await (await import('./postgresql')).connectPostgresql(location.url, folder);
  } catch (error) {
    if (error instanceof StartupError) throw error;
    const place = location.provider === 'sqlite' ? location.file : `PostgreSQL at ${new URL(location.url).host}`;
    throw new StartupError(`Cannot open the database (${place}): ${messageOf(error)}`);
  }
}

export async function openStore(location: StoreLocation, migrationsRoot: string, clock: Clock): Promise<Store> {
  const { provider, reader, writer, upkeep } = await connect(location, migrationsRoot);
  const queue = new CommitQueue(writer, clock, upkeep);
  return {
    provider,
    read: withShortcuts(reader.client, reader.sql),
    commit: (sandboxId, work) => queue.enqueue(sandboxId, (batch) => work(batch.sandboxUnit(sandboxId))),
    commitShared: (work) => queue.enqueue(null, (batch) => work(batch.sharedUnit())),
    async close() {
      await queue.idle();
      await upkeep?.close();
      await reader.client.$disconnect();
      await writer.client.$disconnect();
    },
  };
}

/** Tells a database that is down or full, which is worth a retry, from a bug of ours. */
export function isStorageFailure(error: unknown): boolean {
  if (!(error instanceof Error) || error.name === 'PrismaClientValidationError') return false;
  return (
    /^(Prisma|DriverAdapter|Sqlite)/.test(error.name) ||
    'syscall' in error ||
    'severity' in error ||
    /connection/i.test(error.message)
  );
}
