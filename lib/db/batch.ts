import { Refusal } from '@/lib/base/refusal';
import type { EntryRow, SandboxRow, Writer } from './client';

export type SandboxChange = Partial<Omit<SandboxRow, 'id' | `head${string}`>>;

/** An entry whose text may still be being signed. */
type StagedEntry = Omit<EntryRow, 'sandboxId' | 'json'> & { json: Promise<string> };

/** A unit's hold on one sandbox. No other unit, in any process, touches that sandbox until the batch ends. */
export interface SandboxUnit {
  readonly db: Writer;
  readonly sandbox: SandboxRow;
  /** Moves the head to this entry. The rows are inserted together when the batch ends. */
  stageEntry(entry: StagedEntry, head: { hash: string; instanceId: string }): void;
  updateSandbox(change: SandboxChange): Promise<void>;
  removeSandbox(): Promise<void>;
}

/** A unit for what belongs to no sandbox. */
export interface SharedUnit {
  readonly db: Writer;
  createSandbox(row: SandboxRow): Promise<SandboxUnit>;
}

interface Chain {
  row: SandboxRow;
  /** The instance that wrote the head when the batch began. */
  lastWriter: string | null;
  staged: readonly StagedEntry[];
}

export function sandboxGone(id: string): Refusal {
  return new Refusal('not_found', `There is no sandbox ${JSON.stringify(id.slice(0, 60))}. It may have been removed.`);
}

function heldChain(chains: Map<string, Chain>, id: string): Chain {
  const chain = chains.get(id);
  if (!chain) throw sandboxGone(id);
  return chain;
}

/** A class, because a getter in an object literal keeps all that it can reach alive until a full collection. */
class HeldSandbox implements SandboxUnit {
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
    await this.db.sandbox.update({ where: { id: this.id }, data: change });
    const chain = heldChain(this.chains, this.id);
    this.chains.set(this.id, { ...chain, row: { ...chain.row, ...change } });
  }

  async removeSandbox(): Promise<void> {
    await this.db.sandbox.delete({ where: { id: this.id } });
    this.chains.delete(this.id);
  }
}

/** The sandboxes that one transaction holds, and the entries it has yet to insert. */
export class Batch {
  private readonly chains = new Map<string, Chain>();

  constructor(private readonly db: Writer) {}

  /**
   * Locks by writing, which also takes SQLite's write lock at the first statement.
   * Every process locks in the same order, so none can deadlock another.
   */
  async lock(sandboxIds: (string | null)[], now: Date): Promise<void> {
    if (sandboxIds.includes(null)) {
      await this.db.storeLock.upsert({ where: { id: 1 }, create: { id: 1, lockedAt: now }, update: { lockedAt: now } });
    }
    for (const id of [...new Set(sandboxIds.filter((id) => id !== null))].sort()) {
      const [row] = await this.db.sandbox.updateManyAndReturn({ where: { id }, data: { activeAt: now } });
      if (row) this.hold(row);
    }
  }

  /** Returns what undoes, in memory, everything done from now on. */
  mark(): () => void {
    const before = new Map(this.chains);
    return () => {
      this.chains.clear();
      for (const [id, chain] of before) this.chains.set(id, chain);
    };
  }

  sharedUnit(): SharedUnit {
    return {
      db: this.db,
      createSandbox: async (row) => {
        this.hold(await this.db.sandbox.create({ data: row }));
        return this.sandboxUnit(row.id);
      },
    };
  }

  sandboxUnit(id: string): SandboxUnit {
    heldChain(this.chains, id);
    return new HeldSandbox(this.db, this.chains, id);
  }

  async flush(): Promise<void> {
    for (const { row, staged, lastWriter } of this.chains.values()) {
      const { id, headSeq, headHash, headInstanceId } = row;
      if (staged.length === 0 || headInstanceId === null) continue;
      const data: EntryRow[] = [];
      for (const { seq, type, correlationId, json } of staged)
        data.push({ sandboxId: id, seq, type, correlationId, json: await json });
      await this.db.entry.createMany({ data });
      await this.db.sandbox.updateMany({ where: { id }, data: { headSeq, headHash, headInstanceId } });
      if (headInstanceId !== lastWriter) {
        const writer = { sandboxId: id, instanceId: headInstanceId };
        await this.db.chainWriter.upsert({ where: { sandboxId_instanceId: writer }, create: writer, update: {} });
      }
    }
  }

  private hold(row: SandboxRow): void {
    this.chains.set(row.id, { row, lastWriter: row.headInstanceId, staged: [] });
  }
}
