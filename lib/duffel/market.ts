import { addSeconds, DAY_MS } from '@/lib/base/clock';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { World } from '@/lib/payments/orders/desk';
import { QUOTE_SECONDS } from '@/lib/payments/quotes';
import { CITY_CODES } from '@/lib/services/flights/city-codes';
import { fareFor } from '@/lib/services/flights/fares/pricing';
import { bestChain, byTime, type Cost, canFollow } from '@/lib/services/flights/ranking';
import { readDay } from '@/lib/services/flights/request';
import { legOf, type Shelf, type Stocked, shelfOf } from '@/lib/services/flights/shelf';
import { departureOf, endsOf, stopsOf } from '@/lib/travel/itinerary';
import { FARES, type FareName, type Leg, type Party, priceOfLeg, seatsFor } from '@/lib/travel/trip';
import type { Kept, Search, Slice, Traveller } from './records';

export const MAX_OFFERS = 500;
const MAX_PAIRED = 30;
const HOLD_MS = 2 * DAY_MS;

export const airportsAt = (code: string): readonly string[] =>
  (Object.hasOwn(CITY_CODES, code) && CITY_CODES[code]?.airports) || [code];

export function partyOf(passengers: Pick<Traveller, 'type'>[]): Party {
  const count = (wanted: string): number => passengers.filter(({ type }) => type === wanted).length;
  return { adults: count('adult'), children: count('child'), infants: count('infant') };
}

type Travelling = Pick<Shelf, 'party' | 'cabin'> & { maxStops?: number };

const isWithin = (hours: Slice['departure_time'], local: string): boolean =>
  (hours?.from ?? '00:00') <= local.slice(11, 16) && local.slice(11, 16) <= (hours?.to ?? '24:00');

/** The flights that fit a slice and have room for the party, between any airports of its places. */
async function shelfFor(world: World, slice: Slice, { party, cabin, maxStops = Infinity }: Travelling): Promise<Shelf> {
  const days = airportsAt(slice.origin).flatMap((origin) =>
    airportsAt(slice.destination).map((destination) =>
      readDay({ ...slice, ...party, origin, destination, cabin }, world.now),
    ),
  );
  const shelves = await Promise.all(days.map((day) => shelfOf(world, day)));
  const flights = shelves
    .flatMap((shelf) => shelf.flights)
    .filter(({ itinerary, seatsLeft }) => {
      const { departs_at, arrives_at } = endsOf(itinerary);
      const isInTime = isWithin(slice.departure_time, departs_at) && isWithin(slice.arrival_time, arrives_at);
      return isInTime && seatsLeft >= seatsFor(party) && stopsOf(itinerary) <= maxStops;
    });
  return { ...(shelves[0] as Shelf), flights };
}

const priceAt =
  (fare: FareName): Cost =>
  (flight, { party, cabin }) =>
    fareFor(flight, fare, { party, cabin, markup: 1 });

const picksOf = (shelves: Shelf[], flights: Stocked[]): number[] =>
  flights.map((one, at) => shelves[at]?.flights.indexOf(one) ?? -1);

const quickestAt =
  (fare: FareName): Cost =>
  (flight, shelf) =>
    byTime(flight, shelf) * 2 ** 24 + priceAt(fare)(flight, shelf);

const bestFirst = (shelf: Shelf, cost: Cost): Stocked[] =>
  shelf.flights.toSorted((a, b) => cost(a, shelf) - cost(b, shelf));

/** Between cities a day has hundreds of flights, and the work of pairing them grows with the square of that. */
export function shortlisted(shelf: Shelf): Shelf {
  const quickest = bestFirst(shelf, quickestAt('basic')).slice(0, MAX_PAIRED / 3);
  const kept = new Set([...quickest, ...bestFirst(shelf, priceAt('basic'))]);
  return { ...shelf, flights: [...kept].slice(0, MAX_PAIRED) };
}

