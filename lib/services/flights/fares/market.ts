import { LRUCache } from 'lru-cache';
import { addDays, isoDate } from '@/lib/base/clock';
import { type SeededRandom, seededRandom } from '@/lib/base/random';
import { departureOf, MINUTE_MS, stopsOf } from '@/lib/travel/itinerary';
import type { Cabin } from '@/lib/travel/trip';
import { instantAt, localTime } from './local-time';
import type { Fare, FareProvider, FareQuery } from './provider';
import { plausibleRoutes } from './routes';
import { type Layover, schedule, toFiveMinutes } from './schedule';

/** A flight in a day's market. Its prices are for one adult in economy. */
export interface Flight extends Fare {
  /** Such as mad_lhr_20270301_07. */
  key: string;
  /** What the standard fare adds to the basic one. */
  standardMinor: number;
  bagFeeMinor: number;
  changeFeeMinor: number;
  /** Seats on sale. Null where the airline adds more as they sell. */
  capacity: Record<Cabin, number | null>;
}

/** By the size of the smaller airport. */
const OTHER_FLIGHTS = [5, 6, 12, 24];
const DAYS_REMEMBERED = 500;
const TIGHT_MINUTES = 30;

const toTenCents = (minor: number): number => Math.round(minor / 10) * 10;
const toEuros = (minor: number): number => Math.round(minor / 100) * 100;

/** Until the first 07:00 at the airport that is at least six hours away. */
const overnight: Layover = ({ zone }, landed) => {
  const rested = landed + 6 * 60 * MINUTE_MS;
  const day = localTime(zone, rested).slice(0, 10);
  const morning = instantAt(zone, day, 7 * 60);
  return ((morning >= rested ? morning : instantAt(zone, addDays(day, 1), 7 * 60)) - landed) / MINUTE_MS;
};

interface Pattern {
  /** The local minute of departure, from and to. */
  leaves: [number, number];
  connects?: boolean;
  layover?: Layover;
  /** Priced just above the cheapest. */
  isBargain?: boolean;
  seats?: number;
  bags?: 'dear' | 'cheap';
}

/** What every day's market has, before its ordinary flights. */
const PATTERNS: Pattern[] = [
  { leaves: [5 * 60, 5 * 60 + 45], connects: false },
  { leaves: [8 * 60, 17 * 60], connects: true, layover: () => TIGHT_MINUTES, isBargain: true, bags: 'dear' },
  { leaves: [20 * 60, 21 * 60 + 30], connects: true, layover: overnight, isBargain: true, bags: 'dear' },
  { leaves: [23 * 60 + 20, 23 * 60 + 50], connects: false, bags: 'dear' },
  { leaves: [7 * 60, 16 * 60], connects: true, isBargain: true, bags: 'cheap' },
  { leaves: [9 * 60, 20 * 60], seats: 1 },
];
const ORDINARY: Pattern = { leaves: [6 * 60, 22 * 60] };

function withTerms(
  key: string,
  fare: Fare,
  economy: number | null,
  bags: Pattern['bags'],
  random: SeededRandom,
): Flight {
  const isDear = (bags ?? random.pick(['dear', 'cheap'])) === 'dear';
  const usual = 2000 + 0.12 * fare.priceMinor;
  return {
    itinerary: fare.itinerary,
    priceMinor: fare.priceMinor,
    key,
    standardMinor: toTenCents(usual * (isDear ? random.between(1.5, 1.8) : random.between(0.9, 1.1))),
    bagFeeMinor: toEuros(usual * (isDear ? random.between(1.9, 2.2) : random.between(0.6, 0.8))),
    changeFeeMinor: random.pick([5000, 6000, 7000]),
    capacity: {
      economy,
      premium_economy: random.integer(4, 20),
      business: random.integer(2, 16),
      first: random.integer(1, 8),
    },
  };
}

function otherFare(query: FareQuery, leaders: Fare[], pattern: Pattern, random: SeededRandom): Fare {
  const { origin, destination, date } = query;
  const routes = plausibleRoutes(origin, destination);
  const connects = pattern.connects ?? random.between(0, 1) < 0.55;
  const suitable = routes.filter((route) => route.length > 2 === connects);
  const route = random.pick(suitable.length > 0 ? suitable : routes);
  const departsAt = instantAt(origin.zone, date, toFiveMinutes(random.between(...pattern.leaves)));
  const usualWait = toFiveMinutes(random.between(70, 240));
  const shortest = Math.min(...leaders.map(({ itinerary }) => itinerary.duration_minutes));
  const atLeast = shortest + toFiveMinutes(random.between(1, 30));
  const itinerary = schedule(route, departsAt, pattern.layover ?? (() => usualWait), random, atLeast);

  const lowest = Math.min(...leaders.map(({ priceMinor }) => priceMinor));
  const alike = leaders.find((leader) => stopsOf(leader.itinerary) === stopsOf(itinerary))?.priceMinor ?? lowest;
  const floor = lowest * random.between(1.02, 1.1);
  const price = pattern.isBargain ? floor : Math.max(floor, alike * random.between(0.92, 1.6));
  return { itinerary, priceMinor: toTenCents(price) };
}

function buildMarket(query: FareQuery, leaders: Fare[], others: number): Flight[] {
  if (leaders.length === 0) return [];
  const { origin, destination, date, seed } = query;
  const day = `${origin.code}_${destination.code}_${date.replaceAll('-', '')}`.toLowerCase();
  const lowest = Math.min(...leaders.map(({ priceMinor }) => priceMinor));
  // Numbered from a random place, so that an id says nothing about which flights are best.
  const firstNumber = seededRandom(seed, day).integer(0, 89);
  const flights = Array.from({ length: leaders.length + others }, (_, at) => {
    const key = `${day}_${10 + ((firstNumber + 37 * at) % 90)}`;
    const [random, leader] = [seededRandom(seed, key), leaders[at]];
    if (leader) return withTerms(key, leader, null, leader.priceMinor === lowest ? 'dear' : undefined, random);
    const pattern = PATTERNS[at - leaders.length] ?? ORDINARY;
    const seats = pattern.seats ?? (pattern.isBargain ? random.integer(9, 30) : random.integer(2, 60));
    return withTerms(key, otherFare(query, leaders, pattern, random), seats, pattern.bags, random);
  });
  return flights.sort((a, b) => departureOf(a.itinerary) - departureOf(b.itinerary));
}

const days = new LRUCache<string, Flight[]>({ max: DAYS_REMEMBERED });

/**
 * The flights that have yet to leave on one day, by time of departure. The provider's fares lead it: every other flight is
 * dearer than their cheapest and slower than their fastest.
 */
export async function marketOn(provider: FareProvider, query: FareQuery): Promise<Flight[]> {
  const { origin, destination, date, seed, now } = query;
  const today = isoDate(now);
  const others = OTHER_FLIGHTS[Math.min(origin.size, destination.size)] ?? 0;
  // A day that is under way somewhere changes by the minute.
  if (date <= addDays(today, 1)) {
    const flights = buildMarket(query, await provider.search(query), others);
    return flights.filter(({ itinerary }) => departureOf(itinerary) > now.getTime());
  }
  const key = [provider.name, origin.code, destination.code, date, today, seed].join();
  const flights = days.get(key) ?? buildMarket(query, await provider.search(query), others);
  days.set(key, flights);
  return flights;
}

/** Only the flights that lead the day's market, which take a tenth of the work to make. */
export const leadersOn = async (provider: FareProvider, query: FareQuery): Promise<Flight[]> =>
  buildMarket(query, await provider.search(query), 0);
