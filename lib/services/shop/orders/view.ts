import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '@/lib/base/clock';
import { type LineItem, sumOf, totalOf } from '@/lib/payments/orders/order';
import { historyView, viewHistory } from '@/lib/payments/orders/view';
import { addressView } from '@/lib/services/shop/address';
import { articlesOf, deliveryOf, describeGoods, type Goods, type ShopOrder } from '@/lib/services/shop/goods';
import { RETURN_DAYS, SHIPPING, SHIPPING_OPTIONS, type ShippingOption } from '@/lib/services/shop/tariff';

export const lineView = z.object({
  id: z.string(),
  title: z.string(),
  quantity: z.int(),
  returned: z.int(),
  price_minor: z.int().describe('Of one, on the shelf.'),
  total_minor: z.int().describe('After discount, with tax.'),
});

export const shopOrderView = z.object({
  id: z.string(),
  status: z
    .enum(['held', 'changing', 'confirmed', 'shipped', 'delivered', 'returned', 'cancelled'])
    .describe('It is held or changing only while the rail has not answered.'),
  items: z.array(lineView),
  shipping_option: z.enum(SHIPPING_OPTIONS),
  shipping_address: addressView,
  ships_at: z.string().describe('It can be cancelled until then.'),
  arrives_at: z.string(),
  return_by: z.string(),
  total_minor: z.int().describe('Less what was returned.'),
  paid_minor: z.int(),
  refunded_minor: z.int(),
  currency: z.string(),
  history: historyView,
});

export type ShopOrderView = z.output<typeof shopOrderView>;

export function scheduleOf(option: ShippingOption, placed: Date): Record<'ships' | 'arrives' | 'returnBy', Date> {
  const after = (ms: number): Date => new Date(placed.getTime() + ms);
  const { shipsInHours, arrivesInHours } = SHIPPING[option];
  return {
    ships: after(shipsInHours * HOUR_MS),
    arrives: after(arrivesInHours * HOUR_MS),
    returnBy: after(arrivesInHours * HOUR_MS + RETURN_DAYS * DAY_MS),
  };
}

export const viewLines = (items: LineItem<Goods>[]): z.output<typeof lineView>[] =>
  articlesOf(items).map(({ goods, quantity, totalMinor }) => ({
    id: goods.variant.id,
    title: describeGoods(goods),
    quantity,
    returned: goods.returned,
    price_minor: goods.unitMinor,
    total_minor: totalMinor,
  }));

/** Where the parcel is comes from the clock, and is never stored. */
function statusOf(
  { state, change, items }: ShopOrder,
  { ships, arrives }: ReturnType<typeof scheduleOf>,
  now: Date,
): ShopOrderView['status'] {
  if (state !== 'confirmed') return state === 'reserved' ? 'held' : state;
  if (change) return 'changing';
  if (articlesOf(items).every(({ goods, quantity }) => goods.returned === quantity)) return 'returned';
  if (now >= arrives) return 'delivered';
  return now >= ships ? 'shipped' : 'confirmed';
}

export function viewShopOrder(order: ShopOrder, now: Date): ShopOrderView {
  const { id, items, history, currency } = order;
  const { option, address } = deliveryOf(items);
  const schedule = scheduleOf(option, order.createdAt);
  return {
    id,
    status: statusOf(order, schedule, now),
    items: viewLines(items),
    shipping_option: option,
    shipping_address: address,
    ships_at: schedule.ships.toISOString(),
    arrives_at: schedule.arrives.toISOString(),
    return_by: schedule.returnBy.toISOString(),
    total_minor: totalOf(items),
    paid_minor: sumOf(history, 'paidMinor'),
    refunded_minor: sumOf(history, 'refundedMinor'),
    currency,
    history: viewHistory(history),
  };
}

export function describeOrder({ id, status, items, arrives_at }: ShopOrderView): string {
  const goods = items.map((line) => `${line.quantity} × ${line.title} [${line.id}]`).join('; ');
  return `Order ${id} is ${status}: ${goods}.${['confirmed', 'shipped'].includes(status) ? ` It arrives at ${arrives_at}.` : ''}`;
}
