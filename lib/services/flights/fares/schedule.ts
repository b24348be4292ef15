import type { SeededRandom } from '@/lib/base/random';
import type { Airport } from '@/lib/services/flights/airports';
import { type Itinerary, MINUTE_MS } from '@/lib/travel/itinerary';
import { localTime } from './local-time';
import { distanceKm, legsOf } from './routes';

// Invented for this project. A digit-led designator keeps them from passing for a well-known airline.
export const CARRIERS = [
  { name: 'Petrel Airways', designator: '0P' },
  { name: 'Larkwing', designator: '0L' },
  { name: 'Godwit Air', designator: '0G' },
  { name: 'Northern Tern', designator: '0T' },
  { name: 'Shearwater Lines', designator: '0S' },
];

const CRUISE_KM_PER_MINUTE = 13.6;
const TAXI_MINUTES = 40;

/** How many minutes a journey waits at an airport where it landed at this time. */
export type Layover = (airport: Airport, landedAt: number) => number;

export const toFiveMinutes = (minutes: number): number => Math.ceil(minutes / 5) * 5;

/** Times a journey along a route. One that would take under `leastMinutes` spends the rest in the air on its last leg. */
export function schedule(
  route: Airport[],
  departsAt: number,
  layover: Layover,
  random: SeededRandom,
  leastMinutes = 0,
): Itinerary {
  const carrier = random.pick(CARRIERS);
  let clock = departsAt;
  const segments = legsOf(route).map(([from, to], index, legs) => {
    const start = index === 0 ? clock : clock + layover(from, clock) * MINUTE_MS;
    clock = start + toFiveMinutes(TAXI_MINUTES + distanceKm(from, to) / CRUISE_KM_PER_MINUTE) * MINUTE_MS;
    if (index === legs.length - 1) clock = Math.max(clock, departsAt + leastMinutes * MINUTE_MS);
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
