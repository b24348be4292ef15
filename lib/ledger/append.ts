import { sandboxTime } from '@/lib/base/clock';
import type { JsonObject } from '@/lib/base/json';
import { nodeSuite } from '@/lib/crypto/node-suite';
import type { SandboxUnit } from '@/lib/db/batch';
import type { Core } from './core';
import { type Entry, type Evidence, entryHash } from './entry';
import { ENTRY_TYPES, type EntryTypeName, type FactsOf } from './types';

/** A change of state and its ledger entries: all on disk, or none. */
export interface Unit extends SandboxUnit {
  /** The sandbox's time when the unit began. */
  readonly now: Date;
  readonly correlationId: string;
  record<Type extends EntryTypeName>(type: Type, facts: FactsOf<Type>): Evidence;
}

export interface EntryLabel {
  correlationId: string;
  exercise?: string | undefined;
}

export function withLedger(core: Core, held: SandboxUnit, { correlationId, exercise }: EntryLabel): Unit {
  const now = sandboxTime(held.sandbox, core.clock());
  const { instanceId, instance } = core.keys;

  const record: Unit['record'] = (type, given) => {
    const facts = ENTRY_TYPES[type].facts.parse(given) as JsonObject;
    const { id, headSeq, headHash } = held.sandbox;
    const body = {
      sandbox: id,
      seq: headSeq + 1,
      at: now.toISOString(),
      type,
      correlation_id: correlationId,
      facts: { ...facts, claimed_exercise: exercise },
      instance_id: instanceId,
      previous_hash: headHash,
    };
    const hash = entryHash(body, nodeSuite);
    const entry: Entry = { ...body, hash, signature: instance.sign(hash) };
    held.stageEntry(
      { sandboxId: id, seq: entry.seq, type, correlationId, json: JSON.stringify(entry) },
      { hash, instanceId },
    );
    return { seq: entry.seq, hash };
  };

  return {
    ...held,
    get sandbox() {
      return held.sandbox;
    },
    now,
    correlationId,
    record,
  };
}

/** Commits a unit under a correlation id of its own, or under the one given. */
export function commitRecorded<T>(
  core: Core,
  sandboxId: string,
  work: (unit: Unit) => Promise<T>,
  correlationId: string = core.newId('cor'),
): Promise<T> {
  return core.store.commit(sandboxId, (held) => work(withLedger(core, held, { correlationId })));
}
