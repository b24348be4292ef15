import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '@/lib/base/clock';
import { Batch } from './batch';
import type { Connection, Lane } from './client';
import { StorageFailure, troubleOf } from './failure';
import { DATABASE_WAITS } from './time-limits';
import { type Holder, type Waiting, WaitingUnits } from './waiting-units';

const MAX_TURNS = 8;
const LOCKED_OUT_PAUSE_MS = 5;
const SWEEP_MS = 250;
const ALONE_AFTER_MS = 1000;
const SLICE_ALONE_MS = 40;
/** Longer than instances that are merely taking turns keep each other waiting. */
const STALLED_MS = 1000;

/** What became of the units that a batch was given, short of its commit. */
interface Round {
  results: Map<Waiting, PromiseSettledResult<unknown>>;
  lockedOut: Set<Holder>;
}

/**
 * Commits the units that are waiting together, in one transaction and one sync. A sandbox is in one batch at a time,
 * and different sandboxes commit side by side where the database has several lanes.
 */
export class CommitQueue {
  private readonly waiting = new WaitingUnits();
  private readonly freeLanes: Lane[];
  private isGathering = false;
  private unsettled = 0;
  private alone: { holder: Holder; since: number } = { holder: null, since: 0 };
  private sweeping: NodeJS.Timeout | undefined;
  /** Lines whose first units another process is keeping out, and since when. */
  private readonly lockedOutSince = new Map<Holder, number>();

  constructor(
    private readonly connection: Connection,
    private readonly clock: Clock,
  ) {
    this.freeLanes = [...connection.lanes];
  }

  enqueue<T>(sandboxId: Holder, work: (batch: Batch) => Promise<T>, retryKey?: string): Promise<T> {
    this.unsettled += 1;
    this.sweeping ??= setInterval(() => this.sweep(), SWEEP_MS).unref();
    return new Promise<T>((resolve, reject) => {
      this.waiting.add({ sandboxId, work, retryKey, resolve, reject, since: performance.now(), isSuspect: false });
      void this.dispatch();
    }).finally(() => {
      this.unsettled -= 1;
    });
  }

  /** Whether another process has been keeping some unit from its lock for long. */
  isStalled(): boolean {
    return [...this.lockedOutSince.values()].some((since) => performance.now() - since > STALLED_MS);
  }

  async idle(): Promise<void> {
    while (this.unsettled > 0) await sleep(LOCKED_OUT_PAUSE_MS);
  }

  private sweep(): void {
    const now = performance.now();
    const isOver = ({ sandboxId, since }: Waiting): boolean =>
      now - since > DATABASE_WAITS.turn ||
      // A call may need several units, so those that join a line known to be stalled don't each wait the whole time.
      (now - (this.lockedOutSince.get(sandboxId) ?? now) > DATABASE_WAITS.lock && now - since > STALLED_MS);
    for (const unit of this.waiting.remove(isOver)) unit.reject(new StorageFailure('busy'));
    for (const holder of this.lockedOutSince.keys()) if (!this.waiting.has(holder)) this.lockedOutSince.delete(holder);
    if (this.unsettled > 0) return;
    clearInterval(this.sweeping);
    this.sweeping = undefined;
  }

  private async dispatch(): Promise<void> {
    if (this.isGathering || this.freeLanes.length === 0 || !this.waiting.hasReady()) return;
    this.isGathering = true;
    // SQLite never yields by itself. These turns let other requests join the batch, for as long as some do.
    for (let turns = 0, seen = 0; turns < MAX_TURNS && this.waiting.size > seen; turns += 1) {
      seen = this.waiting.size;
      await nextTurn();
    }
    this.isGathering = false;
    while (this.waiting.hasReady()) {
      const lane = this.freeLanes.pop();
      if (!lane) return;
      void this.runBatch(lane, this.waiting.take(this.connection.batchLimits.sandboxes));
    }
  }

