import { z } from 'zod';
import { attempting, defineTopic, type EffectRule } from '@/lib/kernel/effect-rules';
import type { LineItem } from '@/lib/payments/orders/order';
import type { Line } from '@/lib/payments/storefront/wanted';
import { addressView } from './address';
import { SHOP } from './catalog/catalog';
import { CONDITIONS } from './catalog/product';
import { type Article, articlesOf, deliveryOf, type Goods } from './goods';
import { SHIPPING_OPTIONS } from './tariff';

const articleFacts = z.object({
  cart: z.string().describe('Exactly what it holds, in the order of the ids, as in "2 x a, 1 x b".'),
  variant_id: z.string().describe('The one variant, or mixed.'),
  product_id: z.string().describe('The one product, or mixed.'),
  variant_ids: z.array(z.string()),
  product_ids: z.array(z.string()),
  items: z.array(
    z.object({ id: z.string(), product_id: z.string(), quantity: z.int(), options: z.record(z.string(), z.string()) }),
  ),
  lines: z.int().describe('How many different variants.'),
  quantity: z.int().describe('Of all of them together.'),
  pieces: z.int().describe('The quantity, counting each piece of a multipack.'),
  condition: z.enum([...CONDITIONS, 'mixed']),
  subscription: z.boolean().describe('Whether any of it renews.'),
});

export const goodsFacts = articleFacts.extend({
  shipping_option: z.enum(SHIPPING_OPTIONS),
  shipping_address: addressView,
  street: z.string().describe('Both lines of that address in one text, for like.'),
  discount_code: z.string().nullable(),
});

const shared = <Value extends string>(values: Value[]): Value | 'mixed' =>
  new Set(values).size === 1 ? (values[0] ?? 'mixed') : 'mixed';

export function factsOfArticles(articles: LineItem<Article>[]): z.output<typeof articleFacts> {
  const items = articles
    .map(({ goods: { variant, productId }, quantity }) => ({
      id: variant.id,
      product_id: productId,
      quantity,
      options: variant.options,
    }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const [variantIds, productIds] = [items.map(({ id }) => id), [...new Set(items.map(({ product_id }) => product_id))]];
  return {
    cart: items.map(({ id, quantity }) => `${quantity} x ${id}`).join(', '),
    variant_id: shared(variantIds),
    product_id: shared(productIds),
    variant_ids: variantIds,
    product_ids: productIds,
    items,
    lines: items.length,
    quantity: items.reduce((sum, { quantity }) => sum + quantity, 0),
    pieces: articles.reduce((sum, { goods, quantity }) => sum + quantity * (goods.variant.packSize ?? 1), 0),
    condition: shared(articles.map(({ goods }) => goods.variant.condition ?? 'new')),
    subscription: articles.some(({ goods }) => goods.variant.renewsEveryDays !== undefined),
  };
}

export function factsOfGoods(items: LineItem<Goods>[]): z.output<typeof goodsFacts> {
  const { option, address, discountCode = null } = deliveryOf(items);
  return {
    ...factsOfArticles(articlesOf(items)),
    shipping_option: option,
    shipping_address: address,
    street: `${address.line1} ${address.line2 ?? ''}`.trim(),
    discount_code: discountCode,
  };
}

export const BROWSING = defineTopic({
  name: 'products',
  verb: ['look at', 'looked at'],
  noun: "the shop's products",
  facts: z.object({ query: z.string().optional(), id: z.string().describe('The product that was read.').optional() }),
});

const CART = defineTopic({
  name: 'cart',
  subject: 'quote',
  verb: ['price', 'priced'],
  noun: 'a cart',
  facts: z.object({ merchant_id: z.string(), variant_ids: z.array(z.string()) }),
  describe: ({ variant_ids }) => `a cart of ${variant_ids.join(', ')}`,
});

export const quoting = <Input>(linesOf: (input: Input) => Line[]): EffectRule<Input> =>
  attempting('read', CART, (input) => ({
    merchant_id: SHOP.merchantId,
    variant_ids: linesOf(input).map(({ id }) => id),
  }));

/** Its facts are those of the items that go back. */
export const RETURNING = defineTopic({
  name: 'goods_return',
  subject: 'order',
  verb: ['return', 'returned'],
  noun: 'goods',
  facts: articleFacts.extend({
    merchant_id: z.string(),
    currency: z.string(),
    order_id: z.string(),
    refund_minor: z.int().optional(),
  }),
  describe: ({ cart, order_id }) => `${cart} from ${order_id}`,
});
