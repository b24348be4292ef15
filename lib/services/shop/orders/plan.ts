import type { ConsentRequest } from '@/lib/authority/consent/request';
import type { JsonObject } from '@/lib/base/json';
import { formatMoney } from '@/lib/base/money';
import { quoted, Refusal } from '@/lib/base/refusal';
import { describeItems, priceAlteration } from '@/lib/payments/orders/lifecycle';
import type { Alteration, LineItem } from '@/lib/payments/orders/order';
import { SHOP } from '@/lib/services/shop/catalog/catalog';
import { type Article, articlesOf, type Goods, type ShopOrder } from '@/lib/services/shop/goods';
import { merged, type Wanted } from '@/lib/services/shop/pricing';
import { shopSeller } from '@/lib/services/shop/seller';
import { viewShopOrder } from './view';

export const ACTIONS = { cancel: 'cancel_shop_order', modify: 'return_shop_order' } as const;

const conflict = ({ id }: ShopOrder, why: string, hint: string): Refusal =>
  new Refusal('state_conflict', `Order ${id} ${why}.`, { hint });

function openView(order: ShopOrder, now: Date) {
  const view = viewShopOrder(order, now);
  if (order.change) throw conflict(order, 'has a payment or refund under way', 'Retry the call that began it.');
  if (view.status === 'cancelled' || view.status === 'returned')
    throw conflict(order, `is already ${view.status}`, 'Tell your person.');
  return view;
}

export function planCancellation(order: ShopOrder, now: Date): Alteration<Goods> {
  const { status, ships_at, arrives_at } = openView(order, now);
  if (status === 'confirmed') return priceAlteration(shopSeller, order, undefined, now);
  throw conflict(
    order,
    `shipped at ${ships_at}, so it cannot be cancelled`,
    `It can be returned from ${arrives_at}, if your person wants that.`,
  );
}

/** The lines that go back, each with the quantity that does. Without `wanted`, all that is left. */
export function goingBack(order: ShopOrder, wanted: Wanted[] | undefined): LineItem<Article>[] {
  const kept = articlesOf(order.items).map((line) => ({ ...line, quantity: line.quantity - line.goods.returned }));
  if (!wanted) return kept.filter(({ quantity }) => quantity > 0);
  return merged(wanted).map(({ id, quantity }) => {
    const line = kept.find(({ goods }) => goods.variant.id === id);
    if (line && quantity <= line.quantity) return { ...line, quantity };
    throw new Refusal(
      'request_invalid',
      `Order ${order.id} has ${line?.quantity ?? 0} of ${quoted(id)} to return, not ${quantity}.`,
      {
        hint: 'get_shop_order gives its items.',
      },
    );
  });
}

/** However a line is returned, piece by piece or at once, the refunds add up to what it cost. Shipping is kept. */
export function planReturn(order: ShopOrder, wanted: Wanted[] | undefined, now: Date): Alteration<Goods> {
  const { status, arrives_at, return_by } = openView(order, now);
  if (status !== 'delivered')
    throw conflict(
      order,
      `arrives at ${arrives_at}, and cannot be returned before`,
      'Until it ships, it can be cancelled.',
    );
  if (now > new Date(return_by)) throw conflict(order, `could be returned until ${return_by}`, 'Tell your person.');
  const back = new Map(goingBack(order, wanted).map(({ goods, quantity }) => [goods.variant.id, quantity]));
  const items = order.items.map((line) => {
    const { goods, quantity } = line;
    if (goods.kind !== 'article') return line;
    const returned = goods.returned + (back.get(goods.variant.id) ?? 0);
    const worth = (count: number): number => Math.floor((goods.chargedMinor * count) / quantity);
    return {
      ...line,
      goods: { ...goods, returned },
      totalMinor: line.totalMinor - worth(returned) + worth(goods.returned),
    };
  });
  return priceAlteration(shopSeller, order, items, now);
}

/** In one order, so that an approval doesn't depend on how the items were listed. */
export const statedItems = (wanted: Wanted[] | undefined): JsonObject[] | 'all' =>
  wanted
    ? merged(wanted)
        .sort((a, b) => (a.id < b.id ? -1 : 1))
        .map(({ id, quantity }) => ({ id, quantity }))
    : 'all';

/** Binds the order's version, the items and the exact refund. */
export function parametersOf(
  order: ShopOrder,
  { kind, refundMinor }: Alteration<Goods>,
  wanted: Wanted[] | undefined,
): JsonObject {
  const { id, version, currency } = order;
  return { order_id: id, version, ...(kind === 'modify' && { items: statedItems(wanted) }), refundMinor, currency };
}

export function consentRequestFor(
  order: ShopOrder,
  alteration: Alteration<Goods>,
  wanted: Wanted[] | undefined,
): ConsentRequest {
  const isReturn = alteration.kind === 'modify';
  const lines = goingBack(order, wanted).map((line) => ({ ...line, goods: { ...line.goods, returned: 0 } }));
  const [goods, refund] = [describeItems(shopSeller, lines), formatMoney(alteration.refundMinor, order.currency)];
  return {
    agentId: SHOP.agentId,
    action: ACTIONS[alteration.kind],
    parameters: parametersOf(order, alteration, wanted),
    humanReadable: isReturn
      ? `Return to ${SHOP.name}: ${goods}. You get back ${refund}. Shipping is not refunded.`
      : `Cancel your order at ${SHOP.name}: ${goods}. You get back ${refund}.`,
    details: [
      { label: 'Order', value: order.id },
      { label: isReturn ? 'Going back' : 'Items', value: goods },
      ...(isReturn ? [] : [{ label: 'Status', before: 'Confirmed', value: 'Cancelled' }]),
      { label: 'Refund', value: refund },
    ],
  };
}