  private async runBatch(lane: Lane, units: Waiting[]): Promise<void> {
    const round: Round = { results: new Map(), lockedOut: new Set() };
    let isCommitting = false;
    try {
      await this.play(lane, units, round);
      isCommitting = round.results.size > 0;
      await (isCommitting ? lane.commit() : lane.rollback());
      // Refusals wait for the commit too: they may rest on what an earlier unit of this batch wrote.
      for (const [unit, result] of round.results) {
        if (result.status === 'fulfilled') unit.resolve(result.value);
        else unit.reject(result.reason);
      }
      this.waiting.putBack(units.filter((unit) => !round.results.has(unit)));
      this.connection.upkeep?.committed(round.results.size);
    } catch (error) {
      await lane.rollback();
      this.fail(units, error, isCommitting);
    }
    this.freeLanes.push(lane);
    this.release(units, round);
  }

  /** Runs units until the batch has had its share of time. The rest wait for the next, behind other sandboxes. */
  private async play(lane: Lane, units: Waiting[], { results, lockedOut }: Round): Promise<void> {
    const now = this.clock();
    const holders = [...new Set(units.map(({ sandboxId }) => sandboxId))];
    const locks = await lane.begin(
      holders.filter((id) => id !== null),
      now,
    );
    for (const holder of locks?.busy ?? holders) lockedOut.add(holder);
    if (!locks) return;

    const batch = new Batch(lane, locks.held, now);
    const playAll = async (): Promise<void> => {
      if (holders.includes(null)) await batch.lockStore();
      await batch.lookAhead(units.flatMap(({ retryKey }) => retryKey ?? []));
      const endsAt = performance.now() + this.sliceFor(holders);
      for (const unit of units) {
        if (!lockedOut.has(unit.sandboxId)) results.set(unit, await batch.attempt(unit.work));
        if (results.size > 0 && performance.now() > endsAt) break;
      }
      await batch.flush();
    };
    let limit: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve, reject) => {
      limit = setTimeout(() => reject(new Error('A batch of writes took too long')), DATABASE_WAITS.batch);
      playAll().then(resolve, reject);
    }).finally(() => {
      clearTimeout(limit);
      batch.end();
    });
  }

  /** Short slices cost more syncs, so a sandbox that has had the server to itself for a while gets a longer one. */
  private sliceFor(holders: Holder[]): number {
    const [now, { milliseconds }] = [performance.now(), this.connection.batchLimits];
    const [holder = null] = holders;
    if (holder === null) return milliseconds;
    if (holders.length > 1 || holder !== this.alone.holder) this.alone = { holder, since: now };
    return now - this.alone.since > ALONE_AFTER_MS ? Math.max(milliseconds, SLICE_ALONE_MS) : milliseconds;
  }

  private fail(units: Waiting[], error: unknown, mayBeOnDisk: boolean): void {
    const trouble = troubleOf(error);
    const couldBeOneUnit = trouble === undefined || trouble === 'busy' || trouble === 'damaged';
    if (couldBeOneUnit && units.length > 1 && !mayBeOnDisk) {
      for (const unit of units) unit.isSuspect = true;
      this.waiting.putBack(units);
      return;
    }
    // Those behind would only wait as long again for the same answer.
    const behind = trouble === 'silent' ? this.waiting.remove(() => true) : [];
    for (const unit of [...units, ...behind]) unit.reject(error);
  }

  /** Lines that had no turn go ahead of those that had. */
  private release(units: Waiting[], { results, lockedOut }: Round): void {
    const served = new Set([...results.keys()].map(({ sandboxId }) => sandboxId));
    const unserved = new Set(units.map(({ sandboxId }) => sandboxId).filter((holder) => !served.has(holder)));
    for (const holder of [...unserved, ...served]) {
      if (lockedOut.has(holder)) void this.pause(holder);
      else {
        this.lockedOutSince.delete(holder);
        this.waiting.release(holder);
      }
    }
    void this.dispatch();
  }

  private async pause(holder: Holder): Promise<void> {
    if (!this.lockedOutSince.has(holder)) this.lockedOutSince.set(holder, performance.now());
    // The regular sweep misses units that are in a batch, as these mostly are.
    this.sweep();
    await sleep(LOCKED_OUT_PAUSE_MS);
    this.waiting.release(holder);
    await this.dispatch();
  }
}
