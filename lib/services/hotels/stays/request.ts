import { z } from 'zod';
import { addDays, daysBetween, isoDate } from '@/lib/base/clock';
import { counted } from '@/lib/base/counted';
import { invalidRequest } from '@/lib/base/refusal';
import { childrenField, takingAgesBeside } from '@/lib/kernel/input/children';
import { dateField, integerField } from '@/lib/kernel/input/fields';
import type { RoomKind, Venue } from '@/lib/services/hotels/fixtures/venue';

export const STAY_LIMITS = { nights: 28, leadDays: 3650, guests: 12, dogs: 6 } as const;

export const datesField = z
  .object({
    checkIn: dateField('The day of arrival, as YYYY-MM-DD.'),
    checkOut: dateField('The day of departure, as YYYY-MM-DD.'),
  })
  .describe(`When the stay is: 1 to ${STAY_LIMITS.nights} nights.`);

export const partyField = takingAgesBeside(
  z
    .object({
      adults: integerField('How many adults share the room.', 1, STAY_LIMITS.guests),
      children: childrenField('How many children. The default is 0.', STAY_LIMITS.guests).default(0),
      dogs: integerField('How many dogs. The default is 0.', 0, STAY_LIMITS.dogs).default(0),
    })
    .describe('Who is staying, all in one room.'),
);

export type Dates = z.output<typeof datesField>;
export type Party = z.output<typeof partyField>;

export function nightsOf({ checkIn, checkOut }: Dates): string[] {
  return Array.from({ length: daysBetween(checkIn, checkOut) }, (_, night) => addDays(checkIn, night));
}

export function checkDates({ checkIn, checkOut }: Dates, now: Date): void {
  const today = isoDate(now);
  const nights = daysBetween(checkIn, checkOut);
  if (nights < 1) {
    throw invalidRequest(
      `dates.checkOut ${checkOut} is not after dates.checkIn ${checkIn}.`,
      `For one night from ${checkIn}, check out on ${addDays(checkIn, 1)}.`,
    );
  }
  if (checkIn < today)
    throw invalidRequest(
      `dates.checkIn ${checkIn} is in the past. Today is ${today} in this sandbox.`,
      `Use ${today} or later.`,
    );
  if (nights > STAY_LIMITS.nights)
    throw invalidRequest(
      `dates span ${nights} nights, and the limit is ${STAY_LIMITS.nights}.`,
      'Book a longer stay in parts.',
    );
  if (daysBetween(today, checkIn) > STAY_LIMITS.leadDays) {
    throw invalidRequest(
      `dates.checkIn ${checkIn} is more than ${STAY_LIMITS.leadDays} days ahead, which is the limit.`,
      'Use an earlier date.',
    );
  }
}

export function describeParty({ adults, children, dogs }: Party): string {
  return [
    counted(adults, 'adult'),
    children > 0 && counted(children, 'child', 'children'),
    dogs > 0 && counted(dogs, 'dog'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** Why the party can't have this room, or nothing when it can. */
export function misfit(venue: Venue, room: RoomKind, { adults, children, dogs }: Party): string | undefined {
  if (children > 0 && venue.adultsOnly) return `${venue.name} is for adults only.`;
  if (adults + children > room.sleeps) return `${room.name} sleeps ${room.sleeps}.`;
  if (dogs > (room.dogs ?? 0)) return `${room.name} takes ${room.dogs ? counted(room.dogs, 'dog') : 'no dogs'}.`;
  return undefined;
}

export function requireRoom(venue: Venue, unitId: string, party: Party): RoomKind {
  const room = venue.units.find(({ id }) => id === unitId);
  const hint = 'check-availability lists the rooms that suit a party.';
  if (!room)
    throw invalidRequest(`unitId must be one of ${venue.units.map(({ id }) => id).join(', ')} at ${venue.name}.`, hint);
  const problem = misfit(venue, room, party);
  if (problem) throw invalidRequest(`party is ${describeParty(party)}, but ${problem}`, hint);
  return room;
}

/** Refuses a party that no room could hold. One that is turned away for its dogs or children just gets no rooms. */
export function roomsFor(venue: Venue, party: Party): RoomKind[] {
  const largest = Math.max(...venue.units.map(({ sleeps }) => sleeps));
  if (party.adults + party.children > largest) {
    throw invalidRequest(
      `party has ${party.adults + party.children} people, but the largest room at ${venue.name} sleeps ${largest}.`,
      'Split the party and book a room for each part, or ask the curator for a larger place.',
    );
  }
  return venue.units.filter((room) => !misfit(venue, room, party));
}
