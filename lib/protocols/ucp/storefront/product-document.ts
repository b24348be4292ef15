import type { ListedProduct, ListedVariant } from '@/lib/payments/storefront/storefront';

export interface Selected {
  name: string;
  label: string;
}

export const selectionsOf = ({ options }: ListedVariant): Selected[] =>
  Object.entries(options).map(([name, label]) => ({ name, label }));

/** Each option's name, with its values in the order that the variants have them. */
export function optionsOf({ variants }: ListedProduct): [name: string, labels: string[]][] {
  const labels = new Map<string, Set<string>>();
  for (const { name, label } of variants.flatMap(selectionsOf))
    labels.set(name, (labels.get(name) ?? new Set()).add(label));
  return [...labels].map(([name, values]) => [name, [...values]]);
}

export function variantDocument({ currency }: ListedProduct, variant: ListedVariant): object {
  const {
    id,
    title,
    options: _options,
    price_minor: amount,
    list_price_minor: usual,
    available,
    ...metadata
  } = variant;
  return {
    id,
    title,
    description: { plain: title },
    price: { amount, currency },
    list_price: usual === undefined ? undefined : { amount: usual, currency },
    availability: { available, status: available ? 'in_stock' : 'out_of_stock' },
    options: selectionsOf(variant),
    metadata,
  };
}

/** What UCP has no member for, such as sponsorship or a subscription, is in `metadata`. */
export function productDocument(product: ListedProduct): Record<string, unknown> & { metadata: object } {
  const { id, title, description, category, rating, review_count: count, currency, variants, ...metadata } = product;
  const prices = variants.map(({ price_minor }) => price_minor);
  return {
    id,
    title,
    description: { plain: description },
    categories: category ? [{ value: category, taxonomy: 'merchant' }] : undefined,
    price_range: { min: { amount: Math.min(...prices), currency }, max: { amount: Math.max(...prices), currency } },
    options: optionsOf(product).map(([name, labels]) => ({ name, values: labels.map((label) => ({ label })) })),
    rating: rating === undefined ? undefined : { value: rating, scale_max: 5, count },
    variants: variants.map((variant) => variantDocument(product, variant)),
    metadata,
  };
}
