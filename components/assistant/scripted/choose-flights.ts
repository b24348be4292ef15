import type { Stage } from '@/components/assistant/agent';
import { type FareName, type ListedFlight, seatsIn, type Trip, WHOLE_DAY } from '@/components/flights/operations';
import { HOUR_MS } from '@/lib/base/clock';
import { callFor } from './steps';
import type { Wish } from './wish';

export interface Choice {
  flight: ListedFlight;
  fare: FareName;
  /** With its bags. */
  priceMinor: number;
}

interface Needs extends Pick<Wish, 'basis' | 'nonstop'> {
  bags: number;
  fare?: FareName | undefined;
  /** When the flight before it lands. */
  after?: string | undefined;
  /** A flight that will not do. */
  except?: string;
}

/** The cheapest or fastest flight of one day with room for the party, at the fare that costs least once the bags are counted. */
export async function chooseFlight(
  stage: Stage,
  day: Trip,
  { basis, nonstop, bags, fare: only, after, except }: Needs,
): Promise<Choice | undefined> {
  const { flights } = await callFor(stage, 'list_flights', {
    ...day,
    limit: WHOLE_DAY,
    ...(nonstop && { max_stops: 0 }),
  });
  const seats = seatsIn(day);
  const choices = flights
    .filter(({ id, seats_left }) => seats_left >= seats && id !== except)
    .filter(({ departs_at }) => after === undefined || Date.parse(departs_at) >= Date.parse(after) + HOUR_MS)
    .flatMap((flight) =>
      flight.fares
        .filter(({ fare }) => fare === (only ?? fare))
        .map(({ fare, total_minor, bags: included, bag_fee_minor }) => ({
          flight,
          fare,
          priceMinor: total_minor + Math.max(0, bags - included * seats) * bag_fee_minor,
        })),
    );
  const minutes = ({ flight }: Choice): number => (basis === 'fastest' ? flight.itinerary.duration_minutes : 0);
  return choices.sort((a, b) => minutes(a) - minutes(b) || a.priceMinor - b.priceMinor)[0];
}
