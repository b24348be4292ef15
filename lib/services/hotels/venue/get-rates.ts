import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { HOTEL_NOTICE } from '@/lib/services/hotels/fixtures/venues';
import { nightlySchema, policyFor, policySchema } from '@/lib/services/hotels/stays/pricing';
import {
  checkDates,
  datesField,
  exampleDates,
  partyField,
  requireRoom,
  roomsFor,
} from '@/lib/services/hotels/stays/request';
import { readingRates } from '@/lib/services/hotels/topics';
import { offerRooms, stayBreakdown, whyNothing } from './offers';

const output = z.object({
  rates: z.array(
    z.object({
      quoteId: z.string().describe('Pass it to book.'),
      unitId: z.string(),
      name: z.string(),
      totalMinor: z.int().describe('The price of the whole stay in pence, with any pet fee.'),
      breakdown: stayBreakdown,
      currency: z.string(),
      nightly: z.array(nightlySchema),
      cancellationPolicy: policySchema,
      expiresAt: z.string(),
      quoteJws: z.string().describe('The signed quote. It verifies against /.well-known/jwks.json.'),
      quoteHash: z.string(),
    }),
  ),
  message: z.string().describe('Why there are no rates, when that is so.').optional(),
  notice: z.string(),
});

export function getRates(venue: Venue) {
  return defineOperation({
    name: 'get-rates',
    title: 'Get signed rates',
    description:
      'Get a signed ten-minute quote in GBP for each free room that suits a party, with its price by night and its cancellation ' +
      'policy. Holds nothing: to book, pass a quoteId to book. Needs no credential.',
    input: z.object({ dates: datesField, party: partyField, unitId: idField('Only this kind of room.').optional() }),
    output,
    example: (date) => ({ dates: exampleDates(date), party: { adults: 2 } }),
    inputsFrom: { dates: 'person', party: 'person' },
    authority: 'anyone',
    safety: 'read',
    effects: readingRates(venue),
    refusals: [],
    command: ['dates.checkIn', 'dates.checkOut', 'party.adults', 'party.children', 'party.dogs', 'unitId'],
    summarize: ({ rates, message }) =>
      message ??
      rates
        .map(
          (rate) =>
            `${rate.name}: ${describeMoney(rate.totalMinor, CURRENCY)}, quoteId ${rate.quoteId}. ${rate.cancellationPolicy.summary}`,
        )
        .join('\n'),

    async handle({ unitId, ...stay }, call) {
      checkDates(stay.dates, call.now());
      const rooms = unitId === undefined ? roomsFor(venue, stay.party) : [requireRoom(venue, unitId, stay.party)];
      return call.conclude(async (unit) => {
        const offers = await offerRooms(call, unit, venue, rooms, stay);
        const rates = offers.flatMap(({ room, quote, totalMinor, breakdown, nightly }) =>
          quote
            ? {
                quoteId: quote.id,
                unitId: room.id,
                name: room.name,
                totalMinor,
                breakdown,
                currency: CURRENCY,
                nightly: nightly.map(({ available: _left, ...night }) => night),
                cancellationPolicy: policyFor(venue, stay.dates.checkIn),
                expiresAt: quote.expiresAt,
                quoteJws: quote.jws,
                quoteHash: quote.hash,
              }
            : [],
        );
        return { rates, message: whyNothing(venue, stay.party, offers), notice: HOTEL_NOTICE };
      });
    },
  });
}