/** A shelf for each slice. */
export async function shelvesFor(world: World, slices: Slice[], travelling: Travelling): Promise<Shelf[]> {
  const shelves = await Promise.all(slices.map((slice) => shelfFor(world, slice, travelling)));
  return shelves.length > 1 ? shelves.map(shortlisted) : shelves;
}

/** This flight, with the best that connects on each shelf before it and after it. */
function tripWith(flight: Stocked, at: number, ranked: Stocked[][]): Stocked[] | undefined {
  const trip = [flight];
  for (const later of ranked.slice(at + 1))
    trip.push(...later.filter(({ itinerary }) => canFollow((trip.at(-1) ?? flight).itinerary, itinerary)).slice(0, 1));
  for (const earlier of ranked.slice(0, at).reverse())
    trip.unshift(...earlier.filter(({ itinerary }) => canFollow(itinerary, (trip[0] ?? flight).itinerary)).slice(0, 1));
  return trip.length === ranked.length ? trip : undefined;
}

/** The cheapest and the quickest trip, and each flight in its cheapest and its quickest company. All pairings would be thousands. */
function tripsAmong(shelves: Shelf[], fare: FareName): number[][] {
  const trips = [priceAt(fare), quickestAt(fare)].flatMap((cost) => {
    const ranked = shelves.map((shelf) => bestFirst(shelf, cost));
    const each = ranked.flatMap((flights, at) => flights.map((flight) => tripWith(flight, at, ranked)));
    return [bestChain(shelves, cost)?.flights, ...each].filter((flights) => flights !== undefined);
  });
  const picked = trips.map((flights) => picksOf(shelves, flights));
  return [...new Map(picked.map((picks) => [picks.join(), picks])).values()];
}

/** Those trips at each fare, and the cheapest trip for each mix of fares. */
export function offersAmong(shelves: Shelf[]): Search['offers'] {
  const mixes = shelves.reduce<FareName[][]>(
    (some) => some.flatMap((mix) => FARES.map((fare) => [...mix, fare])),
    [[]],
  );
  return mixes.flatMap((fares) => {
    const [first = 'basic'] = fares;
    if (fares.every((fare) => fare === first)) return tripsAmong(shelves, first).map((picks) => ({ fares, picks }));
    const chain = bestChain(shelves, (flight, shelf) => priceAt(fares[shelves.indexOf(shelf)] ?? first)(flight, shelf));
    return chain ? { fares, picks: picksOf(shelves, chain.flights) } : [];
  });
}

export const legsOf = (
  { shelves, markup }: Pick<Search, 'shelves' | 'markup'>,
  { fares, picks }: Search['offers'][number],
): Leg[] =>
  shelves.flatMap((shelf, at) => {
    const flight = shelf.flights[picks[at] ?? -1];
    return flight ? legOf(shelf, flight, fares[at] ?? 'basic', 0, markup) : [];
  });

export const priceOf = (legs: Leg[]): number => legs.reduce((sum, leg) => sum + priceOfLeg(leg), 0);

export const bagFeeOf = (legs: Leg[]): number => legs.reduce((sum, { rules }) => sum + rules.bag_fee_minor, 0);

/** One of a search's offers, at the price that it was listed at. */
export function offered(search: Kept<'orq'>, place: number, id: string): Leg[] {
  const offer = search.offers[place];
  if (offer) return legsOf(search, offer);
  throw new Refusal('not_found', `There is no offer ${quoted(id)}.`);
}

export const expiryOf = ({ at }: { at: string }): Date => addSeconds(new Date(at), QUOTE_SECONDS);

/** Until when an offer can be held unpaid. Nothing for a flight so soon that it must be paid for at once. */
export function payByOf({ at }: Search, [first]: Leg[]): Date | undefined {
  const payBy = Date.parse(at) + HOLD_MS;
  return first && departureOf(first.itinerary) > payBy + DAY_MS ? new Date(payBy) : undefined;
}
