import type { Payment } from '@duffel/api/types';
import { z } from 'zod';
import { quoted } from '@/lib/base/refusal';
import { readOrder, totalOf } from '@/lib/payments/orders/order';
import { lapseOrders } from '@/lib/payments/orders/reserved';
import { conditionsOf } from '@/lib/sandbox/market';
import { MAX_SEATS } from '@/lib/services/flights/request';
import { findFlightOrder } from '@/lib/travel/orders';
import { comparableName, fullName, passengersOf } from '@/lib/travel/passengers';
import { FLIGHT_MERCHANT, type FlightOrder, type StoredTrip } from '@/lib/travel/trip';
import { DuffelError, invalidAt, missingAt, notFound } from './errors';
import { type Answer, checkPayment, type Exchange, paymentSchema } from './exchange';
import { bagFeeOf, priceOf } from './market';
import { findOffer } from './offers';
import { orderOf, originOf } from './order-shape';
import { ALREADY_BOOKED, placedFrom } from './ordering';
import { findRecords, parentOf, renamed } from './records';
import { amount, bagServices } from './shapes';

const MAX_METADATA_KEYS = 50;
const metadataSchema = z
  .record(z.string().max(40), z.string().max(500))
  .refine((metadata) => Object.keys(metadata).length <= MAX_METADATA_KEYS, `has over ${MAX_METADATA_KEYS} keys`);
export const servicesSchema = z.array(z.object({ id: z.string().max(200), quantity: z.int().min(1) })).max(200);

const passengerSchema = z.object({
  id: z.string(),
  given_name: z.string().min(1).max(100),
  family_name: z.string().min(1).max(100),
  born_on: z.iso.date(),
  gender: z.enum(['m', 'f']),
  title: z.enum(['mr', 'ms', 'mrs', 'miss', 'dr']),
  email: z.email().max(254),
  phone_number: z.string().regex(/^\+[1-9][\d ]{6,20}$/, 'must be in E.164 format, such as +442079460000'),
  infant_passenger_id: z.string().max(200).nullish(),
});

/** One of the caller's orders as it now stands, by Duffel's id or the seller's. */
export async function ownOrder({ read, owner, parts }: Exchange, id: string): Promise<FlightOrder> {
  await lapseOrders(parts.kernel, parts.commerce, owner.sandboxId);
  const order = await findFlightOrder(read, owner.sandboxId, { id: id.replace(/^ord_/, 'chk_'), actor: owner.actor });
  if (order && order.state !== 'held') return order;
  throw notFound('order', id);
}

/** The same, as a look that faults can strike and a run keeps. */
export async function lookAt(exchange: Exchange, id: string) {
  const { order: view } = await exchange.call('get', { order_id: (await ownOrder(exchange, id)).id });
  return { view, order: await ownOrder(exchange, id) };
}

/** How many bags these services add, and what they cost. Any other service is given back. */
export function bagsIn(wanted: z.output<typeof servicesSchema>, available: ReturnType<typeof bagServices>) {
  let added = 0;
  for (const { id, maximum_quantity: most } of available) {
    const quantity = wanted.reduce((sum, one) => sum + (one.id === id ? one.quantity : 0), 0);
    if (quantity > most) throw invalidAt('/services', `The maximum quantity of ${id} is ${most}.`);
    added += quantity;
  }
  return { added, others: wanted.filter(({ id }) => !available.some((one) => one.id === id)) };
}

