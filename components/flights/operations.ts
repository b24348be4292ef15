import { useOwned } from '@/components/api/queries';
import { type Reading, useReading } from '@/components/api/use-reading';
import { flightIn } from '@/components/orders/goods';
import { useDateIn } from '@/components/sandbox/clock';
import type { Address } from '@/components/ui/use-address';
import type { FlightOption, InputOf, Itinerary, OrderView, OutputOf } from '@/lib/runtime/page-types';

export type Trip = Omit<InputOf<'search_flights'>, 'max_stops'>;
export type Cabin = NonNullable<Trip['cabin']>;
export type ListedFlight = OutputOf<'list_flights'>['flights'][number];
export type FareName = ListedFlight['fares'][number]['fare'];
export type FlightLeg = OutputOf<'quote_flights'>['flights'][number];
/** What a search's option and a quote of chosen flights have in common. */
export type FlightQuote = Omit<FlightOption, 'basis'>;
export type Way = 'out' | 'back';

export const CABIN_TITLES: Record<Cabin, string> = {
  economy: 'Economy',
  premium_economy: 'Premium economy',
  business: 'Business',
  first: 'First',
};
/** No day has more flights than one page of this size. */
export const WHOLE_DAY = 50;

export const seatsIn = ({ adults = 1, children = 0 }: Pick<Trip, 'adults' | 'children'>): number => adults + children;

/** One direction of a trip. */
export function wayOf({ return_date, ...trip }: Trip, way: Way): Trip {
  if (way === 'out' || !return_date) return trip;
  return { ...trip, origin: trip.destination, destination: trip.origin, departure_date: return_date };
}

/** The flight and the fare that the address holds for one direction. The seller judges them. */
export function choiceFor(address: Address, way: Way): { id: string; fare: FareName } | undefined {
  const [id, fare = 'basic'] = address.get(way)?.split('.') ?? [];
  return id ? { id, fare: fare as FareName } : undefined;
}

export function useDayOfFlights(day: Trip | undefined): Reading<OutputOf<'list_flights'>> {
  return useReading('flights', 'list_flights', day && { ...day, limit: WHOLE_DAY }, { live: true });
}

/** A route that always has both a cheaper and a faster option. */
export function useSampleTrip(): Trip {
  return { origin: 'MAD', destination: 'LHR', departure_date: useDateIn(60) };
}

const nameOf = (itineraries: (Itinerary | undefined)[]): string =>
  itineraries
    .flatMap((one) => one?.segments ?? [])
    .map((leg) => `${leg.flight_number} ${leg.origin} ${leg.departs_at}`)
    .join();

/** Two quotes for the same flights differ in their ids, and in nothing here. */
export const flightsOf = ({ itinerary, return_itinerary }: FlightQuote): string =>
  nameOf([itinerary, return_itinerary]);

export const flightsIn = (order: OrderView): string =>
  nameOf(flightIn(order)?.legs?.map(({ itinerary }) => itinerary) ?? []);

/**
 * Finds the standing orders that share a flight with a quote, whatever their fare, bags or party. It goes by the flights,
 * since another tab or agent has other quotes.
 */
export function useOrdersOf(trip: Trip): { isLoading: boolean; ordersFor(quote: FlightQuote): OrderView[] } {
  const out = useOwned('GET /orders', { mentions: trip.departure_date });
  const back = useOwned('GET /orders', { mentions: trip.return_date ?? trip.departure_date });
  const orders = new Map([out, back].flatMap(({ data }) => data?.orders ?? []).map((order) => [order.id, order]));
  const standing = [...orders.values()].filter(({ state, cleared }) => state !== 'cancelled' && !cleared);
  return {
    ordersFor: (quote) =>
      standing.filter((order) =>
        flightsOf(quote)
          .split(',')
          .some((flight) => flightsIn(order).includes(flight)),
      ),
    isLoading: out.isLoading || back.isLoading,
  };
}
