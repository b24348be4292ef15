import type { Airport } from '@/lib/services/flights/airports';
import type { Itinerary } from '@/lib/travel/itinerary';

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
