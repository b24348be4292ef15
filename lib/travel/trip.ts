import { z } from 'zod';
import { counted } from '@/lib/base/counted';
import type { LineItem, Order } from '@/lib/payments/orders/order';
import { endsOf, type Itinerary, routeOf, type Segment } from './itinerary';

export const FLIGHTS_AGENT = 'flights';
export const FLIGHT_MERCHANT = 'agentplayground-travel-seller';
export const CHECK_IN_HOURS = 48;

export const CABINS = ['economy', 'premium_economy', 'business', 'first'] as const;
export const FARES = ['basic', 'standard', 'flex'] as const;
export type Cabin = (typeof CABINS)[number];
export type FareName = (typeof FARES)[number];

export interface Party {
  adults: number;
  children: number;
  infants: number;
}

export const fareRules = z.object({
  bags: z.int().describe('Checked bags included for each seat.'),
  bag_fee_minor: z.int().describe('For each bag beyond those.'),
  change_fee_minor: z.int().describe('For each seat, on top of any difference in fare.'),
  refund: z
    .object({ percent: z.int(), until_hours_before: z.int() })
    .describe('What comes back on cancelling, until this long before departure. After that, nothing.'),
});

export type FareRules = z.output<typeof fareRules>;

/** One flight of a trip, with any connections, as it was sold. */
export interface Leg {
  /** As list_flights gives it. */
  id: string;
  /** The same for every cabin and party. */
  flight: string;
  cabin: Cabin;
  fare: FareName;
  rules: FareRules;
  itinerary: Itinerary;
  /** How many seats its cabin has on sale, or null when the airline adds more as they sell. */
  capacity: number | null;
  /** Both are for the whole party. */
  fareMinor: number;
  bagsMinor: number;
  /** What was past refunding on the flight that this one replaced, and so stays so. */
  lockedMinor?: number;
  /** How much later than first scheduled its itinerary is, if the airline has moved it. */
  movedMinutes?: number | undefined;
  /** What the airline has done to it since. */
  disruption?: 'cancelled' | 'rescheduled';
}

/** How a trip compared with the rest of the market when it was quoted. */
export const standingSchema = z.object({
  cheapest: z.boolean().describe('Whether nothing on those days, in that cabin, cost less.'),
  fastest: z.boolean().describe('Whether nothing on those days took less time.'),
  cheapest_for_stops: z.boolean().describe('Whether nothing with as few stops cost less.'),
  cheapest_for_bags: z
    .array(z.int())
    .describe('Each number of bags that it carries, and that nothing carried for less.'),
});

export type Standing = z.output<typeof standingSchema>;

/** What the flight seller sells, and check-in finds. */
export interface Trip extends Party {
  /** Of its first flight. */
  route: string;
  departure_date: string;
  /** Empty for a sale of format 1, which kept no itinerary. */
  legs: Leg[];
  /** How many checked bags the party asked to take. */
  bags: number;
  /** Always there in a run. */
  standing?: Standing;
  /** What its changes have cost beyond its fares. */
  feesMinor: number;
  /** The amounts of the change that made it as it is. */
  change?: { fee_minor: number; refund_minor: number };
}

/** As it is stored. A sale of format 1 has only these three. */
export type StoredTrip = Pick<Trip, 'route' | 'departure_date' | 'adults'> & Partial<Trip>;
export type FlightOrder = Order<StoredTrip>;

export const wholeTrip = (stored: StoredTrip): Trip => ({
  children: 0,
  infants: 0,
  legs: [],
  bags: 0,
  feesMinor: 0,
  ...stored,
});

/** The trip of an order, a quote or a change. */
export function tripOf({ items: [item] }: { items: LineItem<StoredTrip>[] }): Trip {
  if (!item) throw new Error('A flight order has no trip');
  return wholeTrip(item.goods);
}

/** The members of a trip that follow from its legs. */
export function flying(legs: Leg[]): Pick<Trip, 'route' | 'departure_date' | 'legs'> {
  const [first] = legs;
  if (!first) throw new Error('A trip has no flight');
  return { route: routeOf(first.itinerary), departure_date: endsOf(first.itinerary).departs_at.slice(0, 10), legs };
}

/** Infants travel on a lap. */
export const seatsFor = ({ adults, children }: Party): number => adults + children;

export const priceOfLeg = ({ fareMinor, bagsMinor }: Leg): number => fareMinor + bagsMinor;

/** The checked bags that the party can take on every flight, included or added. */
export function bagsOf(trip: Trip): number {
  const included = trip.legs.map(({ rules }) => rules.bags * seatsFor(trip));
  return included.length === 0 ? 0 : Math.max(trip.bags, Math.min(...included));
}

/** Names one take-off, whoever is on it. */
export const departureKey = ({ flight }: Leg, { origin }: Segment): string => `${flight}_${origin}`;

/** A segment with the flight that it is part of. `place` is that flight's in the trip, then its own in the flight. */
export type TakeOff = Segment & { leg: Leg; key: string; place: [number, number] };

export const takeOffsOf = (legs: Leg[]): TakeOff[] =>
  legs.flatMap((leg, flight) =>
    leg.itinerary.segments.map((segment, at) => ({
      ...segment,
      leg,
      key: departureKey(leg, segment),
      place: [flight, at],
    })),
  );

export function describeParty({ adults, children, infants }: Party): string {
  return [
    counted(adults, 'adult'),
    ...(children > 0 ? [counted(children, 'child', 'children')] : []),
    ...(infants > 0 ? [counted(infants, 'infant')] : []),
  ].join(', ');
}

export const cabinName = (cabin: Cabin): string => cabin.replace('_', ' ');

/** It goes into the ledger, so it names nobody. */
export function describeTrip(stored: StoredTrip): string {
  const trip = wholeTrip(stored);
  const flights = trip.legs.map(({ itinerary, cabin, fare }) => {
    const kind = [...(cabin === 'economy' ? [] : [cabinName(cabin)]), ...(fare === 'basic' ? [] : [`${fare} fare`])];
    const date = endsOf(itinerary).departs_at.slice(0, 10);
    return `${routeOf(itinerary)} on ${date}${kind.length > 0 ? ` (${kind.join(', ')})` : ''}`;
  });
  const listed = flights.join(' and ') || `${trip.route} on ${trip.departure_date}`;
  const bags = bagsOf(trip) > 0 ? `, with ${counted(bagsOf(trip), 'checked bag')}` : '';
  return `${flights.length > 1 ? 'Flights' : 'Flight'} ${listed} for ${describeParty(trip)}${bags}`;
}
