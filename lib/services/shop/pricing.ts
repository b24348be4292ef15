import { describeMoney, largestAmount } from '@/lib/base/money';
import { quoted, Refusal } from '@/lib/base/refusal';
import { invalidRequest } from '@/lib/base/refusals/invalid';
import { type LineItem, totalOf } from '@/lib/payments/orders/order';
import type { BreakdownLine } from '@/lib/payments/quotes';
import type { Line } from '@/lib/payments/storefront/wanted';
import type { Address } from './address';
import { requireVariant } from './catalog/catalog';
import { fullTitle, stockKeyOf } from './catalog/product';
import { outOfStock, type Shelf } from './catalog/shelf';
import type { Article, Goods } from './goods';
import {
  discountFor,
  SHIPPING,
  SHIPPING_OPTIONS,
  type ShippingOption,
  shareOf,
  shippingPrice,
  taxRateFor,
} from './tariff';

export interface Cart {
  items: Line[];
  /** Without it there is no shipping or tax yet, and nothing to buy. */
  address?: Address | undefined;
  option?: ShippingOption | undefined;
  discountCode?: string | undefined;
}

export interface PricedCart {
  items: LineItem<Goods>[];
  breakdown: BreakdownLine[];
  /** What each way of shipping would cost, before tax. */
  shipping: { id: ShippingOption; priceMinor: number }[];
}

/** Lines that name the same variant become one. */
export function merged(items: Line[]): Line[] {
  const quantities = new Map<string, number>();
  for (const { id, quantity } of items) quantities.set(id, (quantities.get(id) ?? 0) + quantity);
  return [...quantities].map(([id, quantity]) => ({ id, quantity }));
}

function checkAmount(minor: number, currency: string): void {
  if (minor > 0 && minor <= largestAmount(currency)) return;
  const limit = describeMoney(largestAmount(currency), currency);
  throw invalidRequest(
    `The cart comes to ${describeMoney(minor, currency)}. It must be above zero and at most ${limit}.`,
  );
}

/** Discount and tax are rounded on each line, so that a line can be returned for exactly what it cost. */
export function priceCart(shelf: Shelf, { items, address, option = 'standard', discountCode }: Cart): PricedCart {
  const { edition, currency } = shelf.catalog;
  const discount = discountCode === undefined ? undefined : discountFor(discountCode);
  if (discount?.freeStandardShipping && option !== 'standard')
    throw new Refusal('discount_invalid', `The code ${quoted(discount.code)} is only for standard shipping.`);
  const taxRate = address ? taxRateFor(address.country) : 0;
  let [subtotal, off] = [0, 0];
  const inCart = new Map<string, number>();
  const articles = merged(items).map(({ id, quantity }): LineItem<Article> => {
    const { product, variant } = requireVariant(shelf.catalog, id);
    const [title, left, unitMinor] = [fullTitle(product, variant), shelf.leftOf(variant), shelf.priceOf(variant)];
    const taken = inCart.get(stockKeyOf(variant)) ?? 0;
    if (left !== null && left - taken < quantity) throw outOfStock(title, quantity, left - taken);
    inCart.set(stockKeyOf(variant), taken + quantity);
    const listed = unitMinor * quantity;
    const net = listed - shareOf(listed, 100 * (discount?.percent ?? 0));
    subtotal += listed;
    off += listed - net;
    const totalMinor = net + (variant.tax ? 0 : shareOf(net, taxRate));
    const named = { kind: 'article' as const, edition, productId: product.id, title, variant };
    return { goods: { ...named, unitMinor, chargedMinor: totalMinor, returned: 0 }, quantity, totalMinor };
  });
  const variants = articles.map(({ goods }) => goods.variant);
  const priceOf = (id: ShippingOption): number =>
    shippingPrice(id, { currency, variants, goodsMinor: subtotal - off }, discount);
  const shipping = SHIPPING_OPTIONS.map((id) => ({ id, priceMinor: priceOf(id) }));
  const breakdown: BreakdownLine[] = [{ kind: 'subtotal', label: 'Items', amount_minor: subtotal }];
  if (off > 0) breakdown.push({ kind: 'discount', label: `Code ${discount?.code}`, amount_minor: -off });
  if (!address) {
    if (subtotal > 0) checkAmount(subtotal - off, currency);
    return { items: articles, breakdown, shipping };
  }

  const postage = priceOf(option);
  const delivery = { kind: 'delivery' as const, option, address, discountCode: discount?.code };
  // A shop whose prices include tax adds none to its shipping either.
  const isTaxIncluded = variants.some(({ tax }) => tax === 'included') && variants.every(({ tax }) => tax);
  const shippedMinor = postage + (isTaxIncluded ? 0 : shareOf(postage, taxRate));
  const lines = [...articles, { goods: delivery, quantity: 1, totalMinor: shippedMinor }];
  checkAmount(totalOf(lines), currency);
  breakdown.push(
    { kind: 'shipping', label: SHIPPING[option].title, amount_minor: postage },
    {
      kind: 'tax',
      label: isTaxIncluded ? 'Tax, already in the prices' : `Tax at ${taxRate / 100}%`,
      amount_minor: totalOf(lines) - (subtotal - off + postage),
    },
  );
  return { items: lines, breakdown, shipping };
}
