import type { Credential } from '@/components/api/use-operation';
import type { Steps } from '@/components/consent/use-errand';
import { formatMoney } from '@/lib/base/money';
import type { InputOf, OutputOf } from '@/lib/runtime/page-types';

/** A venue, and the mandate to pay it with. With none, each payment is asked for through the wallet. */
export interface Desk {
  venueId: string;
  mandateId: string | undefined;
}

export type StayChange = Omit<InputOf<'modify'>, 'consentToken' | 'mandateJws'>;

async function meansToPay(
  steps: Steps,
  { mandateId }: Desk,
  quote_id: string,
): Promise<{ credential?: Credential; mandateJws?: string }> {
  if (mandateId) return { credential: { mandateId } };
  const { consent_id } = await steps.call('wallet', 'request_mandate', { quote_id });
  await steps.approval(consent_id);
  const { mandate_jws } = await steps.call('wallet', 'get_mandate', { consent_id });
  if (!mandate_jws) throw new Error('The approval expired before its mandate was collected. Nothing was paid.');
  return { mandateJws: mandate_jws };
}

async function approved(
  steps: Steps,
  { venueId }: Desk,
  input: InputOf<'request-consent'>,
): Promise<OutputOf<'request-consent'>> {
  const consent = await steps.call(venueId, 'request-consent', input);
  await steps.approval(consent.consentId);
  return consent;
}

export async function book(steps: Steps, desk: Desk, quoteId: string, guestName: string): Promise<string> {
  const { credential, mandateJws } = await meansToPay(steps, desk, quoteId);
  const { booking } = await steps.call(desk.venueId, 'book', { quoteId, guestName, mandateJws }, credential);
  return `Booked for ${formatMoney(booking.totalMinor, booking.currency)}`;
}

export async function modify(steps: Steps, desk: Desk, change: StayChange): Promise<string> {
  const { token, quoteId } = await approved(steps, desk, { action: 'modify', ...change });
  const { credential, mandateJws } = quoteId ? await meansToPay(steps, desk, quoteId) : {};
  const input = { ...change, consentToken: token, mandateJws };
  const { booking, differenceMinor, refundMinor } = await steps.call(desk.venueId, 'modify', input, credential);
  if (differenceMinor > 0) return `Changed, for ${formatMoney(differenceMinor, booking.currency)} more`;
  return refundMinor > 0 ? `Changed, with ${formatMoney(refundMinor, booking.currency)} refunded` : 'Changed';
}

export async function cancel(steps: Steps, desk: Desk, bookingId: string): Promise<string> {
  const { token } = await approved(steps, desk, { action: 'cancel', bookingId });
  const { booking, refundMinor } = await steps.call(desk.venueId, 'cancel', { bookingId, consentToken: token });
  return `Cancelled, with ${formatMoney(refundMinor, booking.currency)} refunded`;
}
