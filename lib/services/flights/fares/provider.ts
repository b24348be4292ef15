import { z } from 'zod';
import type { Airport } from '@/lib/services/flights/airports';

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

export interface FareQuery {
  origin: Airport;
  destination: Airport;
  /** The local date at the origin. */
  date: string;
  now: Date;
  seed: string;
}

export interface Fare {
  itinerary: Itinerary;
  /** For one adult. */
  priceMinor: number;
}

export interface FareProvider {
  name: string;
  currency: string;
  /** Empty when nothing departs on that date any more. */
  search(query: FareQuery): Promise<Fare[]>;
}
