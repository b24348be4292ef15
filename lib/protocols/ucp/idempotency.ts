import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, Refusal } from '@/lib/base/refusal';
import { hashJson } from '@/lib/crypto/hash';
import type { Reader } from '@/lib/db/client';
import { pruning } from '@/lib/db/prune';
import type { AnswerStore, CallKey, Outcome } from '@/lib/kernel/invocation';
import type { Core, UnitOfWork } from '@/lib/ledger/append';
import { storedBefore } from '@/lib/payments/sessions/session';
import type { Reply } from './reply';

export interface KeyedRequest {
  /** The Idempotency-Key header. */
  key: string | null;
  /** What a key is unique within, beside its caller. */
  scope: string[];
  /** What a repeat under the same key must match. */
  digest: string;
}

export function keyProblem(key: string | null): Refusal | undefined {
  if (key === null || (key !== '' && key.length <= LIMITS.idempotencyKeyLength)) return undefined;
  return invalidRequest(
    `Idempotency-Key must be 1 to ${LIMITS.idempotencyKeyLength} characters.`,
    'Use a new UUID for each request, and the same one to repeat it.',
  );
}

/** Makes each reply in the unit that decided it and, under a key, stores it there, so that a repeat gets the same bytes. */
export class KeyedReplies implements AnswerStore {
  /** By outcome, because a unit that made a reply can still be rolled back. */
  readonly replies = new Map<Outcome, Reply>();
  private hasConflict = false;

  constructor(
    private readonly core: Core,
    private readonly request: KeyedRequest,
    private readonly makeReply: (unit: UnitOfWork, callKey: CallKey, outcome: Outcome) => Promise<Reply>,
  ) {}

  recall: AnswerStore['recall'] = async (db, callKey) => {
    const id = this.idOf(callKey);
    const sealed = id && (await this.ownRow(db, id))?.sealed;
    if (!sealed) return undefined;
    const [outcome, reply] = this.unseal(sealed);
    this.replies.set(outcome, reply);
    return outcome;
  };

  /** A payment spans several units, and another body must not begin one of its own in between. */
  async reserve(unit: UnitOfWork, callKey: CallKey): Promise<void> {
    const id = this.idOf(callKey);
    if (id && !(await this.ownRow(unit.db, id))) await this.insert(unit, id, null);
  }

  keep: AnswerStore['keep'] = async (unit, callKey, outcome) => {
    const reply = await this.makeReply(unit, callKey, outcome);
    this.replies.set(outcome, reply);
    const id = this.idOf(callKey);
    if (!id || (!outcome.ok && (outcome.error.retryable || reply.status >= 500))) return;
    const row = await unit.db.idempotencyKey.findUnique({ where: { id } });
    // A twin that waited can pay after the first was declined, and a repeat must not then hear that nothing was bought.
    if (row?.sealed && (!outcome.ok || this.unseal(row.sealed)[0].ok)) return;
    const sealed = this.core.vault.seal(JSON.stringify([outcome, reply]));
    if (!row) return this.insert(unit, id, sealed);
    await unit.db.idempotencyKey.updateMany({
      where: { id, digest: this.request.digest },
      data: { sealed, storedAt: this.core.clock() },
    });
  };

  private async ownRow(db: Reader, id: string): Promise<{ sealed: string | null } | null> {
    const row = await db.idempotencyKey.findUnique({ where: { id } });
    if (!row || row.digest === this.request.digest) return row;
    this.hasConflict = true;
    throw new Refusal('idempotency_conflict', 'This Idempotency-Key was used for another checkout or another body.');
  }

  private async insert({ db, sandbox }: UnitOfWork, id: string, sealed: string | null): Promise<void> {
    await db.idempotencyKey.createMany({
      data: { id, sandboxId: sandbox.id, digest: this.request.digest, sealed, storedAt: this.core.clock() },
    });
  }

  private unseal(sealed: string): [Outcome, Reply] {
    return JSON.parse(this.core.vault.unseal(sealed)) as [Outcome, Reply];
  }

  private idOf({ caller, fingerprint }: CallKey): string | undefined {
    const { key, scope } = this.request;
    return key && caller && fingerprint && !this.hasConflict ? hashJson([scope, caller.actor, key]) : undefined;
  }
}

export const pruneIdempotencyKeys = pruning('idempotencyKey', (now) => ({ storedAt: storedBefore(now) }));
