import type { AsBuyer, Credential } from '@/components/api/use-operation';
import type { Steps } from '@/components/consent/use-errand';
import { askWallet } from '@/components/orders/wallet-errand';
import { formatMoney } from '@/lib/base/money';
import type { InputOf, OutputOf } from '@/lib/runtime/page-types';

/** A venue, and the mandate to pay it with. With none, each payment is asked for through the wallet. */
export interface Desk {
  venueId: string;
  mandateId: string | undefined;
}

export type StayChange = Omit<InputOf<'modify'>, 'consentToken' | 'mandateJws'>;

/** Asks the wallet, unless there is a mandate to pay with. */
const walletMandate = async (
  steps: Steps,
  { mandateId }: Desk,
  quoteId: string,
  as?: AsBuyer,
): Promise<string | undefined> => (mandateId ? undefined : askWallet(steps, quoteId, as));

async function approved(
  steps: Steps,
  { venueId }: Desk,
  input: InputOf<'request-consent'>,
): Promise<OutputOf<'request-consent'>> {
  const consent = await steps.call(venueId, 'request-consent', input, { orderId: input.bookingId });
  await steps.approval(consent.consentId);
  return consent;
}

export const credentialOf = ({ mandateId }: Desk): Credential => (mandateId ? { mandateId } : 'page');

export async function book(steps: Steps, desk: Desk, quoteId: string, guestName: string): Promise<string> {
  const mandateJws = await walletMandate(steps, desk, quoteId);
  const { booking } = await steps.call(desk.venueId, 'book', { quoteId, guestName, mandateJws }, credentialOf(desk));
  return `Booked for ${formatMoney(booking.totalMinor, booking.currency)}`;
}

/** Like `cancel`, it acts in the buyer's place, so it serves for a stay that any agent booked. */
export async function modify(steps: Steps, desk: Desk, change: StayChange): Promise<string> {
  const buyer = { orderId: change.bookingId };
  const { token: consentToken, quoteId } = await approved(steps, desk, { action: 'modify', ...change });
  const mandateJws = quoteId && (await walletMandate(steps, desk, quoteId, buyer));
  const payer = { ...buyer, mandateId: desk.mandateId };
  const { booking, differenceMinor, refundMinor } = await steps.call(
    desk.venueId,
    'modify',
    { ...change, consentToken, mandateJws },
    payer,
  );
  if (differenceMinor > 0) return `Changed, for ${formatMoney(differenceMinor, booking.currency)} more`;
  return refundMinor > 0 ? `Changed, with ${formatMoney(refundMinor, booking.currency)} refunded` : 'Changed';
}

export async function cancel(steps: Steps, desk: Desk, bookingId: string): Promise<string> {
  const { token: consentToken } = await approved(steps, desk, { action: 'cancel', bookingId });
  const { booking, refundMinor } = await steps.call(
    desk.venueId,
    'cancel',
    { bookingId, consentToken },
    { orderId: bookingId },
  );
  return `Cancelled, with ${formatMoney(refundMinor, booking.currency)} refunded`;
}
