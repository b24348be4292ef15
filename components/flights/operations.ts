import { type Operation, useOperation } from '@/components/api/use-operation';
import { useDateIn } from '@/components/sandbox/clock';
import type { FlightOption } from '@/lib/runtime/page-types';

export type Trip = { origin: string; destination: string; departure_date: string; adults?: number };

/** A route that always has both a cheaper and a faster option. */
export function useSampleTrip(): Trip {
  return { origin: 'MAD', destination: 'LHR', departure_date: useDateIn(60) };
}

export function useFlightSearch(): Operation<'search_flights'> {
  return useOperation('flights', 'search_flights');
}

export function useFlightCheckout(): Operation<'create_checkout'> {
  return useOperation('flights', 'create_checkout');
}

/** The hash makes sure that what is bought is what was shown. */
export function orderFor({ id, quote_hash }: FlightOption): { quote_id: string; quote_hash: string } {
  return { quote_id: id, quote_hash };
}
