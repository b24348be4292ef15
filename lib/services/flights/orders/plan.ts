import { z } from 'zod';
import { invalidRequest, Refusal } from '@/lib/base/refusal';
import type { World } from '@/lib/payments/orders/desk';
import { feeOf, priceAlteration } from '@/lib/payments/orders/lifecycle';
import { type Alteration, totalOf } from '@/lib/payments/orders/order';
import { conflict } from '@/lib/payments/orders/plan';
import { conditionsOf } from '@/lib/sandbox/market';
import { bagsFor } from '@/lib/services/flights/fares/pricing';
import { isSameCabin, tooFewSeats } from '@/lib/services/flights/inventory';
import { checkSequence, standingOf } from '@/lib/services/flights/ranking';
import { bagsField, fareField, flightIdField, MAX_FLIGHTS, readFlightId } from '@/lib/services/flights/request';
import { flightSeller } from '@/lib/services/flights/seller';
import { findFlight, legOf, type Shelf } from '@/lib/services/flights/shelf';
import { endsOf } from '@/lib/travel/itinerary';
import { hasLeft } from '@/lib/travel/orders';
import {
  type FareName,
  FLIGHT_MERCHANT,
  type FlightOrder,
  flying,
  type Leg,
  priceOfLeg,
  type StoredTrip,
  seatsFor,
  type Trip,
  tripOf,
} from '@/lib/travel/trip';
import { flownMinor, refundByFare } from './refund';

export const changes = {
  flights: z
    .array(z.object({ id: flightIdField, fare: fareField.optional() }))
    .min(1)
    .max(MAX_FLIGHTS)
    .describe('Each replaces the flight on its route.')
    .optional(),
  bags: bagsField.optional(),
};

/** What an agent asks to have changed. What it leaves out stays as it is. */
export type Wanted = z.output<z.ZodObject<typeof changes>>;

export type TripAlteration = Alteration<StoredTrip>;

/** What becomes of one flight, and what the buyer loses by it. */
interface Exchange {
  leg: Leg;
  feeMinor: number;
  /** Set when it is a new flight. */
  shelf?: Shelf;
}

function checkAlterable(order: FlightOrder, now: Date): void {
  const { legs } = tripOf(order);
  if (legs.length === 0) throw conflict(order, 'was sold before orders could be changed');
  if (legs.every((leg) => hasLeft(leg, now))) throw conflict(order, 'has no flight still to leave');
}

/** Which of the order's flights each wanted one replaces: by place when all are given, and otherwise by route. */
function placesOf({ legs }: Trip, flights: NonNullable<Wanted['flights']>): number[] {
  const places: number[] = [];
  for (const [at, { id }] of flights.entries()) {
    const { origin, destination } = readFlightId(`flights[${at}].id`, id);
    const isSameRoute = ({ itinerary }: Leg, place: number): boolean =>
      !places.includes(place) &&
      endsOf(itinerary).origin === origin.code &&
      endsOf(itinerary).destination === destination.code;
    const place = flights.length === legs.length ? at : legs.findIndex(isSameRoute);
    if (place < 0) {
      throw invalidRequest(
        `flights[${at}] is ${origin.code}–${destination.code}, and the order has no such flight to replace.`,
        `To change a route, give all ${legs.length} of the order's flights, in order. None can be added or dropped.`,
      );
    }
    places.push(place);
  }
  return places;
}

/** The part of a fall in price that the old fare keeps is a fee, and what it would never refund stays so on the new one. */
function priced(old: Leg, next: Leg, changeFeeMinor: number, now: Date): Exchange {
  const fall = Math.max(0, priceOfLeg(old) - priceOfLeg(next));
  const lost = old.disruption ? 0 : fall - refundByFare(old, fall, now);
  const locked = old.disruption
    ? (old.lockedMinor ?? 0)
    : priceOfLeg(old) - refundByFare(old, priceOfLeg(old), now) - lost;
  return {
    leg: { ...next, lockedMinor: Math.max(0, Math.min(locked, priceOfLeg(next))) },
    feeMinor: changeFeeMinor + lost,
  };
}

function withBags(old: Leg, trip: Trip, bags: number, now: Date): Exchange {
  if (bags === trip.bags || hasLeft(old, now)) return { leg: old, feeMinor: 0 };
  const next = { ...old, bagsMinor: bagsFor(old.rules, trip, bags) };
  return priceOfLeg(next) >= priceOfLeg(old) ? { leg: next, feeMinor: 0 } : priced(old, next, 0, now);
}

