import { type KeptSearch, useKeptSearch } from '@/components/api/use-kept-search';
import { type Credential, type Operation, useOperation } from '@/components/api/use-operation';
import { useDateIn } from '@/components/sandbox/clock';
import type { FlightOption, Itinerary } from '@/lib/runtime/page-types';

export type Trip = { origin: string; destination: string; departure_date: string; adults?: number };

/** A route that always has both a cheaper and a faster option. */
export function useSampleTrip(): Trip {
  return { origin: 'MAD', destination: 'LHR', departure_date: useDateIn(60) };
}

export function useFlightSearch(trip: Trip | undefined, credential?: Credential): KeptSearch<'search_flights'> {
  return useKeptSearch('flights', 'search_flights', trip, credential);
}

export function useFlightCheckout(): Operation<'create_checkout'> {
  return useOperation('flights', 'create_checkout');
}

/** The hash makes sure that what is bought is what was shown. */
export function orderFor({ id, quote_hash }: FlightOption): { quote_id: string; quote_hash: string } {
  return { quote_id: id, quote_hash };
}

/** Two quotes for one flight differ in their ids, and in nothing here. */
export function isSameFlight(one: Itinerary, other: Itinerary): boolean {
  const legsOf = ({ segments }: Itinerary): string =>
    segments.map((leg) => `${leg.flight_number} ${leg.origin} ${leg.destination} ${leg.departs_at}`).join();
  return legsOf(one) === legsOf(other);
}
