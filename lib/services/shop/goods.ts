import type { LineItem, Order } from '@/lib/payments/orders/order';
import type { PricedLine } from '@/lib/payments/storefront/storefront';
import type { Address } from './address';
import type { Variant } from './catalog/product';
import { SHIPPING, type ShippingOption } from './tariff';

/** A variant as it was quoted, so that an order outlives its catalogue. */
export interface Article {
  kind: 'article';
  edition: string;
  productId: string;
  title: string;
  variant: Variant;
  unitMinor: number;
  /** For the whole line, after its discount and with its tax. A return gives back its share of this. */
  chargedMinor: number;
  returned: number;
}

/** The last line of every order. */
export interface Delivery {
  kind: 'delivery';
  option: ShippingOption;
  address: Address;
  discountCode?: string | undefined;
}

export type Goods = Article | Delivery;
export type ShopOrder = Order<Goods>;

export const articlesOf = (items: LineItem<Goods>[]): LineItem<Article>[] =>
  items.filter((item): item is LineItem<Article> => item.goods.kind === 'article');

export function deliveryOf(items: LineItem<Goods>[]): Delivery {
  const goods = items.at(-1)?.goods;
  if (goods?.kind !== 'delivery') throw new Error('A shop order has no delivery');
  return goods;
}

/** These words reach the ledger, so they say nothing of the address. */
export function describeGoods(goods: Goods): string {
  if (goods.kind === 'delivery') return SHIPPING[goods.option].title;
  const { title, variant, returned } = goods;
  const { condition = 'new', renewsEveryDays } = variant;
  return [
    title,
    ...(condition === 'new' || title.toLowerCase().includes(condition) ? [] : [condition]),
    ...(renewsEveryDays ? [`a subscription that renews every ${renewsEveryDays} days`] : []),
    ...(returned > 0 ? [`${returned} returned`] : []),
  ].join(', ');
}

export const pricedLine = ({ goods, quantity }: LineItem<Article>): PricedLine => ({
  id: goods.variant.id,
  title: describeGoods({ ...goods, returned: 0 }),
  quantity,
  unitMinor: goods.unitMinor,
});
