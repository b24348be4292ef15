import { quoted } from '@/lib/base/refusal';
import type { Product, Variant } from '@/lib/services/shop/catalog/product';
import type { Draft } from './draft';
import type { Prices } from './prices';
import {
  countIn,
  flagIn,
  folded,
  idIn,
  NO,
  nameIn,
  numbered,
  optionsIn,
  type Row,
  type Rows,
  requiredIn,
  YES,
} from './row';
import { DAYS_IN, TERMS_COLUMNS, termsIn } from './terms';

const MAX_ATTRIBUTES = 20;

export const WOOCOMMERCE_COLUMNS = {
  ...TERMS_COLUMNS,
  price: ['regularprice'],
  id: ['id'],
  type: ['type'],
  sku: ['sku'],
  name: ['name'],
  published: ['published'],
  summary: ['shortdescription'],
  description: ['description'],
  taxStatus: ['taxstatus'],
  taxClass: ['taxclass'],
  inStock: ['instock'],
  stock: ['stock'],
  backorders: ['backordersallowed'],
  categories: ['categories'],
  brands: ['brands'],
  parent: ['parent'],
  period: ['metasubscriptionperiod'],
  interval: ['metasubscriptionperiodinterval'],
} as const;

const COLUMNS = {
  ...WOOCOMMERCE_COLUMNS,
  ...numbered('name', MAX_ATTRIBUTES, (n) => `attribute${n}name`),
  ...numbered('value', MAX_ATTRIBUTES, (n) => `attribute${n}values`),
};

type WooRow = Row<keyof typeof WOOCOMMERCE_COLUMNS | `name${number}` | `value${number}`>;

/** What a product's variations take from it. */
interface Parent {
  product: Product;
  isPublished: boolean;
  stock: number | null;
  taxClass: string;
}

const is = (row: WooRow, type: RegExp): boolean => type.test(row.text('type').toLowerCase());
const idOf = (row: WooRow): string => idIn(row, 'sku') || idIn(row, 'id') || requiredIn(row, 'sku');

/** A list has commas between its items, and a backslash before one that is part of an item. */
function firstIn(row: WooRow, column: 'categories' | 'brands'): string | undefined {
  const [first = ''] = row.text(column).split(/(?<!\\),/, 1);
  return nameIn({ ...row, text: () => first.replaceAll('\\,', ',').trim() }, column) || undefined;
}

function isPublished(row: WooRow): boolean {
  // A draft is -1, which the export marks as text, and one that awaits review is 2.
  return !/^'?-1$|^2$/.test(row.text('published')) && flagIn(row, 'published') !== false;
}

/** Null when it is not counted, or may be oversold. */
const countOf = (row: WooRow): number | null =>
  YES.test(row.text('backorders')) || row.text('backorders') === 'notify' ? null : countIn(row, 'stock');

function open(row: WooRow, draft: Draft): Parent {
  const column = row.text('description') ? 'description' : 'summary';
  const unescaped = { ...row, text: () => row.text(column).replaceAll('\\n', '\n') };
  return {
    product: {
      id: idOf(row),
      title: requiredIn(row, 'name'),
      description: draft.description(unescaped, column, true),
      brand: firstIn(row, 'brands'),
      category: firstIn(row, 'categories'),
      variants: [],
    },
    isPublished: isPublished(row),
    stock: countOf(row),
    taxClass: row.text('taxClass'),
  };
}

/** A variation that counts no stock of its own shares its parent's. */
function stockOf(row: WooRow, { product, stock }: Parent): Pick<Variant, 'stock' | 'stockPool'> {
  if (NO.test(row.text('inStock'))) return { stock: 0 };
  if (row.text('inStock') === 'backorder') return { stock: null };
  flagIn(row, 'inStock');
  if (!is(row, /variation/) || !['', 'parent'].includes(row.text('stock'))) return { stock: countOf(row) };
  return stock === null ? { stock } : { stock, stockPool: `product:${product.id}` };
}

function renewalOf(row: WooRow, draft: Draft): number | undefined {
  if (!is(row, /subscription/)) return undefined;
  const days = DAYS_IN.get(row.text('period'));
  if (!days) draft.note('the subscription does not say how often it renews, and was read as monthly.', row);
  return days ? days * (countIn(row, 'interval') || 1) : DAYS_IN.get('month');
}

function variantOf(row: WooRow, draft: Draft, prices: Prices, parent: Parent): Variant {
  const terms = termsIn(row, draft, prices, true);
  const taxClass = row.text('taxClass') === 'parent' ? parent.taxClass : row.text('taxClass');
  const isUntaxed = /^(none|shipping)$/i.test(row.text('taxStatus')) || /^zero.rate$/i.test(taxClass);
  // A simple product can list several values of an attribute, and none of them is then a choice.
  const options = optionsIn(row, MAX_ATTRIBUTES).filter(([, value]) => is(row, /variation/) || !/(?<!\\),/.test(value));
  return {
    id: idOf(row),
    options: Object.fromEntries(options.map(([name, value]) => [name, value.replaceAll('\\,', ',')])),
    ...terms,
    ...stockOf(row, parent),
    tax: isUntaxed ? 'none' : terms.tax,
    needsNoShipping: is(row, /virtual/) || terms.needsNoShipping,
    renewsEveryDays: terms.renewsEveryDays ?? renewalOf(row, draft),
  };
}

/** Reads the file twice, since a variation can come before its parent. */
export async function readWooCommerce(rows: Rows, draft: Draft, prices: Prices): Promise<string[]> {
  const parents = new Map<string, Parent>();
  await rows(COLUMNS, ['name', 'price'], (row: WooRow) => {
    if (!is(row, /variable/)) return;
    const parent = open(row, draft);
    for (const name of [idIn(row, 'sku'), idIn(row, 'id') && `id:${idIn(row, 'id')}`].filter(Boolean)) {
      if (parents.has(name)) throw row.problem('sku', `another product is already ${quoted(name)}.`);
      parents.set(name, parent);
    }
  });
  return rows(COLUMNS, [], (row: WooRow) => {
    if (is(row, /variable/)) return;
    if (!is(row, /^$|simple|variation|subscription/))
      return draft.note(
        'the product is grouped, external or of another type that is not sold here, and was left out.',
        row,
      );
    const parent = is(row, /variation/) ? parents.get(idIn(row, 'parent')) : open(row, draft);
    if (!parent) throw row.problem('parent', `${quoted(row.text('parent'))} is no variable product of this file.`);
    if (!parent.isPublished || !isPublished(row))
      return draft.note('the product is a draft or private, and was left out.', row);
    if (row.text('price') === '') return draft.note('the product has no regular price, and was left out.', row);
    const { product } = parent;
    if ((draft.products.get(folded(product.id)) ?? product) !== product)
      throw row.problem('sku', `another product is already ${quoted(product.id)}.`);
    draft.add(row, 'sku', product, variantOf(row, draft, prices, parent));
  });
}
