import { z } from 'zod';
import { ADULT_FROM_AGE, CHILD_FROM_AGE } from '@/lib/base/ages';
import { invalidRequest, quoted, type Refusal } from '@/lib/base/refusal';
import { childrenField } from '@/lib/kernel/input/children';
import { dateReadings } from '@/lib/kernel/input/dates';
import { choiceField, codeField, dateField, idField, integerField } from '@/lib/kernel/input/fields';
import { CABINS, type Cabin, FARES, type Party, seatsFor } from '@/lib/travel/trip';
import { type Airport, airportsCoded, requireAirport } from './airports';
import { localTime } from './fares/local-time';

export const MAX_SEATS = 9;
export const MAX_FLIGHTS = 4;
export const MAX_BAGS = 27;

// Loose on purpose: "London" should be answered with London's airports, not with a pattern.
const airportField = (description: string): z.ZodString =>
  codeField(description, /^\S+$/, 'a three-letter IATA airport code such as "MAD"', 64);

export const dayInput = z.object({
  origin: airportField('IATA code of an airport, not a city.'),
  destination: airportField('IATA code of an airport.'),
  departure_date: dateField('Local date, as YYYY-MM-DD.'),
  adults: integerField('Aged 12 or over. Default 1.', 1, MAX_SEATS).default(1),
  children: childrenField('Aged 2 to 11.', MAX_SEATS, {
    infantsUnder: CHILD_FROM_AGE,
    adultsFrom: ADULT_FROM_AGE,
  }).default(0),
  infants: integerField('Under two.', 0, MAX_SEATS).default(0),
  cabin: choiceField('Default economy.', CABINS).default('economy'),
  max_stops: integerField('0 for nonstop.', 0, 3).optional(),
});

export const flightIdField = idField('From list_flights.');
export const fareField = choiceField('Which fare.', FARES);
export const bagsField = integerField("The party's checked bags on each flight, counting the fare's own.", 0, MAX_BAGS);

/** One direction on one day, for one party in one cabin. */
export interface Day {
  origin: Airport;
  destination: Airport;
  date: string;
  party: Party;
  cabin: Cabin;
}

function partyProblem(party: Party): Refusal | undefined {
  if (party.infants > party.adults)
    return invalidRequest(
      `infants is ${party.infants}, but adults is ${party.adults}, and each infant needs an adult's lap.`,
      'Count an infant who will have a seat in children.',
    );
  if (seatsFor(party) <= MAX_SEATS) return undefined;
  const message = `adults and children need ${seatsFor(party)} seats, and the limit is ${MAX_SEATS}.`;
  return invalidRequest(message, 'Split the party into two orders.');
}

/** Refuses an impossible route, party or date by the name of its field. */
export function readDay(asked: z.output<typeof dayInput>, now: Date): Day {
  const { departure_date: date, adults, children, infants, cabin } = asked;
  const origin = requireAirport('origin', asked.origin);
  const destination = requireAirport('destination', asked.destination);
  if (origin === destination)
    throw invalidRequest(`origin and destination are both ${origin.code}.`, 'Name two different airports.');
  const today = localTime(origin.zone, now.getTime()).slice(0, 10);
  if (date < today) {
    throw invalidRequest(
      `departure_date ${date} is in the past. Today is ${today} at ${origin.code}, by this sandbox's clock.`,
      `Use ${today} or later.`,
    );
  }
  const party = { adults, children, infants };
  const problem = partyProblem(party);
  if (problem) throw problem;
  return { origin, destination, date, party, cabin };
}

const CABIN_CODES = 'ywjf';
const FLIGHT_ID = /^flt_(([a-z]{3})_([a-z]{3})_(\d{8})_\d\d)_([ywjf])([1-9])(\d)(\d)$/;

/** An id says all that a listing was asked, so that a listing needs no storing. */
export const flightId = (key: string, { cabin, party }: Pick<Day, 'cabin' | 'party'>): string =>
  `flt_${key}_${CABIN_CODES[CABINS.indexOf(cabin)]}${party.adults}${party.children}${party.infants}`;

/** The day that an id was listed for, and which of its flights it is. Refuses any other text. */
export function readFlightId(field: string, id: string): Day & { key: string } {
  const [, key, from = '', to = '', digits = '', code = '', ...counts] = FLIGHT_ID.exec(id) ?? [];
  const [origin, destination] = airportsCoded([from.toUpperCase(), to.toUpperCase()]);
  const [[date], cabin] = [dateReadings(digits), CABINS[CABIN_CODES.indexOf(code)]];
  const [adults = 0, children = 0, infants = 0] = counts.map(Number);
  const party = { adults, children, infants };
  if (key && origin && destination && origin !== destination && date && cabin && !partyProblem(party))
    return { key, origin, destination, date, cabin, party };
  throw invalidRequest(
    `${field} is ${quoted(id)}, which is not the id of a flight.`,
    'Use an id from list_flights. An option from search_flights is already a quote.',
  );
}
