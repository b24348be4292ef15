import { Refusal } from '@/lib/base/refusal';
import type { EntryRow, Lane, SandboxRow, Writer } from './client';
import { UnitWrites } from './unit-writes';

/** The owner of a sandbox that has been removed, until its rows have been deleted. */
export const REMOVED = 'removed';

export type SandboxChange = Partial<Omit<SandboxRow, 'id' | `head${string}`>>;

/** An entry whose text may still be being signed. */
type StagedEntry = Omit<EntryRow, 'sandboxId' | 'json'> & { json: Promise<string> };

/** A unit's hold on one sandbox. No other unit, in any process, touches that sandbox until the batch ends. */
export interface SandboxScope {
  readonly db: Writer;
  readonly sandbox: SandboxRow;
  /** Moves the head to this entry. The rows are inserted together when the batch ends. */
  stageEntry(entry: StagedEntry, head: { hash: string; instanceId: string }): void;
  updateSandbox(change: SandboxChange): Promise<void>;
  /** Nothing finds or changes it afterwards. Its rows wait for `purgeRemoved`. */
  removeSandbox(): Promise<void>;
}

/** A unit for what belongs to no sandbox. */
export interface SharedScope {
  readonly db: Writer;
  createSandbox(row: SandboxRow): Promise<SandboxScope>;
  /** Waits for that sandbox's lock. Refuses with `not_found` when it is gone. */
  holdSandbox(id: string): Promise<SandboxScope>;
}

interface Chain {
  row: SandboxRow;
  /** The instance that wrote the head when the batch began. */
  lastWriter: string | null;
  staged: readonly StagedEntry[];
}

/** The refusal for a sandbox that never was, or is no more. */
export function sandboxGone(id: string): Refusal {
  return new Refusal('not_found', `There is no sandbox ${JSON.stringify(id.slice(0, 60))}. It may have been removed.`);
}

function heldChain(chains: Map<string, Chain>, id: string): Chain {
  const chain = chains.get(id);
  if (!chain) throw sandboxGone(id);
  return chain;
}

/** A class, because a getter in an object literal keeps all that it can reach alive until a full collection. */
class HeldSandbox implements SandboxScope {
  constructor(
    readonly db: Writer,
    private readonly chains: Map<string, Chain>,
    private readonly id: string,
  ) {}

  get sandbox(): SandboxRow {
    return heldChain(this.chains, this.id).row;
  }

  stageEntry(entry: StagedEntry, head: { hash: string; instanceId: string }): void {
    const { row, staged, lastWriter } = heldChain(this.chains, this.id);
    const moved = { ...row, headSeq: entry.seq, headHash: head.hash, headInstanceId: head.instanceId };
    this.chains.set(this.id, { row: moved, staged: staged.concat(entry), lastWriter });
  }

  async updateSandbox(change: SandboxChange): Promise<void> {
    await this.db.sandbox.updateMany({ where: { id: this.id }, data: change });
    const chain = heldChain(this.chains, this.id);
    this.chains.set(this.id, { ...chain, row: { ...chain.row, ...change } });
  }

  async removeSandbox(): Promise<void> {
    await this.updateSandbox({ ownerId: REMOVED, ownerKeyHash: null, parentId: null });
    this.chains.delete(this.id);
  }
}

/** The sandboxes that one transaction holds, and the rows it has yet to insert. */
export class Batch {
  private readonly chains = new Map<string, Chain>();
  private readonly writes: UnitWrites;
  private readonly db: Writer;

  constructor(
    lane: Lane,
    held: SandboxRow[],
    private readonly now: Date,
  ) {
    this.writes = new UnitWrites(lane);
    this.db = this.writes.db;
    for (const row of held) this.hold(row);
  }

  /** Runs one unit, and undoes all of it if it throws. Throws only when the batch as a whole can't go on. */
  async attempt<T>(work: (batch: Batch) => Promise<T>): Promise<PromiseSettledResult<T>> {
    const before = new Map(this.chains);
    try {
      const value = await work(this);
      await this.writes.keepUnit();
      return { status: 'fulfilled', value };
    } catch (reason) {
      await this.writes.undoUnit(reason);
      this.chains.clear();
      for (const [id, chain] of before) this.chains.set(id, chain);
      return { status: 'rejected', reason };
    }
  }

  /** Makes units that belong to no sandbox take turns, across processes. */
  async lockStore(): Promise<void> {
    const lockedAt = this.now;
    const { storeLock } = this.writes.direct;
    if ((await storeLock.updateMany({ where: { id: 1 }, data: { lockedAt } })).count > 0) return;
    await storeLock.upsert({ where: { id: 1 }, create: { id: 1, lockedAt }, update: { lockedAt } });
  }

  lookAhead(retryKeys: string[]): Promise<void> {
    return this.writes.lookAhead(retryKeys);
  }

  /** For a statement that Prisma can't say. Returns how many rows it changed. */
  runSql(text: (placeholder: string) => string, value: string): Promise<number> {
    return this.writes.run(text, value);
  }

  sharedUnit(): SharedScope {
    const { db } = this;
    return {
      db,
      createSandbox: async (row) => {
        const parent = row.parentId === null ? undefined : await db.sandbox.findUnique({ where: { id: row.parentId } });
        if (parent === null || parent?.ownerId === REMOVED) throw sandboxGone(row.parentId ?? '');
        this.hold(await db.sandbox.create({ data: row }));
        return this.sandboxUnit(row.id);
      },
      holdSandbox: async (id) => {
        const [row] = await db.sandbox.updateManyAndReturn({ where: { id }, data: { activeAt: this.now } });
        if (row && !this.chains.has(id)) this.hold(row);
        return this.sandboxUnit(id);
      },
    };
  }

  sandboxUnit(id: string): SandboxScope {
    heldChain(this.chains, id);
    return new HeldSandbox(this.db, this.chains, id);
  }

  /** Writes all that was staged. The statements are sent together, so that they cost one round trip. */
  async flush(): Promise<void> {
    const moved = [...this.chains.values()].filter(({ staged }) => staged.length > 0);
    const data: EntryRow[] = [];
    for (const { row, staged } of moved) {
      for (const { seq, type, correlationId, json } of staged)
        data.push({ sandboxId: row.id, seq, type, correlationId, json: await json });
    }
    const db = this.writes.direct;
    await Promise.all([
      this.writes.insertKept(),
      db.entry.createMany({ data }),
      ...moved.map(({ row: { id, headSeq, headHash, headInstanceId } }) =>
        db.sandbox.updateMany({ where: { id }, data: { headSeq, headHash, headInstanceId } }),
      ),
    ]);
    for (const { row, lastWriter } of moved) {
      if (row.headInstanceId === null || row.headInstanceId === lastWriter) continue;
      const writer = { sandboxId: row.id, instanceId: row.headInstanceId };
      if ((await db.chainWriter.count({ where: writer })) === 0) await db.chainWriter.createMany({ data: writer });
    }
  }

  /** Whatever a unit tries after this fails, instead of joining the lane's next transaction. */
  end(): void {
    this.writes.end();
  }

  private hold(row: SandboxRow): void {
    if (row.ownerId !== REMOVED) this.chains.set(row.id, { row, lastWriter: row.headInstanceId, staged: [] });
  }
}
