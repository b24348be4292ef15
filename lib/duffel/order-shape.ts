import type * as Duffel from '@duffel/api/types';
import { sha256Hex } from '@/lib/crypto/hash';
import { serviceFeeOf, totalOf } from '@/lib/payments/orders/order';
import { seatKey } from '@/lib/services/checkin/bought';
import { CURRENCY } from '@/lib/services/flights/fares/pricing';
import { type Segment, shifted } from '@/lib/travel/itinerary';
import { hasLeft } from '@/lib/travel/orders';
import { passengersOf } from '@/lib/travel/passengers';
import { departureKey, type FlightOrder, type Leg, tripOf } from '@/lib/travel/trip';
import type { Exchange } from './exchange';
import { expiryOf, priceOf } from './market';
import { findRecords, type Kept, partId, renamed, type Traveller } from './records';
import { amount, amountsOf, bagServices, conditionsOf, ownerOf, sliceOf, typeOf } from './shapes';

/** For an order that was not placed through this API, and so has none of these. */
const SAMPLE_CONTACT = {
  title: 'mr',
  gender: 'm',
  born_on: '1980-01-01',
  email: 'sample@example.com',
  phone_number: '+442079460000',
} as const;

/** The search that an order was placed from, if any, and its passengers with their ids. */
export async function originOf(exchange: Exchange, order: FlightOrder) {
  const [search] = await findRecords(exchange, 'orq', { orderId: order.id });
  const party = passengersOf(order).map((one, at) => ({
    ...one,
    id: search?.passengers[at]?.id ?? partId('pas', order.id, at),
  }));
  return { search, party };
}

/** When the person's approval was carried out, if it has been. */
export async function confirmedAt({ read }: Exchange, { consent }: Kept<'ore'>): Promise<string | null> {
  const row = consent && (await read.consent.findUnique({ where: { id: consent.id } }));
  return (row?.result && row.decidedAt?.toISOString()) || null;
}

export async function cancellationOf(exchange: Exchange, kept: Kept<'ore'>): Promise<Duffel.OrderCancellation> {
  const isPaid = (await exchange.read.checkout.count({ where: { orderId: kept.orderId, status: 'completed' } })) > 0;
  return {
    ...{ id: kept.id, order_id: renamed('ord', kept.orderId), live_mode: false, airline_credits: [] },
    ...{ created_at: kept.at, expires_at: expiryOf(kept).toISOString() },
    // Null until then, as at Duffel, though its types don't say so.
    confirmed_at: (await confirmedAt(exchange, kept)) as string,
    refund_amount: amount(Math.abs(kept.differenceMinor)),
    refund_currency: CURRENCY,
    refund_to: isPaid ? 'balance' : 'awaiting_payment',
  };
}

/** One for each flight that the airline has moved or cancelled, until it is replaced. */
async function airlineChanges(
  exchange: Exchange,
  order: FlightOrder,
  party: Traveller[],
): Promise<Duffel.AirlineInitiatedChange[]> {
  const upsets = order.history.filter(({ event }) => event === 'disrupted');
  const at = upsets.at(-1)?.at;
  if (!at) return [];
  const accepted = await findRecords(exchange, 'aic', { orderId: order.id });
  const cancelled = order.state === 'cancelled' ? order.history.at(-1) : undefined;
  return tripOf(order).legs.flatMap((leg, place) => {
    if (!leg.disruption) return [];
    const [id, isMoved] = [partId('aic', order.id, place, upsets.length), leg.disruption === 'rescheduled'];
    const taken = cancelled ?? accepted.find((one) => one.id === id);
    const before = isMoved ? { ...leg, itinerary: shifted(leg.itinerary, -(leg.movedMinutes ?? 0)) } : leg;
    return {
      id,
      order_id: renamed('ord', order.id),
      created_at: at,
      updated_at: taken?.at ?? at,
      travel_agent_ticket: null,
      action_taken: cancelled ? 'cancelled' : taken ? 'accepted' : null,
      action_taken_at: taken?.at ?? null,
      available_actions: taken ? [] : isMoved ? ['accept', 'cancel', 'change'] : ['cancel', 'change'],
      added: isMoved ? [sliceOf(order.id, place, leg, party)] : [],
      removed: [sliceOf(order.id, place, before, party)],
    };
  });
}

