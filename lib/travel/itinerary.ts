import { DateTime } from 'luxon';
import { z } from 'zod';

export const MINUTE_MS = 60_000;

export const itinerarySchema = z.object({
  duration_minutes: z.int().describe('From the first departure to the last arrival.'),
  segments: z.array(
    z.object({
      carrier: z.string().describe('A fictional airline.'),
      flight_number: z.string(),
      origin: z.string(),
      destination: z.string(),
      departs_at: z.string().describe('Local time, with its UTC offset.'),
      arrives_at: z.string().describe('Local time, with its UTC offset.'),
    }),
  ),
});

export type Itinerary = z.output<typeof itinerarySchema>;
export type Segment = Itinerary['segments'][number];

/** Where and when the whole journey begins and ends. */
export function endsOf({ segments }: Itinerary): Pick<Segment, 'origin' | 'destination' | 'departs_at' | 'arrives_at'> {
  const [first, last] = [segments[0], segments.at(-1)];
  if (!first || !last) throw new Error('An itinerary has no segment');
  const { origin, departs_at } = first;
  return { origin, destination: last.destination, departs_at, arrives_at: last.arrives_at };
}

export const departureOf = (itinerary: Itinerary): number => Date.parse(endsOf(itinerary).departs_at);

export const stopsOf = ({ segments }: Itinerary): number => segments.length - 1;

/** Every airport on the way, as in MAD–CDG–LHR. */
export const routeOf = ({ segments }: Itinerary): string =>
  [segments[0]?.origin, ...segments.map((segment) => segment.destination)].join('–');

/** The minutes on the ground at each stop. */
export const connectionsOf = ({ segments }: Itinerary): number[] =>
  segments
    .slice(1)
    .map(({ departs_at }, at) => (Date.parse(departs_at) - Date.parse(segments[at]?.arrives_at ?? '')) / MINUTE_MS);

/** 2027-03-01T09:30:00+01:00 is "2027-03-01 09:30". */
export const wallTime = (local: string): string => local.slice(0, 16).replace('T', ' ');

/** The same journey, later by some minutes, or earlier. */
export function shifted({ duration_minutes, segments }: Itinerary, minutes: number): Itinerary {
  const shift = (local: string): string =>
    DateTime.fromISO(local, { setZone: true }).plus({ minutes }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");
  return {
    duration_minutes,
    segments: segments.map((segment) => ({
      ...segment,
      departs_at: shift(segment.departs_at),
      arrives_at: shift(segment.arrives_at),
    })),
  };
}
