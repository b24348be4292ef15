import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { Refusal } from '@/lib/base/refusal';
import type { QuoteRow, Reader } from '@/lib/db/client';
import { type Call, factsOfCaller, identified } from '@/lib/kernel/call';
import { idField, nameField, tokenField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import type { Unit } from '@/lib/ledger/append';
import { type CheckoutAnswer, checkoutAnswer } from '@/lib/payments/answer';
import { CHECKOUT_REFUSALS } from '@/lib/payments/checks';
import { purchase } from '@/lib/payments/purchase';
import { correlationOfQuote } from '@/lib/payments/quotes';
import type { Till } from '@/lib/payments/till';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { HOTEL_NOTICE } from '@/lib/services/hotels/fixtures/venues';
import { takeNights } from '@/lib/services/hotels/stays/inventory';
import type { StayTerms } from '@/lib/services/hotels/stays/pricing';
import { nightsOf, requireRoom } from '@/lib/services/hotels/stays/request';
import { type Change, ownStay } from '@/lib/services/hotels/stays/stay';
import { bookingSchema, describeBooking, viewStay } from '@/lib/services/hotels/stays/view';

const { settlement, evidence, replayed, receipt_jws, correlation_id } = checkoutAnswer.shape;

const output = z.object({
  booking: bookingSchema,
  receiptJws: receipt_jws,
  replayed,
  settlement,
  evidence,
  correlationId: correlation_id,
  notice: z.string(),
});

export type BookAnswer = z.output<typeof output>;

export async function holdRoom(
  call: Call,
  unit: Unit,
  venue: Venue,
  quote: QuoteRow,
  guestName: string,
): Promise<string> {
  if (quote.terms === null) {
    throw new Refusal('quote_unavailable', `Quote ${quote.id} is the price of a change, not of a new stay.`, {
      hint: 'Call modify with the consent token.',
    });
  }
  const terms = JSON.parse(quote.terms) as StayTerms;
  await takeNights(unit, venue, requireRoom(venue, terms.unitId, terms.party), nightsOf(terms.dates));
  const change: Change = { kind: 'book', by: factsOfCaller(call.caller) };
  const { id } = await unit.db.stay.create({
    data: {
      id: call.newId('stay'),
      sandboxId: unit.sandbox.id,
      venueId: venue.id,
      actor: identified(call).actor,
      guestName,
      status: 'held',
      version: 0,
      terms: quote.terms,
      change: JSON.stringify(change),
      history: '[]',
    },
  });
  return id;
}

async function present(call: Call, read: Reader, venue: Venue, answer: CheckoutAnswer): Promise<BookAnswer> {
  const { orderId } = await read.checkout.findUniqueOrThrow({ where: { id: answer.checkout.id } });
  return {
    booking: viewStay(venue, await ownStay(call, read, venue, orderId ?? '')),
    receiptJws: answer.receipt_jws,
    replayed: answer.replayed,
    settlement: answer.settlement,
    evidence: answer.evidence,
    correlationId: answer.correlation_id,
    notice: HOTEL_NOTICE,
  };
}

export function book(venue: Venue, till: Till) {
  return defineOperation({
    name: 'book',
    title: 'Book a room',
    description:
      "Book a quoted room with your person's money, and get a signed receipt. Needs a mandate in GBP whose cap covers the price. " +
      'Your bearer token may be one; a mandate from get_mandate goes in mandateJws. If the answer is lost, or the refusal is retryable, call again with the same ' +
      'quoteId and mandate: a retry never pays twice, but booking another quote does. Money is simulated.',
    input: z.object({
      quoteId: idField('A quoteId from check-availability or get-rates.'),
      guestName: nameField('The name that the room is booked under.', 100),
      mandateJws: tokenField('A mandate to spend, when your bearer token is not itself one.').optional(),
    }),
    output,
    example: () => ({ quoteId: '<quoteId>', guestName: 'Alex Sample' }),
    inputsFrom: { quoteId: 'check-availability.units.quoteId', guestName: 'person' },
    authority: 'buyer',
    effect: 'destructive',
    refusals: [...CHECKOUT_REFUSALS, 'unit_unavailable', 'booking_not_found'],
    command: ['quoteId', 'guestName'],
    summarize: ({ booking, replayed: again }) =>
      `${describeBooking(booking)} ${again ? 'Nothing more was paid.' : `Paid ${describeMoney(booking.totalMinor, CURRENCY)}.`} ${HOTEL_NOTICE}`,
    correlate: ({ quoteId }, call) => correlationOfQuote(call, quoteId),
    handle: ({ quoteId, guestName, mandateJws }, call) =>
      purchase(
        call,
        {
          merchantId: venue.id,
          till,
          reserve: (unit, quote) => holdRoom(call, unit, venue, quote, guestName),
          present: (answer, read) => present(call, read, venue, answer),
        },
        { quoteId, mandateJws },
      ),
  });
}
