import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import { booleanField, currencyField } from '@/lib/kernel/input/fields';
import type { Core } from '@/lib/ledger/core';
import type { Scenario } from '@/lib/proving/scenarios/schema';
import { catalogOf, SAMPLE_EDITION } from '@/lib/services/shop/catalog/catalog';
import { type CatalogData, countVariants, fullTitle } from '@/lib/services/shop/catalog/product';
import { replaceCatalog } from '@/lib/services/shop/catalog/replace';
import { readCatalog } from '@/lib/services/shop/import/read-catalog';
import { type ControlContext, defineAction } from './action';

const PREVIEWED = 10;

const counts = z.object({ products: z.int(), variants: z.int() });
const standing = counts.extend({ currency: z.string(), sample: z.boolean().describe('False when it is your own.') });
const previewed = z.object({
  id: z.string(),
  title: z.string(),
  price_minor: z.int(),
  currency: z.string(),
  stock: z.int().nullable(),
});

const countsOf = (data: CatalogData) => ({ products: data.products.length, variants: countVariants(data) });

const previewOf = ({ products, currency }: CatalogData): z.output<typeof previewed>[] =>
  products
    .slice(0, PREVIEWED)
    .flatMap((product) =>
      product.variants.map((variant) => {
        const { id, priceMinor, stock } = variant;
        return { id, title: fullTitle(product, variant), price_minor: priceMinor, currency, stock };
      }),
    )
    .slice(0, PREVIEWED);

async function standingOf({ core, sandbox }: ControlContext): Promise<z.output<typeof standing>> {
  const catalog = await catalogOf(core.store.read, sandbox.id);
  return { ...countsOf(catalog), currency: catalog.currency, sample: catalog.edition === SAMPLE_EDITION };
}

/** Reads a scenario's catalogue, if it has one, and returns what puts it in the run's sandbox. */
export async function stockingOf(
  core: Core,
  { catalog }: Scenario,
): Promise<((sandboxId: string) => Promise<void>) | undefined> {
  if (catalog === undefined) return undefined;
  if (typeof catalog === 'string' || !('text' in catalog)) {
    throw new Refusal('request_invalid', 'In scenario, catalog names a file, which the server cannot read.', {
      hint: 'Start the scenario from its own file, or send catalog as {"text": "…"}.',
    });
  }
  const { data } = await readCatalog(Buffer.from(catalog.text), catalog.currency).catch((error: unknown) => {
    throw error instanceof Refusal ? new Refusal(error.code, `In the scenario's catalog: ${error.message}`) : error;
  });
  return (sandboxId) => replaceCatalog(core, sandboxId, data);
}

export const catalogActions = [
  defineAction({
    method: 'GET',
    path: '/catalog',
    summary: 'Say which catalogue the shop sells',
    access: 'owner',
    output: standing,
    handle: standingOf,
  }),
  defineAction({
    method: 'PUT',
    path: '/catalog',
    summary: "Replace the shop's catalogue with the CSV or TSV file in the body",
    access: 'owner',
    fileBytes: LIMITS.catalogBytes,
    input: z.object({
      currency: currencyField('Of its prices. The default is what they say, or else EUR.').optional(),
      preview: booleanField('True to read the file and change nothing.').optional(),
    }),
    output: counts.extend({
      warnings: z.array(z.string()),
      preview: z.array(previewed).describe(`Its first ${PREVIEWED} variants, in a preview.`).optional(),
    }),
    async handle({ core, sandbox, file = Buffer.alloc(0) }, { currency, preview }) {
      const { data, warnings } = await readCatalog(file, currency);
      if (preview) return { ...countsOf(data), warnings, preview: previewOf(data) };
      await replaceCatalog(core, sandbox.id, data);
      return { ...countsOf(data), warnings };
    },
  }),
  defineAction({
    method: 'DELETE',
    path: '/catalog',
    summary: 'Put the sample catalogue back',
    access: 'owner',
    output: standing,
    async handle(context) {
      await replaceCatalog(context.core, context.sandbox.id, undefined);
      return standingOf(context);
    },
  }),
];
