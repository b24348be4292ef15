import { z } from 'zod';
import { ADULT_FROM_AGE, CHILD_FROM_AGE, passengerTypeOn } from '@/lib/base/ages';
import { isoDate } from '@/lib/base/clock';
import { invalidRequest } from '@/lib/base/refusal';
import { choiceField, dateField, nameField } from '@/lib/kernel/input/fields';
import { comparableName, fullName, PASSENGER_TYPES, type Passenger, typesIn } from '@/lib/travel/passengers';
import { describeParty, type Trip } from '@/lib/travel/trip';
import { MAX_SEATS } from './request';

const NAME_LENGTH = 100;
const AGES = `Children are ${CHILD_FROM_AGE} to ${ADULT_FROM_AGE - 1} on the day of departure.`;

export const passengersField = z
  .array(
    z.object({
      given_name: nameField('As in the passport.', NAME_LENGTH),
      family_name: nameField('As in the passport.', NAME_LENGTH),
      born_on: dateField('As YYYY-MM-DD.', 1900).optional(),
      type: choiceField('born_on must then agree.', PASSENGER_TYPES).optional(),
    }),
  )
  .max(2 * MAX_SEATS)
  .describe('Everyone who flies, adults first. The default is sample names.');

export type NamedPassenger = z.output<typeof passengersField>[number];

function checkNames(named: NamedPassenger[]): void {
  for (const [at, passenger] of named.entries()) {
    for (const field of ['given_name', 'family_name'] as const) {
      if (!comparableName(passenger[field]))
        throw invalidRequest(`passengers[${at}].${field} has no letters.`, 'Give the name as it is in the passport.');
    }
    const first = named.findIndex((other) => comparableName(fullName(other)) === comparableName(fullName(passenger)));
    if (first < at) {
      throw invalidRequest(
        `passengers[${at}] has the same name as passengers[${first}], so check-in could not tell them apart.`,
        'Add a middle name or a suffix to one given_name.',
      );
    }
  }
}

/**
 * Gives each passenger a place in the trip's party: by their type or their age on the day of departure, or else the next that is left. Refuses
 * passengers who don't fit it.
 */
export function fitPassengers(named: NamedPassenger[], trip: Trip, now: Date): Passenger[] {
  const places = typesIn(trip);
  const party = describeParty(trip);
  const requote = 'Name exactly the party that was quoted, or get a quote for these passengers.';
  if (named.length !== places.length)
    throw invalidRequest(`passengers names ${named.length}, but the quote is for ${party}.`, requote);
  checkNames(named);

  const placed = named.map(({ born_on, type: stated }, at) => {
    if (born_on !== undefined && born_on > isoDate(now))
      throw invalidRequest(
        `passengers[${at}].born_on is in the future. Today is ${isoDate(now)} in this sandbox.`,
        'Correct the date.',
      );
    const type = born_on === undefined ? stated : passengerTypeOn(trip.departure_date, born_on);
    if (type === undefined) return undefined;
    if (stated !== undefined && stated !== type) {
      throw invalidRequest(
        `passengers[${at}].born_on makes this passenger ${type === 'child' ? 'a' : 'an'} ${type} on ${trip.departure_date}, but their type is ${stated}.`,
        `${AGES} Correct the date or the type.`,
      );
    }
    if (!places.includes(type)) {
      throw invalidRequest(
        `passengers[${at}].${born_on ? 'born_on' : 'type'} makes one ${type} too many on ${trip.departure_date}: the quote is for ${party}.`,
        `${AGES} ${requote}`,
      );
    }
    return places.splice(places.indexOf(type), 1)[0];
  });
  return named.map((passenger, at) => ({ ...passenger, type: placed[at] ?? places.shift() ?? 'adult', sample: false }));
}
