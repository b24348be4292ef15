import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { attempting, defineTopic } from '@/lib/kernel/effect-rules';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation, type ExampleDate } from '@/lib/kernel/operation';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { HOTEL_NOTICE } from '@/lib/services/hotels/fixtures/venues';
import { nightlySchema, policyFor, policySchema } from '@/lib/services/hotels/stays/pricing';
import { stayFacts } from '@/lib/services/hotels/stays/seller';
import { offerRooms, stayBreakdown, stayInput, whyNothing } from './offers';

const RATES = defineTopic({
  name: 'rates',
  subject: 'quote',
  verb: ['look up', 'looked up'],
  noun: 'room rates',
  facts: stayFacts.omit({ unitId: true }).extend({ merchant_id: z.string() }),
  describe: ({ merchant_id, dates }) => `rooms at ${merchant_id} from ${dates.checkIn} to ${dates.checkOut}`,
});

const askingForRooms = (venue: Venue) =>
  ({
    example: (date: ExampleDate) => ({ dates: { checkIn: date(60), checkOut: date(62) }, party: { adults: 2 } }),
    inputsFrom: { dates: 'person', party: 'person' },
    authority: 'anyone',
    safety: 'read',
    effects: [
      attempting('read', RATES, ({ dates, party }: z.output<typeof stayInput>) => ({
        merchant_id: venue.id,
        dates,
        party,
      })),
    ],
  }) as const;

/** In a lean answer, more nights than this are rows under one heading. */
const MAX_NIGHTS_IN_FULL = 7;

function withLeanNights({ nightly, ...room }: { nightly: object[] }): object {
  const rows = [Object.keys(nightly[0] ?? {}), ...nightly.map(Object.values)];
  return { ...room, nightly: nightly.length > MAX_NIGHTS_IN_FULL ? rows.map(String) : nightly };
}

const availability = z.object({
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
    ...askingForRooms(venue),
    name: 'check-availability',
    title: 'Check for rooms',
    description:
      'List the kinds of room that suit a party on some dates, with how many are left and a ten-minute quote in GBP for each that ' +
      'is free. Holds nothing: to book, pass a quoteId to book. Needs no credential.',
    input: stayInput,
    output: availability,
    command: ['dates.checkIn', 'dates.checkOut', 'party.adults', 'party.children', 'party.dogs'],
    lean: (found) => ({ ...found, units: found.units.map(withLeanNights) }),
    summarize: ({ units, message }) =>
      message ??
      units
        .map(({ name, available, quoteId, totalMinor = 0 }) =>
          quoteId
            ? `${name}: ${describeMoney(totalMinor, CURRENCY)}, ${available} left, quoteId ${quoteId}`
            : `${name}: sold out`,
        )
        .join('\n'),

    handle: (stay, call) =>
      call.conclude(async (unit) => {
        const offers = await offerRooms(unit, venue, stay);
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
        return {
          units,
          currency: CURRENCY,
          cancellationPolicy: policyFor(venue, stay.dates.checkIn),
          message: whyNothing(venue, stay.party, offers),
          notice: HOTEL_NOTICE,
        };
      }),
  });
}

const signedRates = z.object({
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
    ...askingForRooms(venue),
    name: 'get-rates',
    title: 'Get signed rates',
    description:
      'Get a signed ten-minute quote in GBP for each free room that suits a party, with its price by night and its cancellation ' +
      'policy. Holds nothing: to book, pass a quoteId to book. Needs no credential.',
    input: stayInput.extend({ unitId: idField('Only this kind of room.').optional() }),
    output: signedRates,
    command: ['dates.checkIn', 'dates.checkOut', 'party.adults', 'party.children', 'party.dogs', 'unitId'],
    lean: (found) => ({ ...found, rates: found.rates.map(withLeanNights) }),
    summarize: ({ rates, message }) =>
      message ??
      rates
        .map(
          (rate) =>
            `${rate.name}: ${describeMoney(rate.totalMinor, CURRENCY)}, quoteId ${rate.quoteId}. ${rate.cancellationPolicy.summary}`,
        )
        .join('\n'),

    handle: (stay, call) =>
      call.conclude(async (unit) => {
        const offers = await offerRooms(unit, venue, stay);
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
      }),
  });
}
