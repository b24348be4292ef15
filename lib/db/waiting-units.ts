import type { Batch } from './batch';

/** A sandbox's id, or null for the units that belong to none. */
export type Holder = string | null;

export interface Waiting {
  sandboxId: Holder;
  work(batch: Batch): Promise<unknown>;
  /** Of a task that it will look for. */
  retryKey: string | undefined;
  resolve(value: unknown): void;
  reject(error: unknown): void;
  /** By `performance.now()`. */
  since: number;
  /** It was in a batch that failed, so it runs by itself to show whether it was the cause. */
  isSuspect: boolean;
}

const UNITS_PER_BATCH = 128;

/** A line of units for each sandbox. The lines take turns, so that a long one does not hold up a short one. */
export class WaitingUnits {
  /** The line whose turn is next comes first. None is empty. */
  private readonly lines = new Map<Holder, Waiting[]>();
  /** Lines that a batch has, or that are pausing. */
  private readonly claimed = new Set<Holder>();
  size = 0;

  add(unit: Waiting): void {
    this.lineOf(unit.sandboxId).push(unit);
    this.size += 1;
  }

  hasReady(): boolean {
    for (const holder of this.lines.keys()) if (!this.claimed.has(holder)) return true;
    return false;
  }

  /** The next batch, with a unit from each line in turn. Its lines are claimed until they are released. */
  take(mostSandboxes: number): Waiting[] {
    const ready = [...this.lines].filter(([holder]) => !this.claimed.has(holder));
    const keepsApart = ([holder, [next]]: [Holder, Waiting[]]): boolean => holder === null || next?.isSuspect === true;
    const chosen =
      ready[0] && keepsApart(ready[0]) ? [ready[0]] : ready.filter((line) => !keepsApart(line)).slice(0, mostSandboxes);
    const units: Waiting[] = [];
    for (let seen = -1; units.length > seen && units.length < UNITS_PER_BATCH && !units[0]?.isSuspect; ) {
      seen = units.length;
      for (const [, line] of chosen) units.push(...line.splice(0, 1));
    }
    for (const [holder, line] of chosen) {
      this.claimed.add(holder);
      if (line.length === 0) this.lines.delete(holder);
    }
    this.size -= units.length;
    return units;
  }

  /** Returns units to the front of their lines, in the order that they had. */
  putBack(units: Waiting[]): void {
    for (const unit of units.toReversed()) this.lineOf(unit.sandboxId).unshift(unit);
    this.size += units.length;
  }

  /** Sends the line to the back. */
  release(holder: Holder): void {
    this.claimed.delete(holder);
    const line = this.lines.get(holder);
    if (line && this.lines.delete(holder)) this.lines.set(holder, line);
  }

  /** Whether that line has units, here or in a batch. */
  has(holder: Holder): boolean {
    return this.lines.has(holder) || this.claimed.has(holder);
  }

  /** Removes and returns the units that `isOver` picks. */
  remove(isOver: (unit: Waiting) => boolean): Waiting[] {
    const removed: Waiting[] = [];
    for (const [holder, line] of this.lines) {
      const left: Waiting[] = [];
      for (const unit of line) (isOver(unit) ? removed : left).push(unit);
      if (left.length > 0) this.lines.set(holder, left);
      else this.lines.delete(holder);
    }
    this.size -= removed.length;
    return removed;
  }

  private lineOf(holder: Holder): Waiting[] {
    const line = this.lines.get(holder) ?? [];
    this.lines.set(holder, line);
    return line;
  }
}