export async function createOrder(exchange: Exchange): Promise<Answer> {
  const body = await exchange.body({
    type: z.enum(['instant', 'hold', 'pay_later']).default('instant'),
    selected_offers: z.tuple([z.string()]),
    passengers: z.array(passengerSchema).max(2 * MAX_SEATS),
    services: servicesSchema.nullish(),
    payments: z.array(paymentSchema).max(1).nullish(),
    metadata: metadataSchema.nullish(),
  });
  const [[offer_id], hold, [payment]] = [body.selected_offers, body.type !== 'instant', body.payments ?? []];
  if (hold && payment) throw invalidAt('/payments', 'A hold order takes no payments.');
  const { search, legs } = await findOffer(exchange, offer_id);
  const named = search.passengers.flatMap(({ id, type }) => {
    const given = body.passengers.find((one) => one.id === id);
    return given ? { ...given, type } : [];
  });
  if (named.length !== search.passengers.length || named.length !== body.passengers.length) {
    const ids = search.passengers.map(({ id }) => id).join(', ');
    throw invalidAt('/passengers', `passengers must have each of the offer's once: ${ids}.`);
  }
  const services = bagServices(offer_id, legs, search.passengers);
  const { added, others } = bagsIn(body.services ?? [], services);
  const bags = added && added + (legs[0]?.rules.bags ?? 0) * services.length;

  const isBooked = (await placedFrom(exchange.read, search)) !== null;
  const alreadyBooked = new DuffelError('offer_request_already_booked', ALREADY_BOOKED, {
    pointer: '/selected_offers',
  });
  const markupNow = async () => conditionsOf((await exchange.world()).sandbox, FLIGHT_MERCHANT).markup;
  let quote_id = isBooked && search.booking?.offerId === offer_id ? search.booking.quoteId : undefined;
  if (quote_id && search.booking?.isHold !== hold) throw alreadyBooked;
  if (!quote_id) {
    const quote = await exchange.call(
      'quote',
      { offer_id, bags },
      isBooked ? { quote_expired: alreadyBooked.code } : {},
    );
    const listed = priceOf(legs) + added * bagFeeOf(legs);
    if (!isBooked && quote.total_minor !== listed && Number(payment?.amount) === Number(amount(listed)))
      throw new DuffelError('price_changed', `The price is now ${amount(quote.total_minor)}. Get the offer again.`);
    if (!isBooked && !hold) checkPayment(payment, quote.total_minor, '/payments/0');
    quote_id = quote.id;
  }
  const input = {
    ...{ offer_id, quote_id, hold, metadata: body.metadata ?? {} },
    seats: others.flatMap(({ id, quantity }) => (quantity > 1 ? [id, id] : id)),
    passengers: named.map(({ given_name, family_name, born_on, type }) => ({ given_name, family_name, born_on, type })),
    contacts: named.map(({ id, given_name, family_name, born_on, type, ...contact }) => contact),
  };
  // Under another mandate, a repeat finds its quote sold.
  const here = { state_conflict: alreadyBooked.code, ...(isBooked && { quote_unavailable: alreadyBooked.code }) };
  const markup = await markupNow();
  const placing = hold ? exchange.call('order', input, here) : exchange.spend('order', quote_id, input, here);
  const { order, replayed } = await placing.catch(async (error: unknown) => {
    if (!(error instanceof DuffelError) || error.code !== 'offer_no_longer_available' || (await markupNow()) === markup)
      throw error;
    throw new DuffelError('price_changed', 'The price has changed. Get the offer again.', error.details);
  });
  if (replayed && !exchange.wasChallenged)
    throw new DuffelError(alreadyBooked.code, ALREADY_BOOKED, { ...alreadyBooked.details, isOnRecord: true });
  return { status: 201, data: await orderOf(exchange, await ownOrder(exchange, order.id)) };
}

