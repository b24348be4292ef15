import { quoted } from '@/lib/base/refusal';
import { CONDITIONS, type Product, type Variant } from '@/lib/services/shop/catalog/product';
import { countIn, folded, idIn, nameIn, requiredIn } from './cells';
import type { Draft } from './draft';
import type { Prices } from './prices';
import { type Row, readRows, type Table } from './table';

/** Google Merchant's, with the currency and quantity that a list kept by hand tends to have. */
export const MERCHANT_COLUMNS = {
  id: ['id'],
  title: ['title'],
  description: ['description'],
  price: ['price'],
  currency: ['currency'],
  availability: ['availability'],
  group: ['itemgroupid'],
  color: ['color', 'colour'],
  size: ['size'],
  material: ['material'],
  pattern: ['pattern'],
  brand: ['brand'],
  category: ['producttype'],
  condition: ['condition'],
  multipack: ['multipack'],
  quantity: ['quantity'],
} as const;

type MerchantRow = Row<keyof typeof MERCHANT_COLUMNS>;

const OPTIONS = ['color', 'size', 'material', 'pattern'] as const;

function stockOf(row: MerchantRow, draft: Draft): number | null {
  const availability = row
    .text('availability')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
  if (['', 'instock'].includes(availability)) return countIn(row, 'quantity');
  if (['preorder', 'backorder'].includes(availability))
    draft.note('what is on preorder or backorder is shown as out of stock.', row);
  else if (availability !== 'outofstock')
    throw row.problem(
      'availability',
      `${quoted(row.text('availability'))} must be in_stock, out_of_stock, preorder or backorder.`,
    );
  return 0;
}

function conditionOf(row: MerchantRow): Variant['condition'] {
  const text = row.text('condition');
  const condition = CONDITIONS.find((known) => known === text.toLowerCase());
  if (text && !condition) throw row.problem('condition', `${quoted(text)} must be new, refurbished or used.`);
  return condition;
}

export function readMerchant(table: Table, draft: Draft, prices: Prices): Promise<string[]> {
  const groups = new Set<string>();
  return readRows(table, MERCHANT_COLUMNS, ['id', 'title', 'price'], (row) => {
    const id = idIn(row, 'id');
    if (id === '') throw row.problem('id', 'it is empty.');
    const [title, group] = [requiredIn(row, 'title'), idIn(row, 'group')];
    const known = draft.products.get(folded(group || id));
    if (known && !group && !groups.has(known.id) && known.id !== id)
      throw row.problem(
        'id',
        `row ${draft.rowOf(known.id)} is already ${quoted(known.id)}, and ids must differ by more than case.`,
      );
    if (known && known.variants[0]?.id !== id && groups.has(known.id) !== (group !== ''))
      throw row.problem(
        group ? 'group' : 'id',
        `${quoted(known.id)} is both a group and a product outside that group.`,
      );
    if (group) groups.add(known?.id ?? group);
    const product: Product = known ?? {
      id: group || id,
      title,
      description: draft.description(row, 'description', /<\/[a-z]+>|<br ?\/?>/i.test(row.text('description'))),
      brand: nameIn(row, 'brand') || undefined,
      category: nameIn(row, 'category') || undefined,
      variants: [],
    };
    draft.add(row, 'id', product, {
      id,
      title: title === product.title ? undefined : title,
      options: Object.fromEntries(OPTIONS.map((name) => [name, nameIn(row, name)]).filter(([, value]) => value)),
      priceMinor: prices.minorIn(row),
      stock: stockOf(row, draft),
      condition: conditionOf(row),
      packSize: countIn(row, 'multipack') || undefined,
    });
  });
}
