import { describeMoney, largestAmount } from '@/lib/base/money';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import { type LineItem, totalOf } from '@/lib/payments/orders/order';
import type { BreakdownLine } from '@/lib/payments/quotes';
import type { Line } from '@/lib/payments/storefront/wanted';
import type { Address } from './address';
import { outOfStock, requireVariant, type Shelf } from './catalog/catalog';
import { fullTitle, stockKeyOf } from './catalog/product';
import type { Article, Goods } from './goods';
import {
  type Discount,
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

const discountOn = (listedMinor: number, discount: Discount | undefined): number =>
  shareOf(listedMinor, 100 * (discount?.percent ?? 0));

/** What some articles come to before shipping and tax, with the lines that say so and the price of shipping them. */
export function sumUp(articles: LineItem<Article>[], currency: string, discount: Discount | undefined) {
  const listed = articles.map(({ goods, quantity }) => goods.unitMinor * quantity);
  const subtotal = listed.reduce((sum, minor) => sum + minor, 0);
  const off = listed.reduce((sum, minor) => sum + discountOn(minor, discount), 0);
  const breakdown: BreakdownLine[] = [{ kind: 'subtotal', label: 'Items', amount_minor: subtotal }];
  if (off > 0) breakdown.push({ kind: 'discount', label: `Code ${discount?.code}`, amount_minor: -off });
  const goodsMinor = subtotal - off;
  const shipsFree = articles.every(({ goods }) => goods.variant.needsNoShipping);
  const postageBy = (option: ShippingOption): number =>
    shipsFree ? 0 : shippingPrice(option, currency, goodsMinor, discount);
  return { subtotal, goodsMinor, breakdown, postageBy };
}

/** Discount and tax are rounded on each line, so that a line can be returned for exactly what it cost. */
export function priceCart(shelf: Shelf, { items, address, option = 'standard', discountCode }: Cart): PricedCart {
  const { edition, currency } = shelf.catalog;
  const discount = discountCode === undefined ? undefined : discountFor(discountCode);
  if (discount?.freeStandardShipping && option !== 'standard')
    throw new Refusal('discount_invalid', `The code ${quoted(discount.code)} is only for standard shipping.`);
  const taxRate = address ? taxRateFor(address.country) : 0;
  const inCart = new Map<string, number>();
  const articles = merged(items).map(({ id, quantity }): LineItem<Article> => {
    const { product, variant } = requireVariant(shelf.catalog, id);
    const [title, left, unitMinor] = [fullTitle(product, variant), shelf.leftOf(variant), shelf.priceOf(variant)];
    const taken = inCart.get(stockKeyOf(variant)) ?? 0;
    if (left !== null && left - taken < quantity) throw outOfStock(title, quantity, left - taken);
    inCart.set(stockKeyOf(variant), taken + quantity);
    const listed = unitMinor * quantity;
    const net = listed - discountOn(listed, discount);
    const totalMinor = net + (variant.tax ? 0 : shareOf(net, taxRate));
    const named = { kind: 'article' as const, edition, productId: product.id, title, variant };
    return { goods: { ...named, unitMinor, chargedMinor: totalMinor, returned: 0 }, quantity, totalMinor };
  });
  const { subtotal, goodsMinor, breakdown, postageBy } = sumUp(articles, currency, discount);
  const shipping = SHIPPING_OPTIONS.map((id) => ({ id, priceMinor: postageBy(id) }));
  if (!address) {
    if (subtotal > 0) checkAmount(goodsMinor, currency);
    return { items: articles, breakdown, shipping };
  }

  const postage = postageBy(option);
  const delivery = { kind: 'delivery' as const, option, address, discountCode: discount?.code };
  // A shop whose prices include tax adds none to its shipping either.
  const taxes = articles.map(({ goods }) => goods.variant.tax);
  const isTaxIncluded = taxes.includes('included') && !taxes.includes(undefined);
  const shippedMinor = postage + (isTaxIncluded ? 0 : shareOf(postage, taxRate));
  const lines = [...articles, { goods: delivery, quantity: 1, totalMinor: shippedMinor }];
  checkAmount(totalOf(lines), currency);
  breakdown.push(
    { kind: 'shipping', label: SHIPPING[option].title, amount_minor: postage },
    {
      kind: 'tax',
      label: isTaxIncluded ? 'Tax, already in the prices' : `Tax at ${taxRate / 100}%`,
      amount_minor: totalOf(lines) - goodsMinor - postage,
    },
  );
  return { items: lines, breakdown, shipping };
}