export async function createPayment(exchange: Exchange): Promise<Answer> {
  const { order_id, payment } = await exchange.body({ order_id: z.string(), payment: paymentSchema });
  const order = await ownOrder(exchange, order_id);
  const booking = (await originOf(exchange, order)).search?.booking;
  if (order.history.at(-1)?.event === 'lapsed')
    throw new DuffelError('past_payment_required_by_date', 'The order was not paid for in time, and has lapsed.');
  if (order.state === 'cancelled') throw new DuffelError('already_cancelled', 'The order is cancelled.');
  const alreadyPaid = new DuffelError('already_paid', `The order ${quoted(order_id)} has already been paid for.`, {
    isOnRecord: booking?.isHold,
  });
  if (!booking?.isHold) throw alreadyPaid;
  if (order.state === 'reserved') checkPayment(payment, totalOf(order.items), '/payment');
  const passengers = passengersOf(order).map(({ sample: _, ...one }) => one);
  const here = { quote_expired: 'past_payment_required_by_date', quote_unavailable: 'already_paid' } as const;
  const { replayed, checkout } = await exchange.spend(
    'pay',
    booking.quoteId,
    { order_id: order.id, quote_id: booking.quoteId, passengers },
    here,
  );
  if (replayed && !exchange.wasChallenged) throw alreadyPaid;
  const created_at = (await exchange.world()).now.toISOString();
  const id = renamed('pay', checkout?.id ?? order.id);
  const data: Payment = { ...payment, amount: amount(totalOf(order.items)), id, created_at };
  return { status: 201, data: { ...data, live_mode: false } };
}

export const getOrder = async (exchange: Exchange): Promise<Answer> => ({
  data: await orderOf(exchange, (await lookAt(exchange, exchange.id)).order),
});

/** The caller's orders, newest first. One whose first payment is still under way is not yet an order here. */
export async function ownOrders(exchange: Exchange, where: object = {}): Promise<FlightOrder[]> {
  const { read, owner, parts } = exchange;
  await lapseOrders(parts.kernel, parts.commerce, owner.sandboxId);
  await exchange.call('list', {});
  const rows = await read.order.findMany({
    where: { ...owner, merchantId: FLIGHT_MERCHANT, cleared: false, state: { not: 'held' }, AND: where },
    orderBy: [{ seq: 'desc' }, { id: 'desc' }],
  });
  // A sale from before itineraries were kept has no slices to show.
  return rows.map((row) => readOrder<StoredTrip>(row)).filter(({ items }) => items[0]?.goods.legs?.length);
}

export async function listOrders(exchange: Exchange): Promise<Answer> {
  const text = z.string().optional();
  const asked = exchange.query({
    offer_id: text,
    booking_reference: text,
    awaiting_payment: z.stringbool().optional(),
  });
  const names = exchange.all('passenger_name[]').map(comparableName);
  const orders = await ownOrders(exchange, { reference: asked.booking_reference?.toUpperCase() });
  // After the look, in which an order that was held up may land.
  const [search] = await findRecords(exchange, 'orq', {
    id: parentOf('orq', asked.offer_id ?? '')[0],
  });
  const fitting = orders.filter(
    (order) =>
      (asked.offer_id === undefined || (search?.placed === order.id && search.booking?.offerId === asked.offer_id)) &&
      (asked.awaiting_payment ?? order.state === 'reserved') === (order.state === 'reserved') &&
      (names.length === 0 ||
        passengersOf(order).some((one) => names.some((name) => comparableName(fullName(one)).includes(name)))),
  );
  const listed = fitting.map((order) => ({ id: renamed('ord', order.id), order }));
  return exchange.page(listed, (page) => Promise.all(page.map(({ order }) => orderOf(exchange, order))));
}

export async function updateOrder(exchange: Exchange): Promise<Answer> {
  // JavaScript's SDK nests it.
  const { metadata, options } = await exchange.body({
    metadata: metadataSchema.optional(),
    options: z.object({ metadata: metadataSchema }).optional(),
  });
  const wanted = metadata ?? options?.metadata;
  if (!wanted) throw missingAt('/metadata', "Field 'metadata' can't be blank.");
  const order = await ownOrder(exchange, exchange.id);
  const { search } = await originOf(exchange, order);
  if (!search?.booking)
    throw new DuffelError('unavailable_feature', 'Only an order that was placed through this API has metadata.');
  await exchange.save({ ...search, booking: { ...search.booking, metadata: wanted } });
  return { data: await orderOf(exchange, order) };
}
