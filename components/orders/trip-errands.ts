import type { Steps } from '@/components/consent/use-errand';
import { formatMoney } from '@/lib/base/money';
import type { InputOf, OutputOf } from '@/lib/runtime/page-types';
import { askWallet } from './wallet-errand';

export type TripChange = Pick<InputOf<'change_order'>, 'flights' | 'bags'>;

async function approved(
  steps: Steps,
  input: InputOf<'request_order_consent'>,
): Promise<OutputOf<'request_order_consent'>> {
  const consent = await steps.call('flights', 'request_order_consent', input, { orderId: input.order_id });
  await steps.approval(consent.consent_id);
  return consent;
}

/** Like `cancelTrip`, it acts in the buyer's place, so it serves for an order of any agent's. */
export async function changeTrip(steps: Steps, order_id: string, change: TripChange): Promise<string> {
  const buyer = { orderId: order_id };
  const { token, quote_id, currency } = await approved(steps, { action: 'change_order', order_id, ...change });
  const mandate_jws = quote_id && (await askWallet(steps, quote_id, buyer));
  const changed = await steps.call('flights', 'change_order', { order_id, consent_token: token, mandate_jws }, buyer);
  if (changed.difference_minor > 0) return `Changed, for ${formatMoney(changed.difference_minor, currency)}`;
  return changed.refund_minor > 0
    ? `Changed, with ${formatMoney(changed.refund_minor, currency)} refunded`
    : 'Changed, at no cost';
}

export async function cancelTrip(steps: Steps, order_id: string): Promise<string> {
  const { token, currency } = await approved(steps, { action: 'cancel_order', order_id });
  const { refund_minor } = await steps.call(
    'flights',
    'cancel_order',
    { order_id, consent_token: token },
    { orderId: order_id },
  );
  return `Cancelled, with ${formatMoney(refund_minor, currency)} refunded`;
}
