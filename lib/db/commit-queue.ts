import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Clock } from '@/lib/base/clock';
import { Batch } from './batch';
import type { Channel, Upkeep } from './client';
import { type Sql, withShortcuts } from './shortcuts';

const UNITS_PER_BATCH = 128;
const MOST_TURNS = 8;
const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 60_000 };

/** Prisma rolls a transaction back when its time is up, and a statement of ours after that would be committed by itself. */
function whileInTime(sql: Sql): Sql {
  const deadline = performance.now() + TRANSACTION_LIMITS.timeout - TRANSACTION_LIMITS.maxWait;
  const checked = (): Sql => {
    if (performance.now() > deadline) throw new Error('The connection took too long over one batch');
    return sql;
  };
  return { ...sql, rows: (...query) => checked().rows(...query), run: (...query) => checked().run(...query) };
}

interface Waiting {
  sandboxId: string | null;
  /** Does the work, and returns what delivers its result once the batch is on disk. */
  run(batch: Batch): Promise<() => void>;
  reject(error: unknown): void;
}

/** Commits the units that are waiting together, in one transaction and one sync, each under its own savepoint. */
export class CommitQueue {
  private readonly waiting: Waiting[] = [];
  private draining: Promise<void> | undefined;

  constructor(
    private readonly writer: Channel,
    private readonly clock: Clock,
    private readonly upkeep?: Upkeep,
  ) {}

  enqueue<T>(sandboxId: string | null, work: (batch: Batch) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      const run = async (batch: Batch): Promise<() => void> => {
        const result = await work(batch);
        return () => resolve(result);
      };
      this.waiting.push({ sandboxId, run, reject });
      this.draining ??= this.drain();
    });
  }

  async idle(): Promise<void> {
    await this.draining;
  }

  /** SQLite never yields by itself. These turns let other requests join the batch, for as long as some do. */
  private async gather(): Promise<void> {
    for (let turns = 0, seen = 0; turns < MOST_TURNS && this.waiting.length > seen; turns += 1) {
      seen = this.waiting.length;
      await nextTurn();
    }
  }

  private async drain(): Promise<void> {
    do {
      await this.gather();
      const units = this.waiting.splice(0, UNITS_PER_BATCH);
      try {
        for (const deliver of await this.commit(units)) deliver();
        this.upkeep?.committed(units.length);
      } catch (error) {
        for (const unit of units) unit.reject(error);
      }
    } while (this.waiting.length > 0);
    this.draining = undefined;
  }

  private commit(units: Waiting[]): Promise<(() => void)[]> {
    return this.writer.client.$transaction(async (transaction) => {
      const sql = whileInTime(this.writer.sql);
      const batch = new Batch(withShortcuts(transaction, sql));
      await batch.lock(
        units.map((unit) => unit.sandboxId),
        this.clock(),
      );
      // Refusals wait for the commit too: they may rest on what an earlier unit of this batch wrote.
      const deliveries: (() => void)[] = [];
      for (const unit of units) {
        const undo = batch.mark();
        await sql.run('SAVEPOINT unit');
        try {
          deliveries.push(await unit.run(batch));
        } catch (error) {
          await sql.run('ROLLBACK TO SAVEPOINT unit');
          undo();
          deliveries.push(() => unit.reject(error));
        }
        await sql.run('RELEASE SAVEPOINT unit');
      }
      await batch.flush();
      return deliveries;
    }, TRANSACTION_LIMITS);
  }
}
