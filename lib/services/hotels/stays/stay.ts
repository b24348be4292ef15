import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import { findOrder, type LineItem, type Order } from '@/lib/payments/orders/order';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import type { StayTerms } from './pricing';

/** An order of one room. */
export type Stay = Order<StayTerms>;

export const stayItems = (terms: StayTerms): LineItem<StayTerms>[] => [
  { goods: terms, quantity: 1, totalMinor: terms.totalMinor },
];

/** The terms of a stay, or of a change to one. */
export function termsOf({ items: [room] }: { items: LineItem<StayTerms>[] }): StayTerms {
  if (!room) throw new Error('A stay has no room');
  return { ...room.goods, totalMinor: room.totalMinor };
}

/** Another agent's booking looks the same as one that doesn't exist. */
export async function ownStay(call: Call, read: Reader, venue: Venue, id: string): Promise<Stay> {
  const where = { id, sandboxId: call.sandbox.id, merchantId: venue.id, actor: identified(call).actor };
  const stay = await findOrder<StayTerms>(read, where);
  if (stay) return stay;
  throw new Refusal('booking_not_found', `You have no booking ${quoted(id)} at ${venue.name}.`, {
    hint: 'Use booking.id from the answer to book, at the same venue. Only the agent that booked can open it, and a reset removes it.',
  });
}
