import { DAY_MS, isoDate } from '@/lib/base/clock';
import { type SeededRandom, seededRandom } from '@/lib/base/random';
import type { Airport } from '@/lib/services/flights/airports';
import { instantAt, localTime } from './local-time';
import type { Fare, FareProvider, FareQuery, Itinerary } from './provider';
import { distanceKm, legsOf, plausibleRoutes } from './routes';

// Invented for this project. A digit-led designator keeps them from passing for a well-known airline.
const CARRIERS = [
  { name: 'Petrel Airways', designator: '0P' },
  { name: 'Larkwing', designator: '0L' },
  { name: 'Godwit Air', designator: '0G' },
  { name: 'Northern Tern', designator: '0T' },
  { name: 'Shearwater Lines', designator: '0S' },
];

const MINUTE_MS = 60_000;
const CRUISE_KM_PER_MINUTE = 13.6;
const TAXI_MINUTES = 40;
const LAST_MINUTE_OF_DAY = 23 * 60 + 55;

const toFiveMinutes = (minutes: number): number => Math.ceil(minutes / 5) * 5;

/** Between 06:00 and 21:00 local time, or as soon as possible on a day that is under way. */
function departure({ origin, date, now }: FareQuery, random: SeededRandom): number | undefined {
  const at = (minute: number): number => instantAt(origin.zone, date, minute);
  const scheduled = at(toFiveMinutes(random.between(6 * 60, 21 * 60)));
  const soonest = toFiveMinutes(now.getTime() / MINUTE_MS + 1) * MINUTE_MS;
  if (scheduled >= soonest) return scheduled;
  const last = at(LAST_MINUTE_OF_DAY);
  return soonest > last ? undefined : Math.min(last, soonest + 60 * MINUTE_MS);
}

function schedule(route: Airport[], departsAt: number, layoverMinutes: number, random: SeededRandom): Itinerary {
  const carrier = random.pick(CARRIERS);
  let clock = departsAt;
  const segments = legsOf(route).map(([from, to], index) => {
    const start = index === 0 ? clock : clock + layoverMinutes * MINUTE_MS;
    clock = start + toFiveMinutes(TAXI_MINUTES + distanceKm(from, to) / CRUISE_KM_PER_MINUTE) * MINUTE_MS;
    return {
      carrier: carrier.name,
      flight_number: `${carrier.designator}${random.integer(100, 2999)}`,
      origin: from.code,
      destination: to.code,
      departs_at: localTime(from.zone, start),
      arrives_at: localTime(to.zone, clock),
    };
  });
  return { duration_minutes: (clock - departsAt) / MINUTE_MS, segments };
}

/** Before stops are discounted. It rises with distance, and steeply in the last three weeks. */
function marketPriceMinor({ origin, destination, date, now }: FareQuery, random: SeededRandom): number {
  const daysAhead = (Date.parse(date) - Date.parse(isoDate(now))) / DAY_MS;
  const urgency = 1 + 0.7 * Math.exp(-daysAhead / 12);
  return (4500 + 36 * distanceKm(origin, destination) ** 0.8) * urgency * random.between(0.92, 1.08);
}

export const fixtureFares: FareProvider = {
  name: 'fixture',
  currency: 'EUR',
  async search(query) {
    const { origin, destination, date, seed } = query;
    const random = seededRandom(seed, origin.code, destination.code, date);
    const market = marketPriceMinor(query, random);

    return plausibleRoutes(origin, destination).flatMap((route, rank): Fare[] => {
      const stops = route.length - 2;
      // The first route is the convenient one. The others wait longer at the hub, and sell for less.
      const layover = toFiveMinutes(rank === 0 ? random.between(60, 110) : random.between(115, 280));
      const share = (rank === 0 ? random.between(1, 1.15) : random.between(0.7, 0.86)) * 0.94 ** stops;
      const departsAt = departure(query, random);
      if (departsAt === undefined) return [];
      return [
        { itinerary: schedule(route, departsAt, layover, random), priceMinor: Math.round((market * share) / 10) * 10 },
      ];
    });
  },
};