/** The bags that were added to an order, as one service for all its passengers. */
function bagsBought(order: FlightOrder, party: Traveller[]): Duffel.OrderService[] {
  const { legs, bags } = tripOf(order);
  const services = bagServices(order.id, legs, party);
  const bagsMinor = legs.reduce((sum, leg) => sum + leg.bagsMinor, 0);
  return services.slice(0, bagsMinor > 0 ? 1 : 0).map(({ maximum_quantity: _, ...service }) => ({
    ...service,
    id: renamed('ser', order.id),
    quantity: bags - (legs[0]?.rules.bags ?? 0) * services.length,
    total_amount: amount(bagsMinor),
    passenger_ids: services.flatMap(({ passenger_ids }) => passenger_ids),
  }));
}

function seatsChosen({ id, passengers }: Duffel.OrderSliceSegment): Duffel.OrderService[] {
  return passengers.flatMap(({ seat, passenger_id = '' }, at) => {
    const whose = { passenger_ids: [passenger_id], segment_ids: [id] };
    const free = { total_amount: amount(0), total_currency: CURRENCY };
    return seat ? { id: partId('ser', id, at), type: 'seat', metadata: seat, quantity: 1, ...whose, ...free } : [];
  });
}

export function actionsOn(order: FlightOrder, now: Date): Duffel.Order['available_actions'] {
  if (order.state === 'cancelled' || order.change || tripOf(order).legs.every((leg) => hasLeft(leg, now))) return [];
  return order.state === 'confirmed' ? ['cancel', 'change', 'update'] : ['cancel', 'update'];
}

export async function orderOf(
  exchange: Exchange,
  order: FlightOrder,
): Promise<Duffel.Order & { offer_id: string | null; type: string }> {
  const { read, owner } = exchange;
  const { legs } = tripOf(order);
  const { now } = await exchange.world();
  const { search, party } = await originOf(exchange, order);
  const { id, state, history, reference, payBy } = order;
  const seats = await read.checkIn.findMany({
    where: { sandboxId: owner.sandboxId, pnr: { startsWith: `${reference}/` } },
  });
  const seatOn = (leg: Leg) => (at: number, segment: Segment) =>
    seats.find(({ pnr }) => pnr === seatKey(reference ?? '', at, departureKey(leg, segment)))?.seat;
  const slices = legs.map((leg, place) => sliceOf(id, place, leg, party, seatOn(leg)));
  const paid_at = history.find(({ event }) => event === 'booked')?.at ?? null;
  const cancellations = state === 'cancelled' ? await findRecords(exchange, 'ore', { orderId: id }) : [];
  return {
    ...{ id: renamed('ord', id), live_mode: false, content: 'managed', booking_reference: reference ?? '' },
    type: search?.booking?.isHold ? 'hold' : 'instant',
    offer_id: search?.booking?.offerId ?? null,
    created_at: order.createdAt.toISOString(),
    synced_at: now.toISOString(),
    cancelled_at: state === 'cancelled' ? history.at(-1)?.at : null,
    cancellation:
      (await Promise.all(cancellations.map((one) => cancellationOf(exchange, one)))).find((one) => one.confirmed_at) ??
      null,
    ...amountsOf(totalOf(order.items) || priceOf(legs), serviceFeeOf(order.items)),
    owner: ownerOf(legs),
    slices,
    conditions: conditionsOf(legs, party),
    passengers: party.map(({ sample: _, ...one }, at) => ({
      ...SAMPLE_CONTACT,
      ...search?.booking?.passengers[at],
      ...one,
      born_on: one.born_on ?? SAMPLE_CONTACT.born_on,
      type: typeOf(one),
      loyalty_programme_accounts: [],
    })),
    services: [...bagsBought(order, party), ...slices.flatMap(({ segments }) => segments.flatMap(seatsChosen))],
    payment_status: {
      ...{ awaiting_payment: state === 'reserved', paid_at },
      payment_required_by: (payBy?.toISOString() ?? null) as string,
      price_guarantee_expires_at: (payBy?.toISOString() ?? null) as string,
    },
    documents: (paid_at ? party : []).map((one) => ({
      ...{ type: 'electronic_ticket', passenger_ids: [one.id] },
      unique_identifier: String(Number.parseInt(sha256Hex(id + one.id).slice(0, 10), 16)).padStart(13, '0'),
    })),
    metadata: search?.booking?.metadata ?? {},
    airline_initiated_changes: await airlineChanges(exchange, order, party),
    available_actions: actionsOn(order, now),
  };
}
