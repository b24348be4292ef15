import type { Filters } from '@/lib/payments/storefront/storefront';
import { eachInTurns } from './in-turns';
import type { Product, Variant } from './product';

const FACETS = ['category', 'brand', 'color', 'size', 'condition'] as const;
type Facet = (typeof FACETS)[number];

/** Rules products out without opening them, so that a filter that few meet costs little in a large catalogue. */
export interface FilterIndex {
  /** The places of the products that have each value, in lower case. */
  places: Record<Facet, Map<string, number[]>>;
  lowestMinor: Float64Array;
  highestMinor: Float64Array;
}

export type ShopFilters = Filters & { condition?: Variant['condition'] | undefined };

export async function indexFilters(products: Product[]): Promise<FilterIndex> {
  const index: FilterIndex = {
    places: { category: new Map(), brand: new Map(), color: new Map(), size: new Map(), condition: new Map() },
    lowestMinor: new Float64Array(products.length),
    highestMinor: new Float64Array(products.length),
  };
  function add(facet: Facet, value: string | undefined, at: number): void {
    if (value === undefined) return;
    const list = index.places[facet].get(value.toLowerCase());
    if (!list) index.places[facet].set(value.toLowerCase(), [at]);
    else if (list.at(-1) !== at) list.push(at);
  }
  await eachInTurns(products, ({ category, brand, variants }, at) => {
    add('category', category, at);
    add('brand', brand, at);
    for (const { options, condition = 'new' } of variants) {
      add('color', options.color, at);
      add('size', options.size, at);
      add('condition', condition, at);
    }
    const prices = variants.flatMap(({ priceMinor, sale }) => (sale ? [priceMinor, sale.priceMinor] : priceMinor));
    index.lowestMinor[at] = Math.min(...prices);
    index.highestMinor[at] = Math.max(...prices);
  });
  return index;
}

/**
 * For each product, 1 if it may have a variant that meets the filters. Its variants must still be checked, since one may
 * have the colour and another the size.
 */
export function sift(
  { places, lowestMinor, highestMinor }: FilterIndex,
  filters: ShopFilters,
  markup: number,
): Uint8Array {
  const {
    categories,
    min_price_minor: leastMinor = 0,
    max_price_minor: mostMinor = Number.POSITIVE_INFINITY,
  } = filters;
  let kept = new Uint8Array(lowestMinor.length).fill(1);
  for (const facet of FACETS) {
    const wanted = [(facet === 'category' ? categories : filters[facet]) ?? []].flat();
    if (wanted.length === 0) continue;
    const before = kept;
    kept = new Uint8Array(before.length);
    for (const value of wanted)
      for (const at of places[facet].get(value.toLowerCase()) ?? []) kept[at] = before[at] ?? 0;
  }
  if (leastMinor === 0 && mostMinor === Number.POSITIVE_INFINITY) return kept;
  // A unit's slack each way covers the rounding of a marked-up price.
  const [least, most] = [(leastMinor - 1) / markup, (mostMinor + 1) / markup];
  for (let at = 0; at < kept.length; at += 1)
    if ((lowestMinor[at] ?? 0) > most || (highestMinor[at] ?? 0) < least) kept[at] = 0;
  return kept;
}
