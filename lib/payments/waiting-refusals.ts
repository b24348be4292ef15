import { approvalUrl, tellStatus } from '@/lib/authority/consent/view';
import { refuserOf } from '@/lib/authority/spending-power';
import { SECOND_MS } from '@/lib/base/clock';
import { describeMoney } from '@/lib/base/money';
import { Refusal, type RefusalCode } from '@/lib/base/refusal';
import type { MandateRow } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';
import type { Attempt } from './attempt';
import { revocationOf } from './checks';

const LOOK_AGAIN_SECONDS = 2;

/** What a buyer is told of a payment that the rail made wait: what it still waits for, or how it came to nothing. */
export async function waitingRefusal(call: Call, { checkout, quote }: Attempt, mandate: MandateRow): Promise<Refusal> {
  const { status, challengeId, dueAt } = checkout;
  const payment = `payment of ${describeMoney(quote.totalMinor, quote.currency)} for quote ${quote.id}`;
  const consent = challengeId === null ? null : await call.read.consent.findUnique({ where: { id: challengeId } });
  const answered = consent && tellStatus(call, consent);
  const refuse = (code: RefusalCode, message: string, more: Refusal['details']): Refusal =>
    new Refusal(code, message, {
      ...refuserOf(mandate, quote)(code, message, { consent_id: consent?.id }).details,
      ...more,
    });

  if (status === 'processing') {
    const until = dueAt ? `, until ${dueAt.toISOString()} by this sandbox's clock` : '';
    const retryAfterSeconds = dueAt ? (dueAt.getTime() - call.now().getTime()) / SECOND_MS : LOOK_AGAIN_SECONDS;
    return refuse('payment_processing', `The ${payment} is processing${until}. It may yet succeed or fail.`, {
      retryAfterSeconds,
    });
  }
  if (status === 'requires_action' && consent) {
    const url = approvalUrl(call.links, consent);
    const message = `The bank is asking your person to confirm the ${payment}. They have until ${consent.expiresAt.toISOString()}, at ${url}`;
    return refuse('payment_action_required', message, { approvalUrl: url, retryAfterSeconds: LOOK_AGAIN_SECONDS });
  }
  const revoked = revocationOf(await call.read.mandate.findUniqueOrThrow({ where: { id: mandate.id } }), quote);
  if (revoked) return revoked;
  const stop = { hint: 'Stop, and tell your person. Nothing was paid, and the mandate is free again.' };
  if (answered === 'denied') return refuse('payment_declined', `Your person told the bank no to the ${payment}.`, stop);
  if (answered === 'expired')
    return refuse('payment_declined', `Your person did not answer the bank about the ${payment}.`, stop);
  const hint = 'Tell your person. Nothing was paid, and the mandate is free again. Another try needs a new quote.';
  return refuse(
    'payment_declined',
    `The ${payment} ${status === 'declined' ? 'failed' : 'was cancelled'} after it had begun.`,
    { hint },
  );
}
