import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import { identified } from '@/lib/kernel/call';
import { idField, integerField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { readOrder } from '@/lib/payments/orders/order';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { bookingSchema, describeBooking, viewStay } from '@/lib/services/hotels/stays/view';

export function listBookings(venue: Venue) {
  return defineOperation({
    name: 'list-bookings',
    title: 'List your bookings',
    description:
      'List the bookings that you have made at this venue, newest first, for instance to see whether one went through.',
    input: z.object({
      limit: integerField(`How many. The default is ${LIMITS.listedRows}.`, 1, LIMITS.listedRows).optional(),
      before: idField('The next of the page before.').optional(),
    }),
    output: z.object({
      bookings: z.array(bookingSchema).describe('Newest first.'),
      next: z.string().nullable().describe('Pass it as before for older ones. Null on the last page.'),
    }),
    example: () => ({}),
    inputsFrom: {},
    authority: 'agent',
    safety: 'read',
    effects: [],
    refusals: [],
    command: [],
    summarize: ({ bookings, next }) =>
      [...bookings.map(describeBooking), ...(next ? [`There are older ones: pass before ${next}.`] : [])].join('\n') ||
      `You have no bookings at ${venue.name}.`,

    async handle({ limit = LIMITS.listedRows, before }, call) {
      const where = { sandboxId: call.sandbox.id, merchantId: venue.id, cleared: false, actor: identified(call).actor };
      // An empty page would say that there are no older ones.
      if (before !== undefined && (await call.read.order.count({ where: { ...where, id: before } })) === 0) {
        throw new Refusal('request_invalid', `before is ${quoted(before)}, which is none of your bookings here.`, {
          hint: 'Pass the next of the page before, or leave it out.',
        });
      }
      const rows = await call.read.order.findMany({
        where,
        orderBy: [{ seq: 'desc' }, { id: 'desc' }],
        ...(before !== undefined && { cursor: { id: before }, skip: 1 }),
        take: limit + 1,
      });
      const bookings = rows.slice(0, limit).map((row) => viewStay(venue, readOrder(row)));
      return { bookings, next: rows.length > limit ? (bookings.at(-1)?.id ?? null) : null };
    },
  });
}
