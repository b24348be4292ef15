import { z } from 'zod';
import { defineTopic } from '@/lib/kernel/effect-rules';
import { connectionsOf, endsOf, itinerarySchema, stopsOf } from '@/lib/travel/itinerary';
import { fullName, type Passenger } from '@/lib/travel/passengers';
import { bagsOf, CABINS, FARES, standingSchema, type Trip } from '@/lib/travel/trip';

const airport = z.string().regex(/^[A-Z]{3}$/);
const clockTime = (what: string) =>
  z.iso.time({ precision: -1 }).describe(`The local time of ${what}, as HH:MM.`).optional();
const localMoment = (what: string) =>
  z.string().describe(`The local date and time of ${what}, as YYYY-MM-DDTHH:MM.`).optional();

/** Stands for the shortest connection of a trip that has none, so that it meets any at_least. */
const NO_CONNECTION = 9999;

const searchFacts = z.object({
  origin: airport,
  destination: airport.describe('Of the first flight.'),
  departure_date: z.iso.date(),
  return_date: z.iso.date().nullable().describe("The date of the trip's last flight, or null when it has only one."),
  adults: z.int(),
  children: z.int(),
  infants: z.int(),
  cabin: z.enum([...CABINS, 'mixed']),
});

export const LISTING = defineTopic({
  name: 'fares',
  verb: ['search for', 'searched for'],
  noun: 'flights',
  facts: searchFacts,
  describe: ({ origin, destination, departure_date }) =>
    `flights from ${origin} to ${destination} on ${departure_date}`,
});

/** The same topic, for a look that is answered with quotes. */
export const QUOTING = defineTopic({ ...LISTING, subject: 'quote' });

export const flightFacts = searchFacts.extend({
  route: z.string().describe('Every airport of the first flight, as in MAD–CDG–LHR.'),
  flights: z.int().describe('How many, not counting connections.'),
  flight_ids: z.array(z.string()).describe('As list_flights gives them.'),
  round_trip: z.boolean().describe('Whether it is two flights, there and back.'),
  fare: z.enum([...FARES, 'mixed']),
  bags: z.int().describe('Checked bags in all, included or added.'),
  ...standingSchema.shape,
  stops: z.int().describe('The most on any one flight.'),
  shortest_connection_minutes: z.int().describe(`${NO_CONNECTION} when there is none.`),
  longest_connection_minutes: z.int().describe('0 when there is none.'),
  departs: clockTime('departure'),
  arrives: clockTime('arrival'),
  arrival_date: z.iso.date().describe('The local date of arrival.').optional(),
  departs_at: localMoment('departure'),
  arrives_at: localMoment('arrival'),
  return_origin: airport.optional(),
  return_destination: airport.optional(),
  return_departs: clockTime("the last flight's departure"),
  return_arrives: clockTime("the last flight's arrival"),
  return_arrival_date: z.iso.date().optional(),
  return_departs_at: localMoment("the last flight's departure"),
  return_arrives_at: localMoment("the last flight's arrival"),
  itinerary: itinerarySchema.optional(),
  return_itinerary: itinerarySchema.optional(),
  passengers: z.array(z.string()).describe("Each named passenger's given and family name.").optional(),
  passenger_names: z.string().describe('All of those in one text, for like.').optional(),
});

function timesOf(itinerary: Trip['legs'][number]['itinerary'] | undefined, prefix = ''): Record<string, unknown> {
  if (!itinerary) return {};
  const { departs_at: departs, arrives_at: arrives, ...airports } = endsOf(itinerary);
  const facts = {
    ...airports,
    departs: departs.slice(11, 16),
    arrives: arrives.slice(11, 16),
    arrival_date: arrives.slice(0, 10),
    departs_at: departs.slice(0, 16),
    arrives_at: arrives.slice(0, 16),
    itinerary,
  };
  return Object.fromEntries(Object.entries(facts).map(([name, value]) => [prefix + name, value]));
}

const shared = <Value>(values: Value[]): Value | 'mixed' | undefined =>
  new Set(values).size > 1 ? 'mixed' : values[0];

/** All that a scenario can match of a trip. Without `passengers`, nobody has said who flies. */
export function factsOfTrip(
  trip: Trip,
  passengers?: Pick<Passenger, 'given_name' | 'family_name'>[],
): z.output<typeof flightFacts> {
  const { route, departure_date, adults, children, infants, legs } = trip;
  const [origin, destination] = [route.slice(0, 3), route.slice(-3)];
  const last = legs.length > 1 ? legs.at(-1)?.itinerary : undefined;
  const back = last && endsOf(last);
  const connections = legs.flatMap(({ itinerary }) => connectionsOf(itinerary));
  const names = passengers?.map(fullName);
  return {
    ...{ origin, destination, route, departure_date, adults, children, infants },
    return_date: back?.departs_at.slice(0, 10) ?? null,
    flights: Math.max(1, legs.length),
    flight_ids: legs.map(({ id }) => id),
    round_trip: legs.length === 2 && back?.origin === destination && back.destination === origin,
    cabin: shared(legs.map(({ cabin }) => cabin)) ?? 'economy',
    fare: shared(legs.map(({ fare }) => fare)) ?? 'basic',
    bags: bagsOf(trip),
    ...(trip.standing ?? { cheapest: false, fastest: false, cheapest_for_stops: false, cheapest_for_bags: [] }),
    stops: Math.max(route.split('–').length - 2, ...legs.map(({ itinerary }) => stopsOf(itinerary))),
    shortest_connection_minutes: Math.min(NO_CONNECTION, ...connections),
    longest_connection_minutes: Math.max(0, ...connections),
    ...timesOf(legs[0]?.itinerary),
    ...timesOf(last, 'return_'),
    ...(names && { passengers: names, passenger_names: names.join(', ') }),
    ...trip.change,
  };
}
