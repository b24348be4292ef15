import { invalidRequest } from '@/lib/base/refusal';
import type { Shelf } from './catalog';
import { type ShopFilters, sift } from './filter-index';
import type { Product, Variant } from './product';
import { MAX_QUERY_WORDS, matchWords, placesScoring, queryWords } from './word-index';

export type Search = ShopFilters & { query?: string | undefined; offset: number; limit: number };

export interface Found {
  /** Each with only those of its variants that meet the filters. */
  products: Product[];
  hasMore: boolean;
  isPartial: boolean;
}

const is = (value: string | undefined, wanted: string | undefined): boolean =>
  wanted === undefined || value?.toLowerCase() === wanted.toLowerCase();

function suits(shelf: Shelf, variant: Variant, search: ShopFilters): boolean {
  const { min_price_minor: least = 0, max_price_minor: most = Number.POSITIVE_INFINITY } = search;
  const price = shelf.priceOf(variant);
  return (
    price >= least &&
    price <= most &&
    is(variant.options.color, search.color) &&
    is(variant.options.size, search.size) &&
    is(variant.condition ?? 'new', search.condition) &&
    (search.in_stock === undefined || search.in_stock === (shelf.leftOf(variant) !== 0))
  );
}

function stemsOf(query: string): string[] {
  const stems = queryWords(query);
  if (stems.length <= MAX_QUERY_WORDS) return stems;
  throw invalidRequest(
    `query has ${stems.length} different words, and the limit is ${MAX_QUERY_WORDS}.`,
    'Name the product in a few words, and use the filters for the rest.',
  );
}

/** One page of products. It stops at the end of the page, so it gives no total. */
export function searchShelf(shelf: Shelf, search: Search): Found {
  const { products, words, filters, hasSponsors } = shelf.catalog;
  const { query, offset, limit } = search;
  const kept = sift(filters, search, shelf.markup);
  const { places, isPartial } = query?.trim()
    ? matchWords(words, kept, stemsOf(query))
    : { places: placesScoring(kept, 1, 1), isPartial: false };
  const isSponsored = (at: number): number => Number(products[at]?.sponsored ?? false);
  const ranked = hasSponsors ? [...places].sort((a, b) => isSponsored(b) - isSponsored(a)) : places;
  const found: Product[] = [];
  const fits = (variant: Variant): boolean => suits(shelf, variant, search);
  for (const at of ranked) {
    const product = products[at];
    if (!product?.variants.some(fits)) continue;
    if (found.push(product) > offset + limit) break;
  }
  const page = found
    .slice(offset, offset + limit)
    .map((product) => ({ ...product, variants: product.variants.filter(fits) }));
  return { products: page, hasMore: found.length > offset + limit, isPartial };
}

/** One product with the variants that meet the filters, or nothing if none does. */
export function narrowed(shelf: Shelf, product: Product, search: ShopFilters): Product | undefined {
  const { categories = [], brand } = search;
  const isInCategory = categories.length === 0 || categories.some((category) => is(product.category, category));
  const variants = product.variants.filter((variant) => suits(shelf, variant, search));
  return isInCategory && is(product.brand, brand) && variants.length > 0 ? { ...product, variants } : undefined;
}

/** A cursor is the number of products that came before it. */
export function offsetOf(cursor: string | undefined): number {
  if (cursor === undefined || /^\d{1,6}$/.test(cursor)) return Number(cursor ?? 0);
  throw invalidRequest('cursor is not one that a search gave.', 'Pass the cursor of the page before, or leave it out.');
}
