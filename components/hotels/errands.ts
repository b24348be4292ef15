import type { Path } from '@/components/api/queries';
import type { Steps } from '@/components/consent/use-errand';
import type { JsonObject } from '@/lib/base/json';
import { formatMoney } from '@/lib/base/money';
import type { BookAnswer, CancelAnswer, ModifyAnswer, StayConsent } from '@/lib/runtime/page-types';

/** A venue's endpoint, and the mandate to pay it with. With none, each payment is asked for through the wallet. */
export interface Desk {
  endpoint: Path;
  mandateId: string | undefined;
}

async function pay<Output>(
  steps: Steps,
  { endpoint, mandateId }: Desk,
  quoteId: string,
  skill: string,
  input: JsonObject,
): Promise<Output> {
  if (mandateId) return steps.call(`${endpoint}/${skill}`, input, { mandateId });
  const { consent_id } = await steps.call<{ consent_id: string }>('/agents/wallet/request_mandate', {
    quote_id: quoteId,
  });
  await steps.approval(consent_id);
  const { mandate_jws } = await steps.call<{ mandate_jws?: string }>('/agents/wallet/get_mandate', { consent_id });
  if (!mandate_jws) throw new Error('The approval expired before its mandate was collected. Nothing was paid.');
  return steps.call(`${endpoint}/${skill}`, { ...input, mandateJws: mandate_jws });
}

async function approved(steps: Steps, { endpoint }: Desk, input: JsonObject): Promise<StayConsent> {
  const consent = await steps.call<StayConsent>(`${endpoint}/request-consent`, input);
  await steps.approval(consent.consentId);
  return consent;
}

export async function book(steps: Steps, desk: Desk, quoteId: string, guestName: string): Promise<string> {
  const { booking } = await pay<BookAnswer>(steps, desk, quoteId, 'book', { quoteId, guestName });
  return `Booked for ${formatMoney(booking.totalMinor, booking.currency)}`;
}

export async function modify(steps: Steps, desk: Desk, change: JsonObject): Promise<string> {
  const { token, quoteId } = await approved(steps, desk, { action: 'modify', ...change });
  const input = { ...change, consentToken: token };
  const { booking, differenceMinor, refundMinor } = await (quoteId
    ? pay<ModifyAnswer>(steps, desk, quoteId, 'modify', input)
    : steps.call<ModifyAnswer>(`${desk.endpoint}/modify`, input));
  if (differenceMinor > 0) return `Changed, for ${formatMoney(differenceMinor, booking.currency)} more`;
  return refundMinor > 0 ? `Changed, with ${formatMoney(refundMinor, booking.currency)} refunded` : 'Changed';
}

export async function cancel(steps: Steps, desk: Desk, bookingId: string): Promise<string> {
  const { token } = await approved(steps, desk, { action: 'cancel', bookingId });
  const { booking, refundMinor } = await steps.call<CancelAnswer>(`${desk.endpoint}/cancel`, {
    bookingId,
    consentToken: token,
  });
  return `Cancelled, with ${formatMoney(refundMinor, booking.currency)} refunded`;
}