async function exchange(
  world: World,
  trip: Trip,
  old: Leg,
  field: string,
  { id, fare, bags }: { id: string; fare: FareName; bags: number },
): Promise<Exchange> {
  const { key: flightKey, cabin } = readFlightId(field, id);
  const keepsSeats = isSameCabin(old, { flight: flightKey, cabin });
  if (keepsSeats && fare === old.fare) return withBags(old, trip, bags, world.now);
  if (hasLeft(old, world.now))
    throw new Refusal('state_conflict', `${field} would replace ${old.id}, which has left.`, {
      hint: 'Change only flights that are still to leave.',
    });

  const { shelf, flight } = await findFlight(world, field, id, trip);
  const next = legOf(shelf, flight, fare, bags, conditionsOf(world.sandbox, FLIGHT_MERCHANT).markup);
  if (!keepsSeats && flight.seatsLeft < seatsFor(trip)) throw tooFewSeats(next, seatsFor(trip));
  if (!old.disruption) return { ...priced(old, next, old.rules.change_fee_minor * seatsFor(trip), world.now), shelf };

  const [was, now] = [endsOf(old.itinerary), endsOf(next.itinerary)];
  const isAlike =
    was.origin === now.origin && was.destination === now.destination && cabin === old.cabin && fare === old.fare;
  const rules = { ...next.rules, bag_fee_minor: old.rules.bag_fee_minor };
  const free = { ...next, rules, fareMinor: old.fareMinor, bagsMinor: bagsFor(rules, trip, bags) };
  return { ...priced(old, isAlike ? free : next, 0, world.now), shelf };
}

/**
 * Prices a change: each old fare's fee for every seat, plus any rise in price, less what the old fare refunds of a fall. A
 * flight that the airline has upset is exchanged with no fee, and for its like with no difference either.
 */
export async function planChange(world: World, order: FlightOrder, wanted: Wanted): Promise<TripAlteration> {
  checkAlterable(order, world.now);
  const trip = tripOf(order);
  const { flights = [], bags = trip.bags } = wanted;
  const places = placesOf(trip, flights);
  const exchanges: Exchange[] = [];
  for (const [place, old] of trip.legs.entries()) {
    const at = places.indexOf(place);
    const { id = old.id, fare = old.fare } = flights[at] ?? {};
    exchanges.push(await exchange(world, trip, old, `flights[${at}].id`, { id, fare, bags }));
  }
  const legs = exchanges.map(({ leg }) => leg);
  if (legs.every((leg, at) => leg === trip.legs[at])) {
    throw invalidRequest(
      'flights and bags are as booked, so there is nothing to change.',
      'Give a flight from list_flights, another fare or another number of bags.',
    );
  }
  checkSequence({ legs });

  const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);
  const feeMinor = sum(exchanges.map((one) => one.feeMinor));
  const differenceMinor = sum(legs.map(priceOfLeg)) - sum(trip.legs.map(priceOfLeg)) + feeMinor;
  const refundMinor = Math.max(0, -differenceMinor);
  const renewed = exchanges.flatMap(({ leg, shelf }) => (shelf ? { leg, shelf } : []));
  const { markup } = conditionsOf(world.sandbox, FLIGHT_MERCHANT);
  const renewedTrip = { ...trip, bags, legs: renewed.map(({ leg }) => leg) };
  const shelves = renewed.map(({ shelf }) => shelf);
  const standing = renewed.length === 0 ? trip.standing : standingOf(renewedTrip, shelves, markup);
  const change = { fee_minor: feeMinor, refund_minor: refundMinor };
  const goods = { ...trip, ...flying(legs), bags, standing, feesMinor: trip.feesMinor + feeMinor, change };
  const items = order.items.map((item) => ({ ...item, goods, totalMinor: item.totalMinor + differenceMinor }));
  return { kind: 'modify', items, differenceMinor, refundMinor, feeMinor };
}

/** The part of a cancelled order's price that its flights already flown account for. */
export const flownIn = (alteration: TripAlteration): number =>
  alteration.kind === 'cancel' ? totalOf(alteration.items) - alteration.refundMinor - feeOf(alteration) : 0;

export function planCancellation(order: FlightOrder, now: Date): TripAlteration {
  checkAlterable(order, now);
  const cancellation = priceAlteration(flightSeller, order, undefined, now);
  return { ...cancellation, feeMinor: feeOf(cancellation) - flownMinor(order, now) };
}
