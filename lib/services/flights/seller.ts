import { z } from 'zod';
import type { Seller } from '@/lib/payments/seller';
import { type Itinerary, itinerarySchema } from './fares/provider';

export const FLIGHTS_AGENT = 'flights';
export const FLIGHT_MERCHANT = 'agentplayground-travel-seller';
export const BASES = ['cheapest', 'fastest', 'cheapest_and_fastest'] as const;

export interface FlightGoods {
  /** Every airport on the way, as in MAD–CDG–LHR. */
  route: string;
  departure_date: string;
  adults: number;
  /** Sales of format 1 kept neither of these. */
  basis?: (typeof BASES)[number];
  itinerary?: Itinerary;
}

const airport = z.string().regex(/^[A-Z]{3}$/);
const localTime = z.iso.time({ precision: -1 });

export const tripFacts = z.object({
  origin: airport,
  destination: airport,
  departure_date: z.iso.date(),
  adults: z.int(),
});

const flightFacts = tripFacts.extend({
  cheapest: z.boolean().describe('Whether no other flight that day cost less.'),
  fastest: z.boolean().describe('Whether no other flight that day took less time.'),
  stops: z.int(),
  departs: localTime.describe('The local time of departure, as HH:MM.').optional(),
  arrives: localTime.describe('The local time of arrival, as HH:MM.').optional(),
  arrival_date: z.iso.date().describe('The local date of arrival.').optional(),
  itinerary: itinerarySchema.optional(),
});

function factsOf({ route, departure_date, adults, basis, itinerary }: FlightGoods): z.output<typeof flightFacts> {
  const airports = route.split('–');
  const arrival = itinerary?.segments.at(-1)?.arrives_at;
  return {
    origin: route.slice(0, 3),
    destination: route.slice(-3),
    departure_date,
    adults,
    cheapest: basis?.includes('cheapest') ?? false,
    fastest: basis?.includes('fastest') ?? false,
    stops: airports.length - 2,
    departs: itinerary?.segments[0]?.departs_at.slice(11, 16),
    arrives: arrival?.slice(11, 16),
    arrival_date: arrival?.slice(0, 10),
    itinerary,
  };
}

export const describeFlight = ({ route, departure_date, adults }: FlightGoods): string =>
  `Flight ${route} on ${departure_date} for ${adults} ${adults === 1 ? 'adult' : 'adults'}`;

/** It has no stock to count, and gives no refunds. */
export const flightSeller: Seller<FlightGoods> = {
  merchantId: FLIGHT_MERCHANT,
  agentId: FLIGHTS_AGENT,
  name: 'Fareground Flights',
  goods: {
    name: 'flight',
    noun: 'a flight',
    facts: flightFacts,
    factsOf: ([flight]) => (flight ? factsOf(flight.goods) : {}),
    describe: describeFlight,
  },
};
