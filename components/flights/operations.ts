import { useOwned } from '@/components/api/queries';
import { type KeptSearch, useKeptSearch } from '@/components/api/use-kept-search';
import { type Credential, type Operation, useOperation } from '@/components/api/use-operation';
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

export function useFlightSearch(trip: Trip | undefined, credential?: Credential): KeptSearch<'search_flights'> {
  return useKeptSearch('flights', 'search_flights', trip, credential);
}

export function useFlightCheckout(): Operation<'create_checkout'> {
  return useOperation('flights', 'create_checkout');
}

/** The hash makes sure that what is bought is what was shown. */
export function orderFor({ id, quote_hash }: FlightQuote): { quote_id: string; quote_hash: string } {
  return { quote_id: id, quote_hash };
}

const nameOf = (itineraries: (Itinerary | undefined)[]): string =>
  itineraries
    .flatMap((one) => one?.segments ?? [])
    .map((leg) => `${leg.flight_number} ${leg.origin} ${leg.departs_at}`)
    .join();

/** Two quotes for the same flights differ in their ids, and in nothing here. */
export const flightsOf = ({ itinerary, return_itinerary }: FlightQuote): string =>
  nameOf([itinerary, return_itinerary]);

/** Finds the standing orders for what a quote offers. It goes by the flights, since another tab or agent has other quotes. */
export function useOrdersOf(trip: Trip): {
  isLoading: boolean;
  ordersFor(quote: FlightQuote, fares?: FareName[], bags?: number): OrderView[];
} {
  const { data, isLoading } = useOwned('GET /orders', { mentions: trip.departure_date });
  const ordersFor = (quote: FlightQuote, fares: FareName[] = [], bags = 0): OrderView[] =>
    data?.orders.filter((order) => {
      const { legs = [], ...goods } = flightIn(order) ?? {};
      const sold: Partial<Trip & { bags: number }> = goods;
      return (
        order.state !== 'cancelled' &&
        nameOf(legs.map(({ itinerary }) => itinerary)) === flightsOf(quote) &&
        legs.every(({ fare, cabin }, at) => fare === (fares[at] ?? 'basic') && cabin === (trip.cabin ?? 'economy')) &&
        [sold.adults, sold.children, sold.infants, sold.bags].join() ===
          [trip.adults ?? 1, trip.children ?? 0, trip.infants ?? 0, bags].join()
      );
    }) ?? [];
  return { ordersFor, isLoading };
}
