import type { JsonObject } from '@/lib/base/json';
import { formatMoney } from '@/lib/base/money';
import { invalidRequest, quoted, unlessRefused } from '@/lib/base/refusal';
import { attempting, Baseless } from '@/lib/kernel/effect-rules';
import { type OrderDesk, type Plan, toolNames } from '@/lib/payments/orders/desk';
import { describeItems, priceAlteration } from '@/lib/payments/orders/lifecycle';
import type { Alteration, LineItem } from '@/lib/payments/orders/order';
import { CANCELLED_ROW, conflict } from '@/lib/payments/orders/plan';
import type { Line } from '@/lib/payments/storefront/wanted';
import { SHOP } from '@/lib/services/shop/catalog/catalog';
import { type Article, articlesOf, type Goods, type ShopOrder } from '@/lib/services/shop/goods';
import { merged } from '@/lib/services/shop/pricing';
import { itemsField } from '@/lib/services/shop/quote-cart';
import { shopSeller } from '@/lib/services/shop/seller';
import { RETURN_DAYS } from '@/lib/services/shop/tariff';
import { factsOfArticles, RETURNING } from '@/lib/services/shop/topics';
import { describeOrder, type ShopOrderView, shopOrderView, viewShopOrder } from './view';

function planCancellation(order: ShopOrder, now: Date): Alteration<Goods> {
  const { status, ships_at, arrives_at } = viewShopOrder(order, now);
  if (status === 'returned') throw conflict(order, 'is already returned');
  if (status === 'confirmed') return priceAlteration(shopSeller, order, undefined, now);
  throw conflict(
    order,
    `shipped at ${ships_at}, so it cannot be cancelled`,
    `It can be returned from ${arrives_at}, if your person wants that.`,
  );
}

/** The lines that go back, each with the quantity that does. Without `wanted`, all that is left. */
function goingBack(order: ShopOrder, wanted: Line[] | undefined): LineItem<Article>[] {
  const kept = articlesOf(order.items).map((line) => ({ ...line, quantity: line.quantity - line.goods.returned }));
  if (!wanted) return kept.filter(({ quantity }) => quantity > 0);
  return merged(wanted).map(({ id, quantity }) => {
    const line = kept.find(({ goods }) => goods.variant.id === id);
    if (line && quantity <= line.quantity) return { ...line, quantity };
    throw invalidRequest(
      `Order ${order.id} has ${line?.quantity ?? 0} of ${quoted(id)} to return, not ${quantity}.`,
      'get_shop_order gives its items.',
    );
  });
}

/** However a line is returned, piece by piece or at once, the refunds add up to what it cost. Shipping is kept. */
function planReturn(order: ShopOrder, wanted: Line[] | undefined, now: Date): Alteration<Goods> {
  const { status, arrives_at, return_by } = viewShopOrder(order, now);
  if (status === 'returned') throw conflict(order, 'is already returned');
  if (status !== 'delivered')
    throw conflict(
      order,
      `arrives at ${arrives_at}, and cannot be returned before`,
      'Until it ships, it can be cancelled.',
    );
  if (now > new Date(return_by)) throw conflict(order, `could be returned until ${return_by}`);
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
const statedItems = (wanted: Line[] | undefined): JsonObject[] | 'all' =>
  wanted
    ? merged(wanted)
        .sort((a, b) => (a.id < b.id ? -1 : 1))
        .map(({ id, quantity }) => ({ id, quantity }))
    : 'all';

function planOf(order: ShopOrder, alteration: Alteration<Goods>, wanted: Line[] | undefined): Plan<Goods> {
  const isReturn = alteration.kind === 'modify';
  const lines = goingBack(order, wanted).map((line) => ({ ...line, goods: { ...line.goods, returned: 0 } }));
  const [goods, refund] = [describeItems(shopSeller, lines), formatMoney(alteration.refundMinor, order.currency)];
  return {
    alteration,
    terms: isReturn ? { items: statedItems(wanted) } : {},
    sentence: isReturn
      ? `Return to ${SHOP.name}: ${goods}. You get back ${refund}. Shipping is not refunded.`
      : `Cancel your order at ${SHOP.name}: ${goods}. You get back ${refund}.`,
    details: [
      { label: 'Order', value: order.id },
      { label: isReturn ? 'Going back' : 'Items', value: goods },
      ...(isReturn ? [] : [CANCELLED_ROW]),
    ],
  };
}

/** The facts of a return are those of the items that go back. */
const returning: OrderDesk['returning'] = (kind, alteringOf) =>
  attempting(kind, RETURNING, async (asked, call) => {
    const found = await alteringOf(asked, call);
    if (!found) return undefined;
    const [order, { order_id }] = [found.order as ShopOrder | undefined, asked];
    const lines = order && (await unlessRefused(() => goingBack(order, asked.items as Line[] | undefined)));
    if (!order || !lines?.length) return new Baseless({ order_id });
    const { merchantId: merchant_id, currency } = order;
    return { ...factsOfArticles(lines), merchant_id, currency, order_id, refund_minor: found.alteration?.refundMinor };
  });

export const shopOrders = {
  noun: 'shop order',
  names: { ...toolNames('shop'), modify: 'return_shop_order' } as const,
  placedBy: 'place_order.order.id',
  view: shopOrderView,
  show: viewShopOrder,
  describe: describeOrder,
  changes: { items: itemsField.describe('What to return. The default is everything.').optional() },
  plan: ({ now }, order, wanted) =>
    planOf(order, wanted ? planReturn(order, wanted.items, now) : planCancellation(order, now), wanted?.items),
  rules: `It can be cancelled until it ships, and returned within ${RETURN_DAYS} days of arrival. Shipping is not refunded on a return.`,
  missing: 'not_found',
  stated: ({ items }) => ({ items: statedItems(items) }),
  returning,
} satisfies OrderDesk<Goods, { items?: Line[] }, ShopOrderView>;
