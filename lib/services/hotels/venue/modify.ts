import { z } from 'zod';
import { CONSENT_REFUSALS } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { describeMoney } from '@/lib/base/money';
import { tokenField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { CHECKOUT_REFUSALS } from '@/lib/payments/checks';
import type { Commerce } from '@/lib/payments/seller';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { alteringStay, alterStay } from '@/lib/services/hotels/stays/alter';
import { bookingSchema, describeBooking } from '@/lib/services/hotels/stays/view';
import { bookingIdField, changeFields, consentTokenField } from './fields';

const output = z.object({
  booking: bookingSchema,
  differenceMinor: z.int().describe('The new price less the old, in pence.'),
  refundMinor: z.int().describe('What came back from a cheaper change, by the cancellation tiers.'),
  receiptJws: z.string().describe('The receipt for the difference, when it was dearer.').optional(),
  replayed: z.boolean().describe('True when this repeats an earlier answer and nothing more was changed.'),
});

export type ModifyAnswer = z.output<typeof output>;

export function modify(venue: Venue, commerce: Commerce) {
  return defineOperation({
    name: 'modify',
    title: 'Change a stay',
    description:
      "Change a booking's dates, room or party. Needs a consentToken from request-consent for this very change, approved by your " +
      'person, and for a dearer change a GBP mandate for the difference. A change that fails leaves the booking as it was, and a ' +
      'retry with the same token is safe.',
    input: z.object({
      bookingId: bookingIdField,
      ...changeFields,
      consentToken: consentTokenField,
      mandateJws: tokenField('A mandate for the difference, when your bearer token is not itself one.').optional(),
    }),
    output,
    example: (date) => ({
      bookingId: '<bookingId>',
      dates: { checkIn: date(60), checkOut: date(63) },
      consentToken: '<consentToken>',
    }),
    inputsFrom: { bookingId: 'book.booking.id', consentToken: 'request-consent.token' },
    authority: 'buyer',
    safety: 'destructive',
    effects: [alteringStay('change', venue, 'modify'), alteringStay('spend', venue, 'modify')],
    refusals: ['booking_not_found', ...CONSENT_REFUSALS, 'state_conflict', 'unit_unavailable', ...CHECKOUT_REFUSALS],
    command: ['bookingId', 'consentToken', 'dates.checkIn', 'dates.checkOut'],
    summarize: ({ booking, differenceMinor, refundMinor }) =>
      `${describeBooking(booking)} The difference is ${describeMoney(differenceMinor, CURRENCY)}, and the refund ${describeMoney(refundMinor, CURRENCY)}.`,
    correlate: ({ consentToken }, call) => correlationOfConsent(call, consentToken),
    handle: (request, call) => alterStay(call, commerce, venue, { kind: 'modify', ...request }, (altered) => altered),
  });
}
