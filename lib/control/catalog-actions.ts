import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, Refusal } from '@/lib/base/refusal';
import { booleanField, currencyField } from '@/lib/kernel/input/fields';
import type { Core } from '@/lib/ledger/append';
import type { Scenario } from '@/lib/scenarios/schema';
import { catalogOf, SAMPLE_EDITION } from '@/lib/services/shop/catalog/catalog';
import { type CatalogData, countVariants, fullTitle, priceAt } from '@/lib/services/shop/catalog/product';
import { replaceCatalog } from '@/lib/services/shop/catalog/replace';
import { type ControlContext, ownerAction } from './action';

const PREVIEWED = 10;

/** Its parsers are large, and most servers never read a catalogue. */
const importer = () => import('@/lib/services/shop/import/read-catalog');

const counts = z.object({ products: z.int(), variants: z.int() });
const standing = counts.extend({ currency: z.string(), sample: z.boolean().describe('False when it is your own.') });
const previewed = z.object({
  id: z.string(),
  title: z.string(),
  price_minor: z.int(),
  currency: z.string(),
  stock: z.int().nullable(),
});

const priceRange = z.object({ min_minor: z.int(), max_minor: z.int(), currency: z.string() });

const countsOf = (data: CatalogData) => ({ products: data.products.length, variants: countVariants(data) });

const previewOf = ({ products, currency }: CatalogData, now: Date): z.output<typeof previewed>[] =>
  products
    .slice(0, PREVIEWED)
    .flatMap((product) =>
      product.variants.map((variant) => {
        const { id, stock } = variant;
        return { id, title: fullTitle(product, variant), price_minor: priceAt(variant, now), currency, stock };
      }),
    )
    .slice(0, PREVIEWED);

function priceRangeOf({ products, currency }: CatalogData, now: Date): z.output<typeof priceRange> {
  let [least, most] = [Infinity, 0];
  for (const { variants } of products) {
    const prices = variants.map((variant) => priceAt(variant, now));
    [least, most] = [Math.min(least, ...prices), Math.max(most, ...prices)];
  }
  return { min_minor: least, max_minor: most, currency };
}

async function standingOf({ core, sandbox }: ControlContext): Promise<z.output<typeof standing>> {
  const catalog = await catalogOf(core.store.read, sandbox.id);
  return { ...countsOf(catalog), currency: catalog.currency, sample: catalog.edition === SAMPLE_EDITION };
}

/** Reads a scenario's catalogue, if it has one, and returns its warnings and what puts it in the run's sandbox. */
export async function stockingOf(
  core: Core,
  { catalog }: Scenario,
): Promise<{ stock?: (sandboxId: string) => Promise<void>; catalogWarnings?: string[] }> {
  if (catalog === undefined) return {};
  if (typeof catalog === 'string' || !('text' in catalog)) {
    throw invalidRequest(
      'In scenario, catalog names a file, which the server cannot read.',
      'Start the scenario from its own file, or send catalog as {"text": "…"}.',
    );
  }
  const { readCatalog } = await importer();
  const { data, warnings } = await readCatalog(Buffer.from(catalog.text), catalog.currency).catch((error: unknown) => {
    throw error instanceof Refusal ? new Refusal(error.code, `In the scenario's catalog: ${error.message}`) : error;
  });
  return {
    stock: (sandboxId) => replaceCatalog(core, sandboxId, data),
    catalogWarnings: warnings.map((warning) => `In the scenario's catalog: ${warning}`),
  };
}

export const catalogActions = {
  'GET /catalog': ownerAction({
    summary: 'Say which catalogue the shop sells',
    output: standing,
    handle: standingOf,
  }),
  'PUT /catalog': ownerAction({
    summary: "Replace the shop's catalogue with the export or feed in the body",
    fileBytes: LIMITS.catalogBytes,
    input: z.object({
      currency: currencyField('Of its prices. The default is what they say, or else EUR.').optional(),
      minor_units: booleanField('True when its prices are in minor units, such as cents.').optional(),
      tax_included: booleanField('True when its prices include tax, so that none is added.').optional(),
      preview: booleanField('True to read the file and change nothing.').optional(),
    }),
    output: counts.extend({
      price_range: priceRange.describe("Of what it charges now, by the sandbox's clock."),
      warnings: z.array(z.string()),
      preview: z.array(previewed).describe(`Its first ${PREVIEWED} variants, in a preview.`).optional(),
    }),
    async handle({ core, sandbox, now, file = Buffer.alloc(0) }, { currency, preview, ...pricing }) {
      const { data, warnings } = await (await importer()).readCatalog(file, currency, pricing);
      const read = { ...countsOf(data), price_range: priceRangeOf(data, now), warnings };
      if (preview) return { ...read, preview: previewOf(data, now) };
      await replaceCatalog(core, sandbox.id, data);
      return read;
    },
  }),
  'DELETE /catalog': ownerAction({
    summary: 'Put the sample catalogue back',
    output: standing,
    async handle(context) {
      await replaceCatalog(context.core, context.sandbox.id, undefined);
      return standingOf(context);
    },
  }),
};
