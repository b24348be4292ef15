import { z } from 'zod';
import { consentView, viewConsent } from '@/lib/authority/consent/view';
import { collectedFrom, WALLET_AGENT } from '@/lib/authority/wallet';
import { splitJws } from '@/lib/crypto/compact-jws';
import type { ConsentRow, Reader } from '@/lib/db/client';
import { CHECKOUT_STATUSES, type CheckoutStatus } from '@/lib/payments/answer';
import { CHALLENGE_ACTION } from '@/lib/payments/waiting';

export const consentOutcome = consentView.extend({
  payment: z
    .enum([...CHECKOUT_STATUSES, 'not_attempted'])
    .nullable()
    .describe(
      "For a bank's question, or a request to pay whose mandate was collected: how the latest attempt under it stands.",
    ),
});

export type ConsentOutcome = z.output<typeof consentOutcome>;

function collectedMandateId(row: ConsentRow): string | undefined {
  const jws = row.agentId === WALLET_AGENT ? collectedFrom(row)?.mandate_jws : undefined;
  return jws && String(splitJws(jws)?.claims.jti);
}

/** Views some requests. One to pay counts as used once its mandate is collected, so this adds whether it then paid. */
export async function viewOutcomes(read: Reader, rows: ConsentRow[], now: Date): Promise<ConsentOutcome[]> {
  const mandateIds = rows.map(collectedMandateId);
  const collected = mandateIds.filter((id) => id !== undefined);
  const challenges = rows.filter(({ action }) => action === CHALLENGE_ACTION).map(({ id }) => id);
  const attempts =
    collected.length + challenges.length === 0
      ? []
      : await read.checkout.findMany({
          where: { OR: [{ mandateId: { in: collected } }, { challengeId: { in: challenges } }] },
          select: { mandateId: true, challengeId: true, status: true },
          orderBy: { attempt: 'desc' },
        });
  return rows.map((row, at) => {
    const latest = attempts.find(({ mandateId, challengeId }) => mandateId === mandateIds[at] || challengeId === row.id)
      ?.status as CheckoutStatus | undefined;
    return { ...viewConsent(row, now), payment: latest ?? (mandateIds[at] ? 'not_attempted' : null) };
  });
}
