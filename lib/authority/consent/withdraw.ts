import type { UnitOfWork } from '@/lib/ledger/append';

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
