import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { describeMoney } from '@/lib/base/money';
import type { CallUnit } from '@/lib/kernel/call';
import { choiceField, integerField, nameField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { describeItems } from '@/lib/payments/orders/lifecycle';
import { totalOf } from '@/lib/payments/orders/order';
import { breakdownSchema, issueQuotes, type Offer, type Quoted } from '@/lib/payments/quotes';
import type { Line } from '@/lib/payments/storefront/wanted';
import { addressField } from './address';
import { catalogOf, SHOP, type Shelf, shelfOf } from './catalog/catalog';
import { SHOP_NOTICE } from './catalog/view';
import { articlesOf } from './goods';
import { lineView, scheduleOf, viewLines } from './orders/view';
import { type PricedCart, priceCart } from './pricing';
import { shopSeller } from './seller';
import { freeShippingFrom, SHIPPING_OPTIONS } from './tariff';
import { quoting } from './topics';

export const itemsField = z
  .array(
    z.object({
      id: nameField("A variant's id.", LIMITS.idLength),
      quantity: integerField('How many of it.', 1, LIMITS.lineQuantity),
    }),
  )
  .min(1)
  .max(LIMITS.cartLines);

/** The address is left out of what is signed, because a quote's hash is public and an address can be guessed. */
export async function signCart(
  unit: CallUnit,
  { catalog }: Shelf,
  { items, breakdown }: PricedCart,
): Promise<Quoted<Offer>> {
  const offer: Offer = {
    merchantId: SHOP.merchantId,
    provider: 'catalog',
    item: describeItems(shopSeller, items),
    totalMinor: totalOf(items),
    currency: catalog.currency,
    goods: { items: articlesOf(items).map(({ goods, quantity }) => ({ id: goods.variant.id, quantity })) },
    items,
    isPersonal: true,
    breakdown,
  };
  const [issued] = await issueQuotes(unit, [offer]);
  if (!issued) throw new Error('A cart was not quoted');
  return issued;
}

export const quoteCart = defineOperation({
  name: 'quote_cart',
  title: 'Price a cart',
  description:
    'Get a signed ten-minute quote for a cart, with shipping, tax and any discount. It holds no stock. To buy, pass quote_id to place_order.',
  input: z.object({
    items: itemsField.describe('From search_products.'),
    shipping_address: addressField,
    shipping_option: choiceField('The default is standard.', SHIPPING_OPTIONS).optional(),
    discount_code: nameField('If your person has one.', 40).optional(),
  }),
  output: z.object({
    quote_id: z.string(),
    total_minor: z.int().describe('All that will be paid.'),
    currency: z.string(),
    breakdown: breakdownSchema,
    items: z.array(lineView),
    shipping_option: z.enum(SHIPPING_OPTIONS),
    shipping_options: z.array(
      z.object({
        id: z.enum(SHIPPING_OPTIONS),
        price_minor: z.int(),
        free_from_minor: z.int().nullable().describe('It is free once the items, less any discount, come to this.'),
        arrives_at: z.string(),
      }),
    ),
    summary: z.string(),
    expires_at: z.string(),
    quote_jws: z.string(),
    quote_hash: z.string(),
    notice: z.string(),
  }),
  example: () => ({
    items: [{ id: 'coffee-house-ground-250-g', quantity: 2 }],
    shipping_address: {
      name: 'Alex Sample',
      line1: '1 Sample Street',
      city: 'Madrid',
      postal_code: '28001',
      country: 'ES',
    },
  }),
  inputsFrom: { items: 'search_products.products.variants', shipping_address: 'person' },
  authority: 'anyone',
  safety: 'read',
  effects: [quoting(({ items }: { items: Line[] }) => items)],
  refusals: ['product_not_found', 'out_of_stock', 'discount_invalid'],
  command: ['items', 'shipping_address'],
  summarize: ({ summary, total_minor, currency, breakdown, quote_id }) =>
    `${summary}. The total is ${describeMoney(total_minor, currency)} (${breakdown
      .map(({ label, amount_minor }) => `${label} ${describeMoney(amount_minor, currency)}`)
      .join(', ')}). quote_id ${quote_id}`,

  async handle({ items, shipping_address: address, shipping_option: option = 'standard', discount_code }, call) {
    const catalog = await catalogOf(call.read, call.sandbox.id);
    return call.conclude(async (unit) => {
      const shelf = await shelfOf(unit.db, unit.sandbox, catalog, unit.now);
      const priced = priceCart(shelf, { items, address, option, discountCode: discount_code });
      const { offer, quote } = await signCart(unit, shelf, priced);
      return {
        quote_id: quote.id,
        total_minor: offer.totalMinor,
        currency: offer.currency,
        breakdown: offer.breakdown ?? [],
        items: viewLines(priced.items),
        shipping_option: option,
        shipping_options: priced.shipping.map(({ id, priceMinor }) => ({
          id,
          price_minor: priceMinor,
          free_from_minor: freeShippingFrom(id, offer.currency),
          arrives_at: scheduleOf(id, unit.now).arrives.toISOString(),
        })),
        summary: offer.item,
        expires_at: quote.expiresAt,
        quote_jws: quote.jws,
        quote_hash: quote.hash,
        notice: SHOP_NOTICE,
      };
    });
  },
});
