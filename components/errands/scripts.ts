import type { AsBuyer, Credential } from '@/components/api/use-operation';
import type { FlightQuote } from '@/components/flights/operations';
import { removeFromCart } from '@/components/shop/cart';
import { formatMoney } from '@/lib/base/money';
import type { AgentOf, InputOf, OperationName, OutputOf } from '@/lib/runtime/page-types';

// A script ends with the sentence that says what was done. After a reload it is run again from its start, and is handed
// the answers that it already had, so it may depend on nothing but those and its terms.

/** A refusal or a no ends the script at that step. */
export interface Steps {
  call<Name extends OperationName>(
    agent: AgentOf<Name>,
    name: Name,
    input: InputOf<Name>,
    credential?: Credential | AsBuyer,
  ): Promise<OutputOf<Name>>;
  approval(consentId: string): Promise<void>;
}

export type NamedBooking = InputOf<'get_flight_details'>;
export type TripChange = Pick<InputOf<'change_order'>, 'order_id' | 'flights' | 'bags'>;
export type StayChange = Omit<InputOf<'modify'>, 'consentToken' | 'mandateJws'>;

/** A venue, and the mandate to pay it with. With none, each payment is asked for through the wallet. */
export interface Desk {
  venueId: string;
  mandateId?: string | undefined;
}

export const credentialOf = ({ mandateId }: Desk): Credential => (mandateId ? { mandateId } : 'page');

/** Asks the wallet for the price of one quote, and returns the mandate once the owner has approved. */
export async function askWallet(steps: Steps, quote_id: string, as?: AsBuyer): Promise<string> {
  const { consent_id } = await steps.call('wallet', 'request_mandate', { quote_id }, as);
  await steps.approval(consent_id);
  const { mandate_jws } = await steps.call('wallet', 'get_mandate', { consent_id }, as);
  if (!mandate_jws) throw new Error('The approval expired before its mandate was collected. Nothing was paid.');
  return mandate_jws;
}

async function approved<Asked extends { consent_id: string } | { consentId: string }>(
  steps: Steps,
  asking: Promise<Asked>,
): Promise<Asked> {
  const asked = await asking;
  await steps.approval('consent_id' in asked ? asked.consent_id : asked.consentId);
  return asked;
}

const refunded = (done: string, minor: number, currency: string): string =>
  `${done}, with ${formatMoney(minor, currency)} refunded`;

function changed(costMinor: number, refundMinor: number, currency: string): string {
  if (costMinor > 0) return `Changed, for ${formatMoney(costMinor, currency)} more`;
  return refundMinor > 0 ? refunded('Changed', refundMinor, currency) : 'Changed, at no cost';
}

export async function checkIn(steps: Steps, named: NamedBooking): Promise<string> {
  const { token } = await approved(
    steps,
    steps.call('checkin', 'request_consent', { action: 'confirm_check_in', ...named }),
  );
  const answer = await steps.call('checkin', 'confirm_check_in', { ...named, consent_token: token });
  return `${answer.passenger} is checked in for ${answer.flight}`;
}

export async function selectSeat(steps: Steps, move: NamedBooking & { seat_number: string }): Promise<string> {
  const { token } = await approved(steps, steps.call('checkin', 'request_consent', { action: 'select_seat', ...move }));
  const { previous_seat } = await steps.call('checkin', 'select_seat', { ...move, consent_token: token });
  return `Moved from ${previous_seat} to ${move.seat_number}`;
}

export interface FlightPurchase extends Pick<InputOf<'create_checkout'>, 'passengers'> {
  quote: FlightQuote;
  credential: Credential;
  /** The quote that the page offered, where it had to get another for this buyer. */
  offeredId?: string;
  /** True when the person knows that it is bought, and sends it again to see nothing more paid. */
  isRepeat?: boolean;
}

export async function buyFlight(steps: Steps, { quote, passengers, credential }: FlightPurchase): Promise<string> {
  // The hash makes sure that what is bought is what was shown.
  await steps.call(
    'flights',
    'create_checkout',
    { quote_id: quote.id, quote_hash: quote.quote_hash, passengers },
    credential,
  );
  return `Bought for ${formatMoney(quote.total_minor, quote.currency)}`;
}

