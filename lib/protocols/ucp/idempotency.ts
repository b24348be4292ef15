import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import { hashJson } from '@/lib/crypto/hash';
import { prune } from '@/lib/db/prune';
import type { Attempt, Keeper } from '@/lib/kernel/invocation';
import type { Outcome } from '@/lib/kernel/outcome';
import type { Unit } from '@/lib/ledger/append';
import type { Core } from '@/lib/ledger/core';
import { storedBefore } from '@/lib/payments/sessions/session';
import type { Reply } from './reply';

export interface KeyedRequest {
  /** The Idempotency-Key header. */
  key: string | null;
  /** What a key is unique within, beside its caller. */
  scope: string[];
  /** Of the path's id and the body's bytes. */
  digest: string;
}

export function keyProblem(key: string | null): Refusal | undefined {
  if (key === null || (key !== '' && key.length <= LIMITS.idempotencyKeyLength)) return undefined;
  return new Refusal('request_invalid', `Idempotency-Key must be 1 to ${LIMITS.idempotencyKeyLength} characters.`, {
    hint: 'Use a new UUID for each request, and the same one to repeat it.',
  });
}

/** Makes each reply in the unit that decided it and, under a key, stores it there, so that a repeat gets the same bytes. */
export class ReplyKeeper implements Keeper {
  /** By outcome, because a unit that made a reply can still be rolled back. */
  readonly replies = new Map<Outcome, Reply>();
  private hasConflict = false;

  constructor(
    private readonly core: Core,
    private readonly request: KeyedRequest,
    private readonly makeReply: (unit: Unit, attempt: Attempt, outcome: Outcome) => Promise<Reply>,
  ) {}

  recall: Keeper['recall'] = async (db, attempt) => {
    const id = this.idOf(attempt);
    const row = id && (await db.idempotencyKey.findUnique({ where: { id } }));
    if (!row) return undefined;
    if (row.digest !== this.request.digest) {
      this.hasConflict = true;
      throw new Refusal('idempotency_conflict', 'This Idempotency-Key was used for another checkout or another body.');
    }
    const [outcome, reply] = JSON.parse(this.core.vault.unseal(row.sealed)) as [Outcome, Reply];
    this.replies.set(outcome, reply);
    return outcome;
  };

  keep: Keeper['keep'] = async (unit, attempt, outcome) => {
    const reply = await this.makeReply(unit, attempt, outcome);
    this.replies.set(outcome, reply);
    const id = this.idOf(attempt);
    if (!id || (!outcome.ok && (outcome.error.retryable || reply.status >= 500))) return;
    if (await unit.db.idempotencyKey.findUnique({ where: { id }, select: { id: true } })) return;
    const sealed = this.core.vault.seal(JSON.stringify([outcome, reply]));
    await unit.db.idempotencyKey.createMany({
      data: { id, sandboxId: unit.sandbox.id, digest: this.request.digest, sealed, storedAt: this.core.clock() },
    });
  };

  private idOf({ caller, fingerprint }: Attempt): string | undefined {
    const { key, scope } = this.request;
    return key && caller && fingerprint && !this.hasConflict ? hashJson([scope, caller.actor, key]) : undefined;
  }
}

export function pruneIdempotencyKeys({ store, clock }: Core, stopped?: AbortSignal): Promise<void> {
  const where = { storedAt: storedBefore(clock()) };
  return prune(
    store,
    stopped,
    (read, some) => read.idempotencyKey.findMany({ where, ...some }),
    (db, these) => db.idempotencyKey.deleteMany({ where: { ...these, ...where } }),
  );
}
