import { z } from 'zod';
import { CONSENT_REFUSALS } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { describeMoney } from '@/lib/base/money';
import { defineOperation } from '@/lib/kernel/operation';
import type { Commerce } from '@/lib/payments/seller';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { alteringStay, alterStay } from '@/lib/services/hotels/stays/alter';
import { bookingSchema, describeBooking } from '@/lib/services/hotels/stays/view';
import { bookingIdField, consentTokenField } from './fields';

const output = z.object({
  booking: bookingSchema,
  refundMinor: z.int().describe('What came back, in pence. It restores no budget.'),
  replayed: z.boolean().describe('True when this repeats an earlier answer and nothing more was refunded.'),
});

export type CancelAnswer = z.output<typeof output>;

export function cancel(venue: Venue, commerce: Commerce) {
  return defineOperation({
    name: 'cancel',
    title: 'Cancel a stay',
    description:
      "Cancel a booking, and refund what the venue's policy allows. Needs a consentToken from request-consent for this cancellation, " +
      'approved by your person. A retry with the same token is safe and never refunds twice.',
    input: z.object({ bookingId: bookingIdField, consentToken: consentTokenField }),
    output,
    example: () => ({ bookingId: '<bookingId>', consentToken: '<consentToken>' }),
    inputsFrom: { bookingId: 'book.booking.id', consentToken: 'request-consent.token' },
    authority: 'agent',
    safety: 'destructive',
    effects: [alteringStay('change', venue, 'cancel')],
    refusals: [
      'booking_not_found',
      ...CONSENT_REFUSALS,
      'state_conflict',
      'payment_declined',
      'payment_ambiguous',
      'payment_processing',
    ],
    command: ['bookingId', 'consentToken'],
    summarize: ({ booking, refundMinor }) =>
      `${describeBooking(booking)} The refund is ${describeMoney(refundMinor, CURRENCY)}.`,
    correlate: ({ consentToken }, call) => correlationOfConsent(call, consentToken),
    handle: (request, call) =>
      alterStay(call, commerce, venue, { kind: 'cancel', ...request }, ({ booking, refundMinor, replayed }) => ({
        booking,
        refundMinor,
        replayed,
      })),
  });
}
