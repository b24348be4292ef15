import { type Clock, sandboxTime } from '@/lib/base/clock';
import { type IdSource, publicPart } from '@/lib/base/ids';
import type { JsonObject } from '@/lib/base/json';
import { hashJson } from '@/lib/crypto/hash';
import type { Vault } from '@/lib/crypto/vault';
import type { SandboxChange, SandboxScope } from '@/lib/db/batch';
import type { SandboxRow, Writer } from '@/lib/db/client';
import type { Store } from '@/lib/db/store';
import type { Entry, Evidence } from './entry';
import type { Keyring } from './keyring';
import { ENTRY_TYPES, type EntryTypeName, type FactsOf } from './types';

/** What every layer above the ledger is handed: storage, keys, time and randomness. */
export interface Core {
  store: Store;
  keys: Keyring;
  vault: Vault;
  clock: Clock;
  newId: IdSource;
}

export interface EntryLabel {
  correlationId: string;
  exercise?: string | undefined;
}

/** A change of state and its ledger entries: all on disk, or none. */
export class UnitOfWork implements Omit<SandboxScope, 'stageEntry'> {
  readonly db: Writer;
  /** The sandbox's time when the unit began. */
  readonly now: Date;
  readonly correlationId: string;
  private readonly exercise: string | undefined;
  private readonly at: string;

  constructor(
    /** All but the store, since a unit reads and writes only through `db`. */
    readonly core: Omit<Core, 'store'>,
    private readonly held: SandboxScope,
    label: EntryLabel = { correlationId: core.newId('cor') },
  ) {
    this.db = held.db;
    this.now = sandboxTime(held.sandbox, core.clock());
    this.at = this.now.toISOString();
    this.correlationId = label.correlationId;
    this.exercise = label.exercise;
  }

  get sandbox(): SandboxRow {
    return this.held.sandbox;
  }

  updateSandbox(change: SandboxChange): Promise<void> {
    return this.held.updateSandbox(change);
  }

  removeSandbox(): Promise<void> {
    return this.held.removeSandbox();
  }

  record<Type extends EntryTypeName>(type: Type, given: FactsOf<Type>): Evidence {
    const { at, correlationId, exercise } = this;
    const { instanceId, instance } = this.core.keys;
    const facts = ENTRY_TYPES[type].facts.parse(given) as JsonObject;
    if (typeof facts.quote_id === 'string') facts.quote_id = publicPart(facts.quote_id);
    if (exercise !== undefined) facts.claimed_exercise = exercise;
    const { id, headSeq, headHash } = this.sandbox;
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
    this.held.stageEntry({ seq, type, correlationId, json }, { hash, instanceId });
    return { seq, hash };
  }
}

/** Commits a unit under a correlation id of its own, or under the one given. */
export function commitRecorded<T>(
  core: Core,
  sandboxId: string,
  work: (unit: UnitOfWork) => Promise<T>,
  correlationId: string = core.newId('cor'),
): Promise<T> {
  return core.store.commit(sandboxId, (held) => work(new UnitOfWork(core, held, { correlationId })));
}
