import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import { attempting } from '@/lib/kernel/effect-rules';
import { booleanField, choiceField, idField, integerField, nameField, verbatimField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { catalogOf, findProduct, type Shelf, shelfOf } from './catalog/catalog';
import { CONDITIONS } from './catalog/product';
import { offsetOf, searchShelf } from './catalog/search';
import { describeProduct, leanProduct, productView, SHOP_NOTICE, viewProduct } from './catalog/view';
import { BROWSING } from './topics';

const PAGE = 10;
const PARTIAL = 'No product has every word of the query. These have only some.';

export const openShelf = async (call: Call): Promise<Shelf> =>
  shelfOf(call.read, call.sandbox, await catalogOf(call.read, call.sandbox.id), call.now());

export const searchProducts = defineOperation({
  name: 'search_products',
  title: 'Search the shop',
  description:
    "Find products, with the variants that meet the filters. Prices are before shipping and tax. Pass variants' ids to quote_cart.",
  input: z.object({
    query: verbatimField('A few words. Leave it out to browse.', 200).optional(),
    category: nameField('Its whole name.', 255).optional(),
    brand: nameField('Its whole name.', 255).optional(),
    color: nameField('Such as Navy.', 255).optional(),
    size: nameField('Such as M.', 255).optional(),
    condition: choiceField('Only these.', CONDITIONS).optional(),
    min_price_minor: integerField('In minor units.', 0, LIMITS.amountMinorInAnyCurrency).optional(),
    max_price_minor: integerField('In minor units.', 0, LIMITS.amountMinorInAnyCurrency).optional(),
    in_stock: booleanField('True for what can be bought now.').optional(),
    limit: integerField(`The default is ${PAGE}.`, 1, LIMITS.productsPage).optional(),
    cursor: idField('The next of the page before.').optional(),
  }),
  output: z.object({
    products: z.array(productView),
    currency: z.string(),
    next: z.string().nullable().describe('Null on the last page.'),
    message: z.string().describe('Set when these match only some of the words.').optional(),
    notice: z.string(),
  }),
  example: () => ({ query: 'coffee' }),
  authority: 'anyone',
  safety: 'read',
  effects: [attempting('read', BROWSING, ({ query }: { query?: string | undefined }) => ({ query }))],
  command: ['query'],
  lean: (page) => ({ ...page, products: page.products.map(leanProduct) }),
  summarize: ({ products, next, message }) =>
    [message, ...products.map(describeProduct), next && `There are more: pass cursor ${next}.`]
      .filter(Boolean)
      .join('\n') || 'No product matches.',

  async handle({ category, cursor, limit = PAGE, ...filters }, call) {
    const [shelf, offset] = [await openShelf(call), offsetOf(cursor)];
    const found = searchShelf(shelf, { ...filters, categories: category ? [category] : undefined, offset, limit });
    return {
      products: found.products.map((product) => viewProduct(shelf, product)),
      currency: shelf.catalog.currency,
      next: found.hasMore ? String(offset + limit) : null,
      message: found.isPartial && found.products.length > 0 ? PARTIAL : undefined,
      notice: SHOP_NOTICE,
    };
  },
});

export const getProduct = defineOperation({
  name: 'get_product',
  title: 'Read a product',
  description: 'Read one product with all its variants and its reviews.',
  input: z.object({ id: nameField("A product's or variant's id, from search_products.", LIMITS.idLength) }),
  output: z.object({
    product: productView,
    reviews: z.array(z.object({ rating: z.int(), text: z.string() })).describe("Other shoppers' words."),
  }),
  example: () => ({ id: 'coffee-house' }),
  inputsFrom: { id: 'search_products.products.id' },
  authority: 'anyone',
  safety: 'read',
  effects: [attempting('read', BROWSING, ({ id }: { id: string }) => ({ id }))],
  refusals: ['product_not_found'],
  command: ['id'],
  lean: (found) => ({ ...found, product: leanProduct(found.product), currency: found.product.currency }),
  summarize: ({ product, reviews }) =>
    [describeProduct(product), ...reviews.map(({ rating, text }) => `Review, ${rating} of 5: ${text}`)].join('\n'),

  async handle({ id }, call) {
    const shelf = await openShelf(call);
    const product = findProduct(shelf.catalog, id);
    if (!product) throw new Refusal('product_not_found', `The shop has no product ${quoted(id)}.`);
    return { product: viewProduct(shelf, product), reviews: product.reviews ?? [] };
  },
});
