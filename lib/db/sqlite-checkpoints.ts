import { once } from 'node:events';
import { createRequire } from 'node:module';
import type { Worker } from 'node:worker_threads';
import type Database from 'better-sqlite3';
import { startThread, type ThreadProgram } from '@/lib/base/thread';
import type { Upkeep } from './client';

const UNITS_PER_CHECKPOINT = 96;

const checkpointOnRequest: ThreadProgram<{ driver: string; file: string }> = (port, { driver, file }, load) => {
  const database = new (load(driver) as typeof Database)(file, { fileMustExist: true });
  database.pragma('synchronous = FULL');
  port.on('message', (order: 'checkpoint' | 'close') => {
    if (order === 'close') {
      database.close();
      port.close();
    } else database.pragma('wal_checkpoint(PASSIVE)');
  });
};

/**
 * Copies SQLite's log into the main file on another thread, so that no call waits for that. Commits are on disk
 * without it, and the writer makes its own checkpoint whenever this falls behind or fails, as on a full disk.
 */
class BackgroundCheckpoints implements Upkeep {
  private units = 0;
  private worker: Worker | undefined;

  constructor(private readonly file: string) {}

  /** Just after a commit is the best time: a checkpoint that ends before the next one lets the log start again. */
  committed(units: number): void {
    this.units += units;
    if (this.units < UNITS_PER_CHECKPOINT) return;
    this.units = 0;
    try {
      this.worker ??= this.start();
      this.worker.postMessage('checkpoint');
    } catch {
      // No thread could be started, so the writer makes its own.
    }
  }

  async close(): Promise<void> {
    if (!this.worker) return;
    this.worker.ref();
    this.worker.postMessage('close');
    await once(this.worker, 'exit').catch(() => undefined);
  }

  private start(): Worker {
    // The writer's own copy of SQLite: two copies in one process can't see each other's locks.
    const adapter = createRequire(import.meta.url).resolve('@prisma/adapter-better-sqlite3');
    const driver = createRequire(adapter).resolve('better-sqlite3');
    const worker = startThread(checkpointOnRequest, { driver, file: this.file });
    worker.on('error', () => undefined);
    worker.on('exit', () => {
      this.worker = undefined;
    });
    worker.unref();
    return worker;
  }
}

/** Nothing on a SQLite before 3.51.3, which can lose a commit that races another connection's checkpoint. */
export function backgroundCheckpoints(file: string, sqliteVersion: string): Upkeep | undefined {
  const isSafe = sqliteVersion.localeCompare('3.51.3', 'en', { numeric: true }) >= 0;
  return isSafe ? new BackgroundCheckpoints(file) : undefined;
}
