import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { EffectRule } from '@/lib/kernel/effect-rules';
import { booleanField, idField, integerField, nameField, verbatimField } from '@/lib/kernel/input/fields';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import type { Browser, Filters, ListedProduct, ListedVariant, Storefront } from '@/lib/payments/storefront/storefront';
import { LOOKUP, metadataOf, SEARCH } from '@/lib/protocols/ucp/capabilities';
import { unused } from '@/lib/protocols/ucp/input';
import { type Message, plainAnswer, SIMULATED, warning } from '@/lib/protocols/ucp/message';
import { productDocument, variantDocument } from './product-document';
import { featuredOf, narrow } from './selection';

const PAGE = 10;
const PARTIAL = warning('partial_match', 'No product has every word of the query. These have only some.');

const text = (description: string) => nameField(description, 255);
const amount = integerField('In minor units, before shipping and tax.', 0, LIMITS.amountMinorInAnyCurrency);
const productId = nameField("A product's or a variant's id.", LIMITS.idLength);

const filtered = z.object({
  filters: z
    .object({
      categories: z.array(text('Its whole name.')).max(LIMITS.catalogList).describe('Any one of them.'),
      price: z.object({ min: amount, max: amount }).partial(),
      brand: text('Its whole name.'),
      color: text('Such as Navy.'),
      size: text('Such as M.'),
      in_stock: booleanField('True for what can be bought now.'),
    })
    .partial()
    .optional(),
  ...unused('context', 'signals', 'attribution'),
});

/** A price filter is in the context's currency. Nothing here converts, so one in another currency is set aside, as UCP allows. */
function filtersIn({ filters = {}, context }: z.output<typeof filtered>, { currency }: Browser): [Filters, Message[]] {
  const { price, ...rest } = filters;
  const stated = isRecord(context) && typeof context.currency === 'string' ? context.currency : currency;
  if (!price || stated.toUpperCase() === currency)
    return [{ ...rest, min_price_minor: price?.min, max_price_minor: price?.max }, []];
  const content = `Prices here are in ${currency}, so the price filter in ${quoted(stated)} was not applied.`;
  return [rest, [warning('filter_ignored', content, '$.filters.price')]];
}

/** The product and the variant that an id resolves to: the one that it names, or else the product's featured one. */
function resolve(
  browser: Browser,
  id: string,
  filters: Filters,
): { product: ListedProduct; variant: ListedVariant } | undefined {
  const product = browser.find(id, filters)?.product;
  const named = product?.variants.find((variant) => variant.id === id);
  const variant = named ?? (product?.id === id ? featuredOf(product.variants) : undefined);
  return product && variant && { product, variant };
}

const noneWith = (id: string): string => `No product or variant has the id ${quoted(id)} and meets the filters.`;

function lookUp(browser: Browser, ids: string[], filters: Filters): { products: object[]; missing: string[] } {
  const resolved = [...new Set(ids)].map((id) => ({ id, found: resolve(browser, id, filters) }));
  const hits = resolved.flatMap(({ id, found }) => (found ? { id, ...found } : []));
  const products = [...new Map(hits.map(({ product }) => [product.id, product])).values()].map((product) => ({
    ...productDocument(product),
    variants: product.variants.flatMap((variant) => {
      const inputs = hits
        .filter((hit) => hit.variant.id === variant.id)
        .map(({ id }) => ({ id, match: id === variant.id ? 'exact' : 'featured' }));
      return inputs.length > 0 ? { ...variantDocument(product, variant), inputs } : [];
    }),
  }));
  return { products, missing: resolved.flatMap(({ id, found }) => (found ? [] : id)) };
}

