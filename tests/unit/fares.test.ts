import fc from 'fast-check';
import { expect, test } from 'vitest';
import { airportRows } from '@/lib/generated/airports';
import { airportsCoded } from '@/lib/services/flights/airports';
import { CITY_CODES } from '@/lib/services/flights/city-codes';
import { fixtureFares } from '@/lib/services/flights/fares/fixture';
import { marketOn } from '@/lib/services/flights/fares/market';
import { distanceKm } from '@/lib/services/flights/fares/routes';
import { holds } from '../support/property';

const AIRPORTS = airportsCoded(JSON.parse(airportRows).map(([code]) => code));
const now = new Date('2027-01-04T09:00:00Z');
const dates = fc
  .integer({ min: 2, max: 365 })
  .map((days) => new Date(now.getTime() + days * 86_400_000).toISOString().slice(0, 10));
const airports = fc.noBias(fc.nat(AIRPORTS.length - 1)).map((index) => AIRPORTS[index]);

function faresBetween(from, to, date = '2027-03-01', seed = '1') {
  const [origin, destination] = airportsCoded([from, to]);
  return fixtureFares.search({ origin, destination, date, now, seed });
}

test('every airport has a real time zone and place, and every city code real airports', () => {
  expect(AIRPORTS.length).toBeGreaterThan(8000);
  for (const timeZone of new Set(AIRPORTS.map(({ zone }) => zone)))
    expect(() => new Intl.DateTimeFormat('en', { timeZone })).not.toThrow();
  expect(
    AIRPORTS.filter(({ latitude, longitude }) => !(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)),
  ).toEqual([]);
  for (const city of Object.values(CITY_CODES))
    expect(airportsCoded(city.airports).map(({ code }) => code)).toEqual(city.airports);
});

test('any two airports are joined by itineraries that add up, the same each time', () =>
  holds(
    fc.asyncProperty(airports, airports, dates, fc.string(), async (origin, destination, date, seed) => {
      fc.pre(origin !== destination);
      const fares = await faresBetween(origin.code, destination.code, date, seed);
      expect(fares).not.toEqual([]);
      expect(await faresBetween(origin.code, destination.code, date, seed)).toEqual(fares);

      for (const { priceMinor, itinerary } of fares) {
        const { segments, duration_minutes } = itinerary;
        const stops = [origin.code, ...segments.map((segment) => segment.destination)];
        expect([...segments.map((segment) => segment.origin), destination.code]).toEqual([...new Set(stops)]);
        expect(segments[0].departs_at).toMatch(new RegExp(`^${date}T[\\d:]{8}[+-]\\d\\d:\\d\\d$`));

        const minutes = segments
          .flatMap((segment) => [segment.departs_at, segment.arrives_at])
          .map((time) => Date.parse(time) / 60_000);
        expect(minutes.every((minute, index) => index === 0 || minute - minutes[index - 1] >= 30)).toBe(true);
        expect(minutes.at(-1) - minutes[0]).toBe(duration_minutes);
        expect(distanceKm(origin, destination) / (duration_minutes / 60)).toBeLessThan(900);
        expect(Number.isInteger(priceMinor) && priceMinor > 0).toBe(true);
      }
    }),
  ));

test('from MAD to LHR the fastest flight is never the cheapest', () =>
  holds(
    fc.asyncProperty(dates, fc.string(), async (date, seed) => {
      const [fastest, ...slower] = (await faresBetween('MAD', 'LHR', date, seed)).toSorted(
        (a, b) => a.itinerary.duration_minutes - b.itinerary.duration_minutes,
      );
      expect(Math.min(...slower.map(({ priceMinor }) => priceMinor))).toBeLessThan(fastest.priceMinor);
    }),
  ));

test('long routes connect and cost more, and so does leaving tomorrow', async () => {
  const [[near], [far], [soon]] = await Promise.all([
    faresBetween('MAD', 'LHR'),
    faresBetween('MAD', 'SYD'),
    faresBetween('MAD', 'LHR', '2027-01-05'),
  ]);
  expect(far.itinerary.segments.length).toBeGreaterThan(1);
  expect(far.priceMinor).toBeGreaterThan(2 * near.priceMinor);
  expect(soon.priceMinor).toBeGreaterThan(near.priceMinor);
});

test("every other flight in a day's market is dearer than the cheapest fare and slower than the fastest", () =>
  holds(
    fc.asyncProperty(airports, airports, dates, fc.string(), async (origin, destination, date, seed) => {
      fc.pre(origin !== destination);
      const leaders = await faresBetween(origin.code, destination.code, date, seed);
      const market = await marketOn(fixtureFares, { origin, destination, date, now, seed });
      const others = market.filter(({ capacity }) => capacity.economy !== null);
      expect([new Set(market.map(({ key }) => key)).size, others.length > 4]).toEqual([
        leaders.length + others.length,
        true,
      ]);
      for (const measure of [(fare) => fare.priceMinor, (fare) => fare.itinerary.duration_minutes])
        expect(Math.min(...others.map(measure))).toBeGreaterThan(Math.min(...leaders.map(measure)));
    }),
  ));
