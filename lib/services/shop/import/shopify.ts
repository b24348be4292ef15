import { LIMITS } from '@/lib/base/limits';
import { quoted } from '@/lib/base/refusal';
import { type Product, slugOf, type Variant } from '@/lib/services/shop/catalog/product';
import { countIn, folded, idIn, nameIn, requiredIn } from './cells';
import type { Draft } from './draft';
import type { Prices } from './prices';
import { type Row, readRows, type Table } from './table';

/** Each under its older header and its current one. */
export const SHOPIFY_COLUMNS = {
  handle: ['handle', 'urlhandle'],
  title: ['title'],
  description: ['bodyhtml', 'description'],
  vendor: ['vendor'],
  type: ['type'],
  status: ['status'],
  published: ['published', 'publishedononlinestore'],
  name1: ['option1name'],
  value1: ['option1value'],
  name2: ['option2name'],
  value2: ['option2value'],
  name3: ['option3name'],
  value3: ['option3value'],
  sku: ['variantsku', 'sku'],
  price: ['variantprice', 'price'],
  currency: ['currency'],
  tracker: ['variantinventorytracker', 'inventorytracker'],
  quantity: ['variantinventoryqty', 'inventoryquantity'],
  policy: ['variantinventorypolicy', 'continuesellingwhenoutofstock'],
} as const;

type ShopifyRow = Row<keyof typeof SHOPIFY_COLUMNS>;

const OPTIONS = [1, 2, 3] as const;
const STATUSES = ['', 'active', 'draft', 'archived', 'unlisted'];
/** A spreadsheet writes booleans in its own language. */
const YES = /^(true|yes|1|wahr|vrai|verdadero|vero|waar|continue)$/i;
const NO = /^(false|no|0|falsch|faux|falso|onwaar|deny)$/i;

function flagIn(row: ShopifyRow, column: 'published' | 'policy'): boolean | undefined {
  const text = row.text(column);
  if (text === '') return undefined;
  if (YES.test(text) || NO.test(text)) return YES.test(text);
  throw row.problem(column, `${quoted(text)} must be ${column === 'policy' ? 'deny or continue' : 'TRUE or FALSE'}.`);
}

interface Opened {
  product: Product;
  optionNames: string[];
  isOnSale: boolean;
}

/** A product's first row says all that its variants share. */
function open(row: ShopifyRow, draft: Draft, id: string): Opened {
  if (row.text('title') === '')
    throw row.problem('title', `it is empty, and no row above has the handle ${quoted(id)}.`);
  const status = row.text('status').toLowerCase();
  if (!STATUSES.includes(status))
    throw row.problem('status', `${quoted(row.text('status'))} must be active, draft or archived.`);
  const isOnSale = ['', 'active'].includes(status) && flagIn(row, 'published') !== false;
  if (!isOnSale) draft.note('the product is a draft, archived or unpublished, and was left out.', row);
  return {
    isOnSale,
    optionNames: OPTIONS.map(
      (n) =>
        nameIn(row, `name${n}`)
          .toLowerCase()
          .replace(/^colour$/, 'color') || `option ${n}`,
    ),
    product: {
      id,
      title: requiredIn(row, 'title'),
      description: draft.description(row, 'description', true),
      brand: nameIn(row, 'vendor') || undefined,
      category: nameIn(row, 'type') || undefined,
      variants: [],
    },
  };
}

function stockOf(row: ShopifyRow, draft: Draft): number | null {
  if ((row.has('tracker') && row.text('tracker') === '') || flagIn(row, 'policy')) return null;
  const stock = countIn(row, 'quantity');
  if (stock === null && row.has('tracker'))
    draft.note('stock is tracked but has no quantity, so it is not counted.', row);
  return stock;
}

function variantOf(row: ShopifyRow, draft: Draft, prices: Prices, { product, optionNames }: Opened): Variant {
  const chosen = OPTIONS.map((n) => [optionNames[n - 1] ?? '', nameIn(row, `value${n}`)] as const).filter(
    ([, value]) => value !== '' && value.toLowerCase() !== 'default title',
  );
  const sku = idIn(row, 'sku');
  const isShared = draft.rowOf(sku) !== undefined;
  if (isShared) draft.note("an earlier row has the same SKU, so this variant's id is its handle and options.", row);
  const spelled = [
    product.id,
    ...chosen.map(([, value]) => (/[+*]/.test(value) ? value : slugOf(value) || value)),
  ].join('-');
  return {
    id: sku && !isShared ? sku : spelled,
    options: Object.fromEntries(chosen),
    priceMinor: prices.minorIn(row),
    stock: stockOf(row, draft),
  };
}

export function readShopify(table: Table, draft: Draft, prices: Prices): Promise<string[]> {
  const opened = new Map<string, Opened>();
  return readRows(table, SHOPIFY_COLUMNS, ['handle', 'title', 'price'], (row) => {
    const handle = requiredIn(row, 'handle', LIMITS.idLength);
    const known = opened.get(folded(handle));
    const isOnlyAnImage = known && (['price', 'sku', 'value1'] as const).every((column) => row.text(column) === '');
    const owner = known ?? open(row, draft, handle);
    opened.set(folded(handle), owner);
    if (owner.isOnSale && !isOnlyAnImage) draft.add(row, 'handle', owner.product, variantOf(row, draft, prices, owner));
  });
}
