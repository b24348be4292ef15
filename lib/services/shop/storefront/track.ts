import { serviceFeeOf } from '@/lib/payments/orders/order';
import type { Tracked } from '@/lib/payments/storefront/storefront';
import { toPostal } from '@/lib/services/shop/address';
import { articlesOf, deliveryOf, pricedLine, type ShopOrder } from '@/lib/services/shop/goods';
import { scheduleOf } from '@/lib/services/shop/orders/view';
import { sumUp } from '@/lib/services/shop/pricing';
import { discountFor, SHIPPING } from '@/lib/services/shop/tariff';

/** An order keeps only what each line came to, so its discount and shipping are worked out again, and the rest is tax. */
function breakdownOf({ items, currency }: ShopOrder): Tracked['breakdown'] {
  const { option, discountCode } = deliveryOf(items);
  const discount = discountCode === undefined ? undefined : discountFor(discountCode);
  const { goodsMinor, breakdown, postageBy } = sumUp(articlesOf(items), currency, discount);
  const [postage, fee] = [postageBy(option), serviceFeeOf(items)];
  const charged = items.map(({ goods, totalMinor }) => (goods.kind === 'article' ? goods.chargedMinor : totalMinor));
  return [
    ...breakdown,
    { kind: 'shipping', label: SHIPPING[option].title, amount_minor: postage },
    { kind: 'tax', label: 'Tax', amount_minor: charged.reduce((sum, minor) => sum + minor) - goodsMinor - postage },
    ...(fee > 0 ? [{ kind: 'fee', label: 'Service fee', amount_minor: fee }] : []),
  ];
}

export function track(order: ShopOrder): Tracked {
  const { option, address } = deliveryOf(order.items);
  const { ships, arrives } = scheduleOf(option, order.createdAt);
  return {
    lines: articlesOf(order.items).map((line) => ({ ...pricedLine(line), returned: line.goods.returned })),
    breakdown: breakdownOf(order),
    address: toPostal(address),
    shipping: SHIPPING[option].title,
    ships,
    arrives,
  };
}