// What alters an order acts in its buyer's place, so it serves for an order of any agent's.

export async function changeTrip(steps: Steps, change: TripChange): Promise<string> {
  const [{ order_id }, buyer] = [change, { orderId: change.order_id }];
  const asking = steps.call('flights', 'request_order_consent', { action: 'change_order', ...change }, buyer);
  const { token, quote_id, currency } = await approved(steps, asking);
  const mandate_jws = quote_id && (await askWallet(steps, quote_id, buyer));
  const answer = await steps.call('flights', 'change_order', { order_id, consent_token: token, mandate_jws }, buyer);
  return changed(answer.difference_minor, answer.refund_minor, currency);
}

export async function bookStay(steps: Steps, terms: Desk & { quoteId: string; guestName: string }): Promise<string> {
  const { venueId, mandateId, quoteId, guestName } = terms;
  const mandateJws = mandateId ? undefined : await askWallet(steps, quoteId);
  const { booking } = await steps.call(venueId, 'book', { quoteId, guestName, mandateJws }, credentialOf(terms));
  return `Booked for ${formatMoney(booking.totalMinor, booking.currency)}`;
}

export async function changeStay(steps: Steps, { venueId, mandateId, ...change }: Desk & StayChange): Promise<string> {
  const buyer = { orderId: change.bookingId };
  const asking = steps.call(venueId, 'request-consent', { action: 'modify', ...change }, buyer);
  const { token: consentToken, quoteId } = await approved(steps, asking);
  const mandateJws = quoteId && !mandateId ? await askWallet(steps, quoteId, buyer) : undefined;
  const answer = await steps.call(venueId, 'modify', { ...change, consentToken, mandateJws }, { ...buyer, mandateId });
  return changed(answer.differenceMinor, answer.refundMinor, answer.booking.currency);
}

export async function cancelStay(steps: Steps, { venueId, bookingId }: Desk & { bookingId: string }): Promise<string> {
  const buyer = { orderId: bookingId };
  const { token } = await approved(
    steps,
    steps.call(venueId, 'request-consent', { action: 'cancel', bookingId }, buyer),
  );
  const { booking, refundMinor } = await steps.call(venueId, 'cancel', { bookingId, consentToken: token }, buyer);
  return refunded('Cancelled', refundMinor, booking.currency);
}

/** With `cartKey`, what was bought leaves that cart. */
export async function placeOrder(
  steps: Steps,
  { quote, cartKey }: { quote: Pick<OutputOf<'quote_cart'>, 'quote_id' | 'items'>; cartKey?: string },
): Promise<string> {
  const { quote_id, items } = quote;
  const { checkout } = await steps.call('shop', 'place_order', {
    quote_id,
    mandate_jws: await askWallet(steps, quote_id),
  });
  if (cartKey)
    removeFromCart(
      cartKey,
      items.map(({ id }) => id),
    );
  return `Ordered for ${formatMoney(checkout.total_minor, checkout.currency)}`;
}

export interface TakingBack {
  action: 'cancel_order' | 'cancel_shop_order' | 'return_shop_order';
  order_id: string;
}

export async function takeBack(steps: Steps, { action, order_id }: TakingBack): Promise<string> {
  const buyer = { orderId: order_id };
  const [agent, ask] =
    action === 'cancel_order'
      ? (['flights', 'request_order_consent'] as const)
      : (['shop', 'request_shop_consent'] as const);
  const { token } = await approved(steps, steps.call(agent, ask, { action, order_id }, buyer));
  const { refund_minor, currency } = await steps.call(agent, action, { order_id, consent_token: token }, buyer);
  return refunded(action === 'return_shop_order' ? 'Returned' : 'Cancelled', refund_minor, currency);
}

export const SCRIPTS = {
  checkIn,
  selectSeat,
  buyFlight,
  changeTrip,
  bookStay,
  changeStay,
  cancelStay,
  placeOrder,
  takeBack,
};

export type ScriptName = keyof typeof SCRIPTS;
export type TermsOf<Name extends ScriptName> = Parameters<(typeof SCRIPTS)[Name]>[1];
