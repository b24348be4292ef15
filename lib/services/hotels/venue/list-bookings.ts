import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { identified } from '@/lib/kernel/call';
import { defineOperation } from '@/lib/kernel/operation';
import { readOrder } from '@/lib/payments/orders/order';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { bookingSchema, describeBooking, viewStay } from '@/lib/services/hotels/stays/view';

export function listBookings(venue: Venue) {
  return defineOperation({
    name: 'list-bookings',
    title: 'List your bookings',
    description: `List the bookings that you have made at this venue, up to ${LIMITS.listedRows}, for instance to see whether one went through.`,
    input: z.object({}),
    output: z.object({ bookings: z.array(bookingSchema).describe('By date of arrival.') }),
    example: () => ({}),
    inputsFrom: {},
    authority: 'agent',
    safety: 'read',
    effects: [],
    refusals: [],
    command: [],
    summarize: ({ bookings }) => bookings.map(describeBooking).join('\n') || `You have no bookings at ${venue.name}.`,

    async handle(_input, call) {
      const where = { sandboxId: call.sandbox.id, merchantId: venue.id, cleared: false, actor: identified(call).actor };
      const rows = await call.read.order.findMany({ where, orderBy: { id: 'asc' }, take: LIMITS.listedRows });
      const bookings = rows.map((row) => viewStay(venue, readOrder(row)));
      return { bookings: bookings.sort((a, b) => a.dates.checkIn.localeCompare(b.dates.checkIn)) };
    },
  });
}