export function catalogOperations({ browsing, openBrowser, exampleId }: Storefront): Operation[] {
  const common = {
    output: plainAnswer,
    authority: 'anyone',
    safety: 'read',
    summarize: () => '',
  } as const;
  const looking = <Input>(factsOf: (input: Input) => Parameters<typeof browsing.of>[0]): EffectRule<Input>[] => [
    { ...browsing, of: (input, call) => browsing.of(factsOf(input), call) },
  ];
  return [
    defineOperation({
      ...common,
      name: 'search_catalog',
      title: 'Search the catalog',
      description: "Find products, with the variants that meet the filters. A variant's id is a line item's item.id.",
      resource: { method: 'POST', path: '/catalog/search' },
      input: z.object({
        query: verbatimField('A few words. Leave it out to browse.', 200).optional(),
        ...filtered.shape,
        pagination: z
          .object({
            cursor: idField('From the page before.'),
            limit: integerField(
              `The default is ${PAGE}, and a page holds ${LIMITS.productsPage} at most.`,
              1,
              LIMITS.catalogVariants,
            ),
          })
          .partial()
          .optional(),
      }),
      example: () => ({ query: 'coffee' }),
      effects: looking(({ query }: { query?: string | undefined }) => ({ query })),
      async handle({ query, pagination: { cursor, limit = PAGE } = {}, ...given }, call) {
        const browser = await openBrowser(call);
        const [filters, notes] = filtersIn(given, browser);
        const { products, next, isPartial } = browser.search({
          ...filters,
          query,
          cursor,
          limit: Math.min(limit, LIMITS.productsPage),
        });
        return {
          ucp: metadataOf([SEARCH]),
          products: products.map(productDocument),
          pagination: { has_next_page: next !== undefined, cursor: next },
          messages: [...notes, ...(isPartial && products.length > 0 ? [PARTIAL] : []), SIMULATED],
        };
      },
    }),
    defineOperation({
      ...common,
      name: 'lookup_catalog',
      title: 'Look products up by id',
      description: 'Resolve the ids of products or variants, each to one variant.',
      resource: { method: 'POST', path: '/catalog/lookup' },
      input: z.object({ ids: z.array(productId).min(1).max(LIMITS.catalogList), ...filtered.shape }),
      example: () => ({ ids: [exampleId] }),
      effects: looking(({ ids }: { ids: string[] }) => (ids.length === 1 ? { id: ids[0] } : {})),
      async handle({ ids, ...given }, call) {
        const browser = await openBrowser(call);
        const [filters, notes] = filtersIn(given, browser);
        const { products, missing } = lookUp(browser, ids, filters);
        const unfound = missing.map((id): Message => ({ type: 'info', code: 'not_found', content: noneWith(id) }));
        return { ucp: metadataOf([LOOKUP]), products, messages: [...notes, ...unfound, SIMULATED] };
      },
    }),
    defineOperation({
      ...common,
      name: 'get_catalog_product',
      title: 'Read a product',
      description: 'Read one product with its reviews, and narrow its variants by their options.',
      resource: { method: 'POST', path: '/catalog/product' },
      input: z.object({
        id: productId,
        selected: z
          .array(z.object({ name: text("An option's name."), label: text('Its value.'), ...unused('id') }))
          .max(LIMITS.catalogList)
          .optional(),
        preferences: z
          .array(text("An option's name."))
          .max(LIMITS.catalogList)
          .describe('If no variant has every selection, the last are dropped first.')
          .optional(),
        ...filtered.shape,
      }),
      example: () => ({ id: exampleId }),
      effects: looking(({ id }: { id: string }) => ({ id })),
      async handle({ id, selected: asked = [], preferences = [], ...given }, call) {
        const browser = await openBrowser(call);
        const [filters, notes] = filtersIn(given, browser);
        const found = resolve(browser, id, filters) && browser.find(id, filters);
        if (!found) throw new Refusal('not_found', noneWith(id), { hint: 'Use an id from a search.' });
        const { product, reviews } = found;
        const { dropped, variants, ...choice } = narrow(
          product,
          id,
          asked.map(({ name, label }) => ({ name, label })),
          preferences,
        );
        const relaxed = dropped.map(({ name, label }) =>
          warning(
            'selection_dropped',
            `These variants were not narrowed to ${quoted(name)} ${quoted(label)}.`,
            '$.product.selected',
          ),
        );
        const document = productDocument(product);
        return {
          ucp: metadataOf([LOOKUP]),
          product: {
            ...document,
            ...choice,
            variants: variants.map((variant) => variantDocument(product, variant)),
            metadata: { ...document.metadata, reviews },
          },
          messages: [...notes, ...relaxed, SIMULATED],
        };
      },
    }),
  ];
}
