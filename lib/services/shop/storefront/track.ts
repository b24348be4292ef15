import { serviceFeeOf } from '@/lib/payments/service-fee';
import type { Tracked } from '@/lib/payments/storefront/storefront';
import { toPostal } from '@/lib/services/shop/address';
import { articlesOf, deliveryOf, pricedLine, type ShopOrder } from '@/lib/services/shop/goods';
import { scheduleOf } from '@/lib/services/shop/orders/view';
import { discountFor, SHIPPING, shareOf, shippingPrice } from '@/lib/services/shop/tariff';

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** An order keeps only what each line came to, so its discount and shipping are worked out again, and the rest is tax. */
function breakdownOf({ items, currency }: ShopOrder): Tracked['breakdown'] {
  const [articles, { option, discountCode }] = [articlesOf(items), deliveryOf(items)];
  const discount = discountCode === undefined ? undefined : discountFor(discountCode);
  const listed = articles.map(({ goods, quantity }) => goods.unitMinor * quantity);
  const [subtotal, off] = [sum(listed), sum(listed.map((minor) => shareOf(minor, 100 * (discount?.percent ?? 0))))];
  const variants = articles.map(({ goods }) => goods.variant);
  const postage = shippingPrice(option, { currency, variants, goodsMinor: subtotal - off }, discount);
  const charged = sum(
    items.map(({ goods, totalMinor }) => (goods.kind === 'article' ? goods.chargedMinor : totalMinor)),
  );
  const fee = serviceFeeOf(items);
  return [
    { kind: 'subtotal', label: 'Items', amount_minor: subtotal },
    ...(off > 0 ? [{ kind: 'discount', label: `Code ${discountCode}`, amount_minor: -off }] : []),
    { kind: 'shipping', label: SHIPPING[option].title, amount_minor: postage },
    { kind: 'tax', label: 'Tax', amount_minor: charged - (subtotal - off + postage) },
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
