import { addSeconds } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { ConsentRow, Reader } from '@/lib/db/client';
import type { UnitOfWork } from '@/lib/ledger/append';
import { type ConsentView, statusOf, viewConsent } from './view';

export interface Decision {
  decision: 'approve' | 'deny';
  via: 'browser' | 'api';
}

export async function findConsent(read: Reader, sandboxId: string, id: string): Promise<ConsentRow> {
  const consent = await read.consent.findUnique({ where: { id, sandboxId } });
  if (consent) return consent;
  throw new Refusal('not_found', `This sandbox has no request for consent ${quoted(id)}.`, {
    hint: 'GET /api/control/consents lists them.',
  });
}

/** The head of the queue, oldest first. */
export async function pendingConsents(read: Reader, sandboxId: string, now: Date): Promise<ConsentView[]> {
  const rows = await read.consent.findMany({
    where: { sandboxId, status: 'pending', expiresAt: { gt: now } },
    orderBy: { seq: 'asc' },
    take: LIMITS.listedRows,
  });
  return rows.map((row) => viewConsent(row, now));
}

/** Only what speaks for the owner may call this. No operation does. */
export async function recordDecision(unit: UnitOfWork, id: string, { decision, via }: Decision): Promise<ConsentView> {
  const { now } = unit;
  const expiresAt = addSeconds(now, LIMITS.consentSeconds);
  const [decided] = await unit.db.consent.updateManyAndReturn({
    where: { id, sandboxId: unit.sandbox.id, status: 'pending', expiresAt: { gt: now } },
    data: {
      decidedAt: now,
      decidedVia: via,
      ...(decision === 'approve' ? { status: 'approved', expiresAt } : { status: 'denied' }),
    },
  });
  if (!decided) {
    const status = statusOf(await findConsent(unit.db, unit.sandbox.id, id), now);
    throw new Refusal('state_conflict', `This request is already ${status}, so it cannot be decided.`, {
      hint: 'A decision is final. The agent can make a new request.',
    });
  }
  const facts = { consent_id: id, action: decided.action, decided_via: via };
  if (decision === 'approve') unit.record('consent.approved', { ...facts, expires_at: expiresAt.toISOString() });
  else unit.record('consent.denied', facts);
  return viewConsent(decided, now);
}

/** In place of how it was decided. To its agent a withdrawn request reads as denied, so it stops. */
export const WITHDRAWN = 'withdrawn';

/** Ends a request that is waiting, or an approval that is not yet spent. It leaves any other as it is. */
export async function withdrawConsent(unit: UnitOfWork, id: string): Promise<void> {
  const [withdrawn] = await unit.db.consent.updateManyAndReturn({
    where: { id, sandboxId: unit.sandbox.id, status: { in: ['pending', 'approved'] }, expiresAt: { gt: unit.now } },
    data: { status: 'denied', decidedAt: unit.now, decidedVia: WITHDRAWN },
  });
  if (withdrawn) unit.record('consent.withdrawn', { consent_id: id, action: withdrawn.action });
}
