import { invalidRequest, quoted } from '@/lib/base/refusal';
import type { ListedProduct, ListedVariant } from '@/lib/payments/storefront/storefront';
import { optionsOf, type Selected, selectionsOf } from './product-document';

const same = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

const hasAll = (variant: ListedVariant, selected: Selected[]): boolean =>
  selected.every(({ name, label }) =>
    selectionsOf(variant).some((own) => same(own.name, name) && same(own.label, label)),
  );

/** The first that can be bought, or else the first. */
export const featuredOf = (variants: ListedVariant[]): ListedVariant | undefined =>
  variants.find(({ available }) => available) ?? variants[0];

/** As many of the selections as some variant has. Those that `preferences` ranks last, or not at all, are dropped first. */
function relaxed({ variants }: ListedProduct, selected: Selected[], preferences: string[]): Selected[] {
  const twice = selected.find(({ name }, at) => selected.findIndex((other) => same(other.name, name)) < at);
  if (twice) throw invalidRequest(`selected names ${quoted(twice.name)} twice.`, 'Select one value for each option.');
  const rank = ({ name }: Selected): number => [...preferences, name].findIndex((preferred) => same(preferred, name));
  const kept = selected.toSorted((a, b) => rank(a) - rank(b));
  while (kept.length > 0 && !variants.some((variant) => hasAll(variant, kept))) kept.pop();
  return kept;
}

export interface Narrowed {
  selected: Selected[];
  dropped: Selected[];
  /** The featured one first. */
  variants: ListedVariant[];
  options: object[];
}

/** UCP's option selection. A variant's id overrules `asked`, and with neither, every variant is shown. */
export function narrow(product: ListedProduct, id: string, asked: Selected[], preferences: string[]): Narrowed {
  const named = id === product.id ? undefined : product.variants.find((variant) => variant.id === id);
  const kept = named ? selectionsOf(named) : relaxed(product, asked, preferences);
  const matching = product.variants.filter((variant) => hasAll(variant, kept));
  const featured = named ?? featuredOf(matching);
  const selected = kept.length === 0 && featured ? selectionsOf(featured) : kept;
  const options = optionsOf(product).map(([name, labels]) => {
    const others = selected.filter((other) => !same(other.name, name));
    const beside = product.variants.filter((variant) => hasAll(variant, others));
    const existing = new Set(beside.map((variant) => variant.options[name]));
    const inStock = new Set(beside.flatMap((variant) => (variant.available ? [variant.options[name]] : [])));
    return {
      name,
      values: labels.map((label) => ({ label, exists: existing.has(label), available: inStock.has(label) })),
    };
  });
  return {
    selected,
    dropped: asked.filter((one) => (named ? !hasAll(named, [one]) : !kept.includes(one))),
    variants: matching.toSorted((a, b) => Number(b === featured) - Number(a === featured)),
    options,
  };
}
