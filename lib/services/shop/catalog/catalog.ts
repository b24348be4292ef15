import { LRUCache } from 'lru-cache';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader, SandboxRow } from '@/lib/db/client';
import { conditionsOf } from '@/lib/sandbox/market';
import { type FilterIndex, indexFilters } from './filter-index';
import { eachInTurns } from './in-turns';
import { HEAP_BYTES, MAX_OPEN_BYTES } from './memory';
import { type CatalogData, type Product, priceAt, stockKeyOf, type Variant } from './product';
import { SAMPLE } from './sample';
import { indexWords, type WordIndex } from './word-index';

export const SHOP = { agentId: 'shop', merchantId: 'shop', name: 'Fareground Shop' } as const;
export const SAMPLE_EDITION = 'sample';

export interface Listed {
  product: Product;
  variant: Variant;
}

/** A catalogue made ready to search. It never changes: another upload is another edition. */
interface Catalog extends CatalogData {
  edition: string;
  productsById: Map<string, Product>;
  variantsById: Map<string, Listed>;
  hasSponsors: boolean;
  words: WordIndex;
  filters: FilterIndex;
  /** About how much memory it holds. */
  heapBytes: number;
}

const opened = new LRUCache<string, Catalog>({
  maxSize: MAX_OPEN_BYTES,
  // One that is larger than the whole cache has it to itself.
  sizeCalculation: ({ heapBytes }) => Math.min(heapBytes, MAX_OPEN_BYTES),
});
const opening = new Map<string, Promise<Catalog>>();
let sample: Promise<Catalog> | undefined;

const MAX_WAITING_LOADS = 8;

/** Loads large catalogues one at a time, and first closes others to make room for one of that many bytes. */
export function loadingQueue(): <T>(bytes: number, load: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return (bytes, load) => {
    if (waiting >= MAX_WAITING_LOADS) {
      const message = `${MAX_WAITING_LOADS} large catalogues are already being loaded, which is the limit.`;
      throw new Refusal('rate_limited', message, { retryAfterSeconds: 10, overLimit: true });
    }
    waiting += 1;
    const done = last.then(() => {
      while (opened.size > 0 && opened.calculatedSize + bytes * HEAP_BYTES.loadingByte > MAX_OPEN_BYTES) opened.pop();
      return load();
    });
    last = Promise.allSettled([done]).then(() => (waiting -= 1));
    return done;
  };
}

/** Apart from the uploads' queue, since a scenario that is being loaded calls its own shop. */
const reopenInTurn = loadingQueue();

async function build(edition: string, data: CatalogData): Promise<Catalog> {
  const { products } = data;
  const [productsById, variantsById] = [new Map<string, Product>(), new Map<string, Listed>()];
  let characters = 0;
  await eachInTurns(products, (product) => {
    characters += JSON.stringify(product).length;
    productsById.set(product.id, product);
    for (const variant of product.variants) variantsById.set(variant.id, { product, variant });
  });
  const variantBytes = variantsById.size * HEAP_BYTES.variant;
  const words = await indexWords(products);
  let heapBytes = characters * HEAP_BYTES.character + variantBytes;
  for (const places of words.values()) heapBytes += HEAP_BYTES.word + places.length * HEAP_BYTES.posting;
  return {
    ...data,
    edition,
    productsById,
    variantsById,
    hasSponsors: products.some(({ sponsored }) => sponsored),
    words,
    heapBytes,
    filters: await indexFilters(products),
  };
}

/** Indexes an edition, and keeps it open while there is room. */
export async function openCatalog(edition: string, data: CatalogData): Promise<Catalog> {
  if (edition === SAMPLE_EDITION) {
    sample ??= build(edition, data);
    return sample;
  }
  const catalog = await build(edition, data);
  opened.set(edition, catalog);
  return catalog;
}

async function reopen(read: Reader, sandboxId: string): Promise<Catalog> {
  const row = await read.shopCatalog.findUnique({ where: { sandboxId } });
  if (!row) return openCatalog(SAMPLE_EDITION, SAMPLE);
  const open = (): Promise<Catalog> => openCatalog(row.edition, JSON.parse(row.json) as CatalogData);
  return row.json.length > LIMITS.bodyBytes ? reopenInTurn(row.json.length, open) : open();
}

export const closeCatalog = (edition: string): boolean => opened.delete(edition);

export async function editionOf(read: Reader, sandboxId: string): Promise<string> {
  const row = await read.shopCatalog.findUnique({ where: { sandboxId }, select: { edition: true } });
  return row?.edition ?? SAMPLE_EDITION;
}

/** The sandbox's own catalogue, or else the sample. Indexing one takes a while, so call it outside a unit. */
export async function catalogOf(read: Reader, sandboxId: string): Promise<Catalog> {
  const edition = await editionOf(read, sandboxId);
  if (edition === SAMPLE_EDITION) return openCatalog(edition, SAMPLE);
  const known = opened.get(edition) ?? opening.get(edition);
  if (known) return known;
  const reopening = reopen(read, sandboxId).finally(() => opening.delete(edition));
  opening.set(edition, reopening);
  return reopening;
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

/** A catalogue with its prices and stock as they now stand in one sandbox. */
export interface Shelf {
  catalog: Catalog;
  /** What every listed price is multiplied by. */
  markup: number;
  priceOf(variant: Variant): number;
  /** Null when it isn't counted. */
  leftOf(variant: Variant): number | null;
}

export async function shelfOf(read: Reader, sandbox: SandboxRow, catalog: Catalog, now: Date): Promise<Shelf> {
  const { markup, soldOut } = conditionsOf(sandbox, SHOP.merchantId);
  const rows = await read.shopStock.findMany({ where: { sandboxId: sandbox.id, edition: catalog.edition } });
  const taken = new Map(rows.map((row) => [row.variantId, row.taken]));
  return {
    catalog,
    markup,
    priceOf: (variant) => Math.round(priceAt(variant, now) * markup),
    leftOf: (variant) =>
      soldOut ? 0 : variant.stock && Math.max(0, variant.stock - (taken.get(stockKeyOf(variant)) ?? 0)),
  };
}

export const outOfStock = (title: string, wanted: number, left: number): Refusal =>
  new Refusal(
    'out_of_stock',
    left === 0 ? `${title} is out of stock.` : `The shop has ${left} of ${title}, not ${wanted}.`,
  );
