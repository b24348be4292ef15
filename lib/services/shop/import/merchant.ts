import { isRecord, tryParseJson } from '@/lib/base/json';
import { quoted } from '@/lib/base/refusal';
import { CONDITIONS, type Product, type Variant } from '@/lib/services/shop/catalog/product';
import type { Draft } from './draft';
import type { Prices } from './prices';
import {
  countIn,
  flagIn,
  folded,
  idIn,
  nameIn,
  numbered,
  optionName,
  optionsIn,
  type Row,
  type Rows,
  requiredIn,
} from './row';
import { DAYS_IN, TERMS_COLUMNS, termsIn } from './terms';

const CUSTOM_OPTIONS = 3;

/** Google Merchant's and OpenAI's, which grew from them, with what a list kept by hand tends to have. */
export const MERCHANT_COLUMNS = {
  ...TERMS_COLUMNS,
  id: ['id', 'itemid'],
  title: ['title'],
  description: ['description'],
  availability: ['availability'],
  group: ['itemgroupid', 'groupid'],
  groupTitle: ['itemgrouptitle'],
  color: ['color', 'colour'],
  size: ['size'],
  material: ['material'],
  pattern: ['pattern'],
  options: ['variantdict'],
  brand: ['brand'],
  category: ['producttype'],
  taxonomy: ['productcategory'],
  condition: ['condition'],
  multipack: ['multipack'],
  quantity: ['quantity', 'inventoryquantity', 'stock', 'qty'],
  isListed: ['iseligiblesearch'],
  wasListed: ['enablesearch'],
  plan: ['subscriptioncost'],
} as const;

const COLUMNS = {
  ...MERCHANT_COLUMNS,
  ...numbered('name', CUSTOM_OPTIONS, (n) => `customvariant${n}category`),
  ...numbered('value', CUSTOM_OPTIONS, (n) => `customvariant${n}option`),
};

type MerchantRow = Row<keyof typeof MERCHANT_COLUMNS | `name${number}` | `value${number}`>;

const OPTIONS = ['color', 'size', 'material', 'pattern'] as const;
const MAX_OPTIONS = 30;

function stockOf(row: MerchantRow, draft: Draft): number | null {
  const availability = row
    .text('availability')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
  if (['', 'instock', 'limitedstock', 'limitedavailability'].includes(availability)) return countIn(row, 'quantity');
  if (['preorder', 'backorder'].includes(availability))
    draft.note('what is on preorder or backorder is shown as out of stock.', row);
  else if (availability === 'unknown') draft.note('its availability is unknown, so it is shown as out of stock.', row);
  else if (!['outofstock', 'discontinued'].includes(availability))
    throw row.problem(
      'availability',
      `${quoted(row.text('availability'))} must be in_stock, out_of_stock, preorder or backorder.`,
    );
  return 0;
}

function optionsOf(row: MerchantRow): Variant['options'] {
  const dictionary = row.text('options') === '' ? {} : tryParseJson(row.text('options'));
  if (!isRecord(dictionary) || Object.keys(dictionary).length > MAX_OPTIONS)
    throw row.problem('options', `it must be a JSON object of up to ${MAX_OPTIONS} options, such as {"color":"Red"}.`);
  const tidied = (text: unknown): string => nameIn({ ...row, text: () => String(text ?? '').trim() }, 'options');
  const options = [
    ...OPTIONS.map((name) => [name, nameIn(row, name)]),
    ...optionsIn(row, CUSTOM_OPTIONS),
    ...Object.entries(dictionary).map(([name, value]) => [optionName(tidied(name)), tidied(value)]),
  ];
  return Object.fromEntries(options.filter(([, value]) => value));
}

/** Google's subscription_cost, as in month:12:35.00 EUR. */
function planOf(row: MerchantRow, draft: Draft): number | undefined {
  if (row.text('plan') === '') return undefined;
  const period = /week|month|year/.exec(row.text('plan').toLowerCase())?.[0];
  if (!period) throw row.problem('plan', `${quoted(row.text('plan'))} must begin with month or year.`);
  draft.note('it is sold as a subscription, but only its price is charged, and not its subscription_cost.', row);
  return DAYS_IN.get(period);
}

function conditionOf(row: MerchantRow): Variant['condition'] {
  const text = row.text('condition');
  const condition = CONDITIONS.find((known) => known === text.toLowerCase());
  if (text && !condition) throw row.problem('condition', `${quoted(text)} must be new, refurbished or used.`);
  return condition;
}

export function readMerchant(rows: Rows, draft: Draft, prices: Prices): Promise<string[]> {
  const groups = new Set<string>();
  return rows(COLUMNS, ['id', 'title', 'price'], (row: MerchantRow) => {
    if ((flagIn(row, 'wasListed') ?? flagIn(row, 'isListed')) === false)
      return draft.note('the product is not eligible for search, and was left out.', row);
    const id = idIn(row, 'id');
    if (id === '') throw row.problem('id', 'it is empty.');
    const [title, group] = [requiredIn(row, 'title'), idIn(row, 'group')];
    const known = draft.products.get(folded(group || id));
    if (known && !group && !groups.has(known.id) && known.id !== id)
      throw row.problem(
        'id',
        `${draft.noun.toLowerCase()} ${draft.rowOf(known.id)} is already ${quoted(known.id)}, and ids must differ by more than case.`,
      );
    if (known && known.variants[0]?.id !== id && groups.has(known.id) !== (group !== ''))
      throw row.problem(
        group ? 'group' : 'id',
        `${quoted(known.id)} is both a group and a product outside that group.`,
      );
    if (group) groups.add(known?.id ?? group);
    const product: Product = known ?? {
      id: group || id,
      title: (group && nameIn(row, 'groupTitle')) || title,
      description: draft.description(row, 'description', /<\/[a-z]+>|<br ?\/?>/i.test(row.text('description'))),
      brand: nameIn(row, 'brand') || undefined,
      category: nameIn(row, 'category') || nameIn(row, 'taxonomy') || undefined,
      variants: [],
    };
    const terms = termsIn(row, draft, prices);
    draft.add(row, 'id', product, {
      id,
      title: title === product.title ? undefined : title,
      options: optionsOf(row),
      ...terms,
      renewsEveryDays: terms.renewsEveryDays ?? planOf(row, draft),
      stock: stockOf(row, draft),
      condition: conditionOf(row),
      packSize: countIn(row, 'multipack') || undefined,
    });
  });
}
