import { LRUCache } from 'lru-cache';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import { type FilterIndex, indexFilters } from './filter-index';
import { eachInTurns } from './in-turns';
import { type CatalogData, countVariants, type Product, type Variant } from './product';
import { SAMPLE } from './sample';
import { indexWords, type WordIndex } from './word-index';

export const SHOP = { agentId: 'shop', merchantId: 'shop', name: 'Fareground Shop' } as const;
export const SAMPLE_EDITION = 'sample';

export interface Listed {
  product: Product;
  variant: Variant;
}

/** A catalogue made ready to search. It never changes: another upload is another edition. */
export interface Catalog extends CatalogData {
  edition: string;
  productsById: Map<string, Product>;
  variantsById: Map<string, Listed>;
  hasSponsors: boolean;
  words: WordIndex;
  filters: FilterIndex;
}

const opened = new LRUCache<string, Promise<Catalog>>({ max: 200, maxSize: 3 * LIMITS.catalogVariants });

async function build(edition: string, data: CatalogData): Promise<Catalog> {
  const { products } = data;
  const [productsById, variantsById] = [new Map<string, Product>(), new Map<string, Listed>()];
  await eachInTurns(products, (product) => {
    productsById.set(product.id, product);
    for (const variant of product.variants) variantsById.set(variant.id, { product, variant });
  });
  return {
    ...data,
    edition,
    productsById,
    variantsById,
    hasSponsors: products.some(({ sponsored }) => sponsored),
    words: await indexWords(products),
    filters: await indexFilters(products),
  };
}

/** Indexes an edition, once for this process. */
export function openCatalog(edition: string, data: CatalogData): Promise<Catalog> {
  const catalog = opened.get(edition) ?? build(edition, data);
  opened.set(edition, catalog, { size: countVariants(data) });
  return catalog;
}

export async function editionOf(read: Reader, sandboxId: string): Promise<string> {
  const row = await read.shopCatalog.findUnique({ where: { sandboxId }, select: { edition: true } });
  return row?.edition ?? SAMPLE_EDITION;
}

/** The sandbox's own catalogue, or else the sample. Indexing one takes a while, so call it outside a unit. */
export async function catalogOf(read: Reader, sandboxId: string): Promise<Catalog> {
  const edition = await editionOf(read, sandboxId);
  const known = opened.get(edition);
  if (known) return known;
  const row = await read.shopCatalog.findUnique({ where: { sandboxId } });
  if (!row) return openCatalog(SAMPLE_EDITION, SAMPLE);
  return opened.get(row.edition) ?? openCatalog(row.edition, JSON.parse(row.json) as CatalogData);
}

/** By its own id, or by that of one of its variants. */
export const findProduct = (catalog: Catalog, id: string): Product | undefined =>
  catalog.productsById.get(id) ?? catalog.variantsById.get(id)?.product;

export function requireVariant(catalog: Catalog, id: string): Listed {
  const listed = catalog.variantsById.get(id);
  if (listed) return listed;
  const example = catalog.productsById.get(id)?.variants[0]?.id;
  throw new Refusal(
    'product_not_found',
    example === undefined
      ? `The shop has no variant ${quoted(id)}.`
      : `${quoted(id)} is a product. A cart takes one of its variants, such as ${quoted(example)}.`,
  );
}
