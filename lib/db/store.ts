import { join } from 'node:path';
import type { Clock } from '@/lib/base/clock';
import { messageOf, StartupError } from '@/lib/base/startup-error';
import type { SandboxScope, SharedScope } from './batch';
import type { Connection, Reader } from './client';
import { CommitQueue } from './commit-queue';
import { purger } from './purge';
import { withShortcuts } from './shortcuts';
import { writeProbe } from './write-probe';

export type StoreLocation =
  { provider: 'sqlite'; file: string; isThrowaway?: true } | { provider: 'postgresql'; url: string };

/**
 * The only way to the database. A unit is on disk before its promise settles, and must not commit another. It is run again
 * if a neighbour spoils its batch, so it must change nothing but through what it is handed. One that can't get its turn
 * fails with a `StorageFailure`.
 */
export interface Store {
  provider: StoreLocation['provider'];
  read: Reader;
  /** Name the `retryKey` of a task that the unit will look for, and its batch looks for all of them at once. */
  commit<T>(sandboxId: string, work: (unit: SandboxScope) => Promise<T>, retryKey?: string): Promise<T>;
  commitShared<T>(work: (unit: SharedScope) => Promise<T>): Promise<T>;
  /** Deletes the rows of removed sandboxes, a few at a time. */
  purgeRemoved(stopped?: AbortSignal): Promise<void>;
  /** Throws a `StorageFailure` unless writes are getting through. */
  checkWritable(): Promise<void>;
  close(): Promise<void>;
}

async function connect(location: StoreLocation, migrationsRoot: string): Promise<Connection> {
  const folder = join(migrationsRoot, location.provider);
  try {
    // Each client carries its own query compiler, so only the one in use is loaded.
    return location.provider === 'sqlite'
      ? await (await import('./sqlite')).connectSqlite(location.file, folder, location.isThrowaway)
      : await (await import('./postgresql')).connectPostgresql(location.url, folder);
  } catch (error) {
    if (error instanceof StartupError) throw error;
    const place = location.provider === 'sqlite' ? location.file : `PostgreSQL at ${new URL(location.url).host}`;
    throw new StartupError(`Cannot open the database (${place}): ${messageOf(error)}`);
  }
}

/** Opens and migrates the database. Throws a `StartupError` that names the cause when it can't. */
export async function openStore(location: StoreLocation, migrationsRoot: string, clock: Clock): Promise<Store> {
  const connection = await connect(location, migrationsRoot);
  const { provider, reader, sandboxTables } = connection;
  const queue = new CommitQueue(connection, clock);
  const read: Reader = withShortcuts(reader.client, reader.sql);
  const commitShared: Store['commitShared'] = (work) => queue.enqueue(null, (batch) => work(batch.sharedUnit()));
  return {
    provider,
    read,
    commit: (sandboxId, work, retryKey) =>
      queue.enqueue(sandboxId, (batch) => work(batch.sandboxUnit(sandboxId)), retryKey),
    commitShared,
    purgeRemoved: purger(read, queue, sandboxTables),
    checkWritable: writeProbe(queue),
    async close() {
      await queue.idle();
      await connection.close();
    },
  };
}
