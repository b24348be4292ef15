import { sandboxTime } from '@/lib/base/clock';
import type { JsonObject } from '@/lib/base/json';
import { hashJson } from '@/lib/crypto/hash';
import type { SandboxUnit } from '@/lib/db/batch';
import type { Core } from './core';
import type { Entry, Evidence } from './entry';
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
  const at = now.toISOString();
  const { instanceId, instance } = core.keys;

  const record: Unit['record'] = (type, given) => {
    const facts = ENTRY_TYPES[type].facts.parse(given) as JsonObject;
    if (exercise !== undefined) facts.claimed_exercise = exercise;
    const { id, headSeq, headHash } = held.sandbox;
    const seq = headSeq + 1;
    const body: Omit<Entry, 'hash' | 'signature'> = {
      sandbox: id,
      seq,
      at,
      type,
      correlation_id: correlationId,
      facts,
      instance_id: instanceId,
      previous_hash: headHash,
    };
    const hash = hashJson(body);
    // Nothing in the chain depends on a signature, so another core makes it while the batch goes on.
    const json = instance.signLater(hash).then((signature) => JSON.stringify(Object.assign(body, { hash, signature })));
    held.stageEntry({ seq, type, correlationId, json }, { hash, instanceId });
    return { seq, hash };
  };

  return {
    db: held.db,
    stageEntry: held.stageEntry,
    updateSandbox: held.updateSandbox,
    removeSandbox: held.removeSandbox,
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
