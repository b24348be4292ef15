import { LIMITS } from '@/lib/base/limits';
import { quoted } from '@/lib/base/refusal';
import { type Product, slugOf, type Variant } from '@/lib/services/shop/catalog/product';
import type { Draft } from './draft';
import type { Prices } from './prices';
import { countIn, flagIn, folded, idIn, nameIn, optionName, type Row, type Rows, requiredIn } from './row';
import { TERMS_COLUMNS, termsIn } from './terms';

/** Each under its older header and its current one. */
export const SHOPIFY_COLUMNS = {
  ...TERMS_COLUMNS,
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
  tracker: ['variantinventorytracker', 'inventorytracker'],
  quantity: ['variantinventoryqty', 'inventoryquantity'],
  policy: ['variantinventorypolicy', 'continuesellingwhenoutofstock'],
} as const;

type ShopifyRow = Row<keyof typeof SHOPIFY_COLUMNS>;

const OPTIONS = [1, 2, 3] as const;
const STATUSES = ['', 'active', 'draft', 'archived', 'unlisted'];

interface Opened {
  product: Product;
  optionNames: string[];
}

/** A product's first row says all that its variants share. Null when it is not on sale. */
function open(row: ShopifyRow, draft: Draft, id: string): Opened | null {
  if (row.text('title') === '')
    throw row.problem('title', `it is empty, and no row above has the handle ${quoted(id)}.`);
  const status = row.text('status').toLowerCase();
  if (!STATUSES.includes(status))
    throw row.problem('status', `${quoted(row.text('status'))} must be active, draft or archived.`);
  if (!['', 'active'].includes(status) || flagIn(row, 'published') === false) {
    draft.note('the product is a draft, archived or unpublished, and was left out.', row);
    return null;
  }
  return {
    optionNames: OPTIONS.map((n) => optionName(nameIn(row, `name${n}`)) || `option ${n}`),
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
  const policy = row.text('policy').toLowerCase();
  const oversells = policy === 'continue' || (policy !== 'deny' && flagIn(row, 'policy'));
  const isTracked = row.text('tracker') !== '';
  if (oversells || (row.header('tracker') && !isTracked)) return null;
  const stock = countIn(row, 'quantity');
  if (stock !== null || !isTracked) return stock;
  if (row.header('quantity')) {
    draft.note('stock is tracked and its quantity is empty, so there is none.', row);
    return 0;
  }
  // A shop with several locations exports its quantities in another file.
  draft.note('stock is tracked but the file has no column for its quantity, so it is not counted.', row);
  return null;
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
    ...termsIn(row, draft, prices),
    stock: stockOf(row, draft),
  };
}

export function readShopify(rows: Rows, draft: Draft, prices: Prices): Promise<string[]> {
  const opened = new Map<string, Opened | null>();
  return rows(SHOPIFY_COLUMNS, ['handle', 'title', 'price'], (row) => {
    const handle = requiredIn(row, 'handle', LIMITS.idLength);
    const known = opened.get(folded(handle));
    const isOnlyAnImage = known && (['price', 'sku', 'value1'] as const).every((column) => row.text(column) === '');
    const owner = known === undefined ? open(row, draft, handle) : known;
    opened.set(folded(handle), owner);
    if (owner && !isOnlyAnImage) draft.add(row, 'handle', owner.product, variantOf(row, draft, prices, owner));
  });
}
