import { DAY_MS, isoDate } from '@/lib/base/clock';
import { type SeededRandom, seededRandom } from '@/lib/base/random';
import { MINUTE_MS } from '@/lib/travel/itinerary';
import { instantAt } from './local-time';
import { CURRENCY } from './pricing';
import type { Fare, FareProvider, FareQuery } from './provider';
import { distanceKm, plausibleRoutes } from './routes';
import { schedule, toFiveMinutes } from './schedule';

const LAST_MINUTE_OF_DAY = 23 * 60 + 55;

/** Between 06:00 and 21:00 local time, or as soon as possible on a day that is under way. */
function departure({ origin, date, now }: FareQuery, random: SeededRandom): number | undefined {
  const at = (minute: number): number => instantAt(origin.zone, date, minute);
  const scheduled = at(toFiveMinutes(random.between(6 * 60, 21 * 60)));
  const soonest = toFiveMinutes(now.getTime() / MINUTE_MS + 1) * MINUTE_MS;
  if (scheduled >= soonest) return scheduled;
  const last = at(LAST_MINUTE_OF_DAY);
  return soonest > last ? undefined : Math.min(last, soonest + 60 * MINUTE_MS);
}

/** Before stops are discounted. It rises with distance, and steeply in the last three weeks. */
function marketPriceMinor({ origin, destination, date, now }: FareQuery, random: SeededRandom): number {
  const daysAhead = (Date.parse(date) - Date.parse(isoDate(now))) / DAY_MS;
  const urgency = 1 + 0.7 * Math.exp(-daysAhead / 12);
  return (4500 + 36 * distanceKm(origin, destination) ** 0.8) * urgency * random.between(0.92, 1.08);
}

export const fixtureFares: FareProvider = {
  name: 'fixture',
  currency: CURRENCY,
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
        {
          itinerary: schedule(route, departsAt, () => layover, random),
          priceMinor: Math.round((market * share) / 10) * 10,
        },
      ];
    });
  },
};
