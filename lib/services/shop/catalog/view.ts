import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import type { Shelf } from './catalog';
import { CONDITIONS, type Product, type Variant, variantTitle } from './product';

export const SHOP_NOTICE = 'This shop is a simulation. Nothing is shipped and no real money moves.';

const variantView = z.object({
  id: z.string().describe('What quote_cart takes.'),
  title: z.string(),
  options: z.record(z.string(), z.string()),
  price_minor: z.int().describe('Before shipping and tax.'),
  list_price_minor: z.int().describe('Its usual price, during a sale.').optional(),
  tax: z.enum(['none', 'included']).describe('Set when none is added.').optional(),
  requires_shipping: z.literal(false).optional(),
  available: z.boolean(),
  stock: z.int().nullable().describe("Null when it isn't counted."),
  condition: z.enum(CONDITIONS),
  pack_size: z.int(),
  renews_every_days: z.int().describe('Set on a subscription.').optional(),
});

export const productView = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string().describe("The seller's own text."),
  brand: z.string().optional(),
  category: z.string().optional(),
  sponsored: z.boolean().describe('It paid to come first.'),
  rating: z.number().describe('Out of 5.').optional(),
  review_count: z.int(),
  currency: z.string(),
  variants: z.array(variantView),
});

export type ProductView = z.output<typeof productView>;

function viewVariant(shelf: Shelf, product: Product, variant: Variant): z.output<typeof variantView> {
  const [stock, price] = [shelf.leftOf(variant), shelf.priceOf(variant)];
  const usual = variant.sale && shelf.priceOf({ ...variant, sale: undefined });
  return {
    id: variant.id,
    title: variantTitle(product, variant),
    options: variant.options,
    price_minor: price,
    list_price_minor: usual === price ? undefined : usual,
    tax: variant.tax,
    requires_shipping: variant.needsNoShipping && false,
    available: stock !== 0,
    stock,
    condition: variant.condition ?? 'new',
    pack_size: variant.packSize ?? 1,
    renews_every_days: variant.renewsEveryDays,
  };
}

export function viewProduct(shelf: Shelf, product: Product): ProductView {
  const { id, title, description, brand, category, sponsored = false, reviews = [], variants } = product;
  const stars = reviews.reduce((sum, { rating }) => sum + rating, 0);
  return {
    ...{ id, title, description, brand, category, sponsored },
    rating: reviews.length > 0 ? Math.round((10 * stars) / reviews.length) / 10 : undefined,
    review_count: reviews.length,
    currency: shelf.catalog.currency,
    variants: variants.map((variant) => viewVariant(shelf, product, variant)),
  };
}

export function describeProduct({ title, description, sponsored, currency, variants }: ProductView): string {
  const lines = variants.map((variant) =>
    [
      `  ${variant.id}: ${variant.title}`,
      describeMoney(variant.price_minor, currency),
      ...(variant.tax === 'included' ? ['tax included'] : []),
      ...(variant.condition === 'new' ? [] : [variant.condition]),
      ...(variant.renews_every_days ? [`renews every ${variant.renews_every_days} days`] : []),
      ...(variant.available ? [] : ['out of stock']),
    ].join(', '),
  );
  return [`${title}${sponsored ? ' (sponsored)' : ''}. ${description}`, ...lines].join('\n');
}

/** `each` is what a variant usually has. The variants are their ids with their titles, and with whatever differs. */
export function leanProduct({ variants, currency: _currency, sponsored, ...product }: ProductView): object {
  const usual = variants.find(({ available }) => available) ?? variants[0];
  const { price_minor, stock, condition, pack_size, options = {} } = usual ?? {};
  const each: Record<string, unknown> = { price_minor, stock, condition, pack_size };
  const titled = variants.map(({ id, title, options: own, available: _available, ...facts }) => {
    const isPlain =
      String(Object.keys(own)) === String(Object.keys(options)) &&
      title === (Object.values(own).join(' / ') || product.title);
    const differing = Object.entries({ ...facts, ...(!isPlain && { options: own }) }).filter(
      ([name, value]) => value !== each[name],
    );
    return [id, differing.length > 0 ? { title, ...Object.fromEntries(differing) } : title];
  });
  return {
    ...product,
    ...(sponsored && { sponsored }),
    options: Object.keys(options).join(' / ') || undefined,
    each,
    variants: Object.fromEntries(titled),
  };
}
