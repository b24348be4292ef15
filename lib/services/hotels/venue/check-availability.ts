import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { defineOperation } from '@/lib/kernel/operation';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { HOTEL_NOTICE } from '@/lib/services/hotels/fixtures/venues';
import { nightlySchema, policyFor, policySchema } from '@/lib/services/hotels/stays/pricing';
import { checkDates, datesField, exampleDates, partyField, roomsFor } from '@/lib/services/hotels/stays/request';
import { readingRates } from '@/lib/services/hotels/topics';
import { offerRooms, stayBreakdown, whyNothing } from './offers';

const output = z.object({
  units: z
    .array(
      z.object({
        unitId: z.string(),
        name: z.string(),
        description: z.string(),
        sleeps: z.int(),
        stepFree: z.boolean(),
        available: z.int().describe('Rooms left for the whole stay.'),
        quoteId: z.string().describe('Pass it to book. Absent when it is sold out.').optional(),
        totalMinor: z.int().describe('The price of the whole stay in pence, with any pet fee.').optional(),
        breakdown: stayBreakdown.optional(),
        expiresAt: z.string().optional(),
        nightly: z.array(nightlySchema.extend({ available: z.int() })),
      }),
    )
    .describe('The kinds of room that suit the party.'),
  currency: z.string(),
  cancellationPolicy: policySchema,
  message: z.string().describe('Why nothing can be booked, when that is so.').optional(),
  notice: z.string(),
});

export function checkAvailability(venue: Venue) {
  return defineOperation({
    name: 'check-availability',
    title: 'Check for rooms',
    description:
      'List the kinds of room that suit a party on some dates, with how many are left and a ten-minute quote in GBP for each that ' +
      'is free. Holds nothing: to book, pass a quoteId to book. Needs no credential.',
    input: z.object({ dates: datesField, party: partyField }),
    output,
    example: (date) => ({ dates: exampleDates(date), party: { adults: 2 } }),
    inputsFrom: { dates: 'person', party: 'person' },
    authority: 'anyone',
    safety: 'read',
    effects: readingRates(venue),
    refusals: [],
    command: ['dates.checkIn', 'dates.checkOut', 'party.adults', 'party.children', 'party.dogs'],
    summarize: ({ units, message }) =>
      message ??
      units
        .map(({ name, available, quoteId, totalMinor = 0 }) =>
          quoteId
            ? `${name}: ${describeMoney(totalMinor, CURRENCY)}, ${available} left, quoteId ${quoteId}`
            : `${name}: sold out`,
        )
        .join('\n'),

    async handle(stay, call) {
      checkDates(stay.dates, call.now());
      const rooms = roomsFor(venue, stay.party);
      return call.conclude(async (unit) => {
        const offers = await offerRooms(call, unit, venue, rooms, stay);
        const units = offers.map(({ room, available, quote, totalMinor, breakdown, nightly }) => ({
          unitId: room.id,
          name: room.name,
          description: room.description,
          sleeps: room.sleeps,
          stepFree: room.stepFree ?? false,
          available,
          ...(quote && { quoteId: quote.id, totalMinor, breakdown, expiresAt: quote.expiresAt }),
          nightly,
        }));
        const cancellationPolicy = policyFor(venue, stay.dates.checkIn);
        return {
          units,
          currency: CURRENCY,
          cancellationPolicy,
          message: whyNothing(venue, stay.party, offers),
          notice: HOTEL_NOTICE,
        };
      });
    },
  });
}
