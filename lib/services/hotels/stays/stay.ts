import type { LineItem, Order } from '@/lib/payments/orders/order';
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
