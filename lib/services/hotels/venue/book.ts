import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { idField, nameField, tokenField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { checkoutAnswer } from '@/lib/payments/answer';
import { CHECKOUT_REFUSALS } from '@/lib/payments/checks';
import { buyingDirectly } from '@/lib/payments/orders/buying';
import { orderPaidBy } from '@/lib/payments/orders/order';
import { purchase } from '@/lib/payments/purchase';
import type { Commerce } from '@/lib/payments/seller';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { HOTEL_NOTICE } from '@/lib/services/hotels/fixtures/venues';
import { venueSeller } from '@/lib/services/hotels/stays/seller';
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

export function book(venue: Venue, commerce: Commerce) {
  const seller = venueSeller(venue);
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
    ...buyingDirectly(seller, (asked: { quoteId: string; guestName: string }) => ({
      quoteId: asked.quoteId,
      name: asked.guestName,
    })),
    refusals: [...CHECKOUT_REFUSALS, 'unit_unavailable', 'booking_not_found'],
    command: ['quoteId', 'guestName'],
    summarize: ({ booking, replayed: again }) =>
      `${describeBooking(booking)} ${again ? 'Nothing more was paid.' : `Paid ${describeMoney(booking.totalMinor, CURRENCY)}.`} ${HOTEL_NOTICE}`,
    handle: ({ quoteId, guestName: buyerName, mandateJws }, call) =>
      purchase(call, commerce, {
        seller,
        quoteId,
        buyerName,
        mandateJws,
        present: async (answer, read) => ({
          booking: viewStay(venue, await orderPaidBy(read, answer.checkout.id)),
          receiptJws: answer.receipt_jws,
          replayed: answer.replayed,
          settlement: answer.settlement,
          evidence: answer.evidence,
          correlationId: answer.correlation_id,
          notice: HOTEL_NOTICE,
        }),
      }),
  });
}
