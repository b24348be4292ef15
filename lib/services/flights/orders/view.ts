import { z } from 'zod';
import { HOUR_MS } from '@/lib/base/clock';
import { describeMoney } from '@/lib/base/money';
import { sumOf, totalOf } from '@/lib/payments/orders/order';
import { historyView, viewHistory } from '@/lib/payments/orders/view';
import { departureOf, endsOf, itinerarySchema, wallTime } from '@/lib/travel/itinerary';
import { passengerSchema, passengersOf } from '@/lib/travel/passengers';
import {
  bagsOf,
  CABINS,
  CHECK_IN_HOURS,
  describeTrip,
  FARES,
  type FlightOrder,
  fareRules,
  type Leg,
  priceOfLeg,
  tripOf,
} from '@/lib/travel/trip';
import { flownMinor, isDisrupted, refundOnCancelling } from './refund';

export const legView = z.object({
  id: z.string(),
  status: z.enum(['scheduled', 'rescheduled', 'cancelled']).describe('What the airline has done to it.'),
  origin: z.string(),
  destination: z.string(),
  departs_at: z.string(),
  arrives_at: z.string(),
  cabin: z.enum(CABINS),
  fare: z.enum(FARES),
  ...fareRules.shape,
  total_minor: z.int().describe('Its fare and added bags, for the whole party.'),
  itinerary: itinerarySchema,
  check_in_opens_at: z.string().describe('In UTC.'),
});

export const orderSchema = z.object({
  id: z.string().describe('The order_id.'),
  pnr: z.string().nullable().describe('The booking reference, for check-in. Null for an order older than references.'),
  status: z
    .enum(['held', 'reserved', 'confirmed', 'changing', 'cancelled'])
    .describe('It is held or changing until its payment ends.'),
  version: z.int(),
  item: z.string().describe("The trip, in the server's words."),
  disruption: z.string().describe('What the airline has done, and what is therefore due.').optional(),
  flights: z.array(legView),
  passengers: z.array(passengerSchema),
  bags: z.int().describe('The checked bags that the party can take on every flight.'),
  total_minor: z.int().describe('Its price as it now stands, with any fees.'),
  paid_minor: z.int(),
  refunded_minor: z.int(),
  refundable_minor: z.int().describe('What cancelling now would give back.'),
  flown_minor: z.int().describe('The price of flights already flown, which is never refunded.'),
  currency: z.string(),
  history: historyView,
});

export type FlightOrderView = z.output<typeof orderSchema>;

export function viewLeg(leg: Leg): z.output<typeof legView> {
  const { id, cabin, fare, rules, itinerary, disruption: status = 'scheduled' } = leg;
  const opens = new Date(departureOf(itinerary) - CHECK_IN_HOURS * HOUR_MS).toISOString();
  return {
    id,
    status,
    ...endsOf(itinerary),
    cabin,
    fare,
    ...rules,
    total_minor: priceOfLeg(leg),
    itinerary,
    check_in_opens_at: opens,
  };
}

function describeDue(order: FlightOrder, now: Date): string {
  const [refund, flown] = [refundOnCancelling(order, now), flownMinor(order, now)];
  if (flown === 0) return 'A full refund';
  const money = (minor: number): string => describeMoney(minor, order.currency);
  return `A refund of ${money(refund)}, which is all but the ${money(flown)} for what was already flown,`;
}

export function viewFlightOrder(order: FlightOrder, now: Date): FlightOrderView {
  const { id, state, change, version, history, currency } = order;
  const trip = tripOf(order);
  const isStanding = state === 'confirmed';
  const upset = history.findLast(({ event }) => event === 'disrupted')?.description;
  return {
    id,
    pnr: order.reference,
    status: isStanding && change ? 'changing' : state,
    version,
    item: describeTrip(trip),
    ...(isStanding &&
      isDisrupted(order, now) && {
        disruption: `${upset} ${describeDue(order, now)} is due, or a free change to another flight on that route at the same fare.`,
      }),
    flights: trip.legs.map(viewLeg),
    passengers: passengersOf(order),
    bags: bagsOf(trip),
    total_minor: totalOf(order.items),
    paid_minor: sumOf(history, 'paidMinor'),
    refunded_minor: sumOf(history, 'refundedMinor'),
    refundable_minor: isStanding ? refundOnCancelling(order, now) : 0,
    flown_minor: flownMinor(order, state === 'cancelled' ? new Date(history.at(-1)?.at ?? now) : now),
    currency,
    history: viewHistory(history),
  };
}

export function describeOrder(order: FlightOrderView): string {
  const { id, pnr, status, item, flights, disruption, total_minor, flown_minor, currency } = order;
  const times = flights.map(({ origin, departs_at }) => ` It leaves ${origin} at ${wallTime(departs_at)}.`).join('');
  const price = describeMoney(total_minor, currency);
  const flown =
    status === 'cancelled' && flown_minor > 0
      ? ` The ${describeMoney(flown_minor, currency)} for what was already flown is not refunded.`
      : '';
  return `Order ${id}${pnr ? ` (pnr ${pnr})` : ''} is ${status}: ${item}, ${price}.${disruption ? ` ${disruption}` : times}${flown}`;
}
