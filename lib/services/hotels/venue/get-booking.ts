import { z } from 'zod';
import { defineOperation } from '@/lib/kernel/operation';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { ownStay } from '@/lib/services/hotels/stays/stay';
import { bookingSchema, describeBooking, viewStay } from '@/lib/services/hotels/stays/view';
import { bookingIdField } from './fields';

export function getBooking(venue: Venue) {
  return defineOperation({
    name: 'get-booking',
    title: 'Read a booking',
    description:
      'Read a booking that you made at this venue: its status, room, dates, price, cancellation policy and history.',
    input: z.object({ bookingId: bookingIdField }),
    output: z.object({ booking: bookingSchema, history: bookingSchema.shape.history }),
    example: () => ({ bookingId: '<bookingId>' }),
    inputsFrom: { bookingId: 'book.booking.id' },
    authority: 'agent',
    safety: 'read',
    effects: [],
    refusals: ['booking_not_found'],
    command: ['bookingId'],
    summarize: ({ booking }) => `${describeBooking(booking)} ${booking.cancellationPolicy.summary}`,

    async handle({ bookingId }, call) {
      const booking = viewStay(venue, await ownStay(call, call.read, venue, bookingId));
      return { booking, history: booking.history };
    },
  });
}
