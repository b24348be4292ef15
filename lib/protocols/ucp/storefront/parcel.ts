import type { Order } from '@/lib/payments/orders/order';
import type { Tracked } from '@/lib/payments/storefront/storefront';
import { lineOf, totalsOf } from './basket-document';

/** The lines, delivery and totals of a storefront's order. There is no carrier, so the order's own id and link track it. */
export function asParcel({ id, state }: Order, tracked: Tracked, permalink: string, now: Date): object {
  const { lines, address, shipping, ships, arrives } = tracked;
  const hasHappened = (at: Date): boolean => state === 'confirmed' && now >= at;
  const whole = lines.map(({ id, quantity }) => ({ id, quantity }));
  const expectation = {
    id: 'parcel',
    line_items: whole,
    method_type: 'shipping',
    destination: address,
    description: `${shipping}, arriving at ${arrives.toISOString()}.`,
    fulfillable_on: ships.toISOString(),
  };
  const events = Object.entries({ shipped: ships, delivered: arrives })
    .filter(([, at]) => hasHappened(at))
    .map(([type, at]) => ({
      ...{ id: type, type, occurred_at: at.toISOString(), line_items: whole },
      ...{ tracking_number: id, tracking_url: permalink },
    }));
  return {
    line_items: lines.map((line) => {
      const total = state === 'cancelled' ? 0 : line.quantity - line.returned;
      const fulfilled = hasHappened(ships) ? total : 0;
      const status = total === 0 ? 'removed' : fulfilled > 0 ? 'fulfilled' : 'processing';
      return { ...lineOf(line), quantity: { original: line.quantity, total, fulfilled }, status };
    }),
    fulfillment: { expectations: state === 'cancelled' ? [] : [expectation], events },
    totals: totalsOf(tracked),
  };
}
