import type { CatalogData } from '@/lib/services/shop/catalog/product';
import { Draft } from './draft';
import { findHeader, hasColumn } from './header';
import { jsonLineRecords } from './json-lines';
import { MERCHANT_COLUMNS, readMerchant } from './merchant';
import { Prices, type Pricing } from './prices';
import { rowsOf } from './records';
import { badFile, type Rows } from './row';
import { readShopify, SHOPIFY_COLUMNS } from './shopify';
import { readRows } from './table';
import { readWooCommerce, WOOCOMMERCE_COLUMNS } from './woocommerce';
import { xmlRecords } from './xml';

const KNOWN_HEADERS = [SHOPIFY_COLUMNS, WOOCOMMERCE_COLUMNS, MERCHANT_COLUMNS].flatMap((columns) =>
  Object.values<readonly string[]>(columns).flat(),
);

interface Format {
  rows: Rows;
  read(rows: Rows, draft: Draft, prices: Prices): Promise<string[]>;
  noun: Draft['noun'];
  /** Where its products would be. */
  place: string;
}

function formatOf(file: Buffer): Format {
  const feed = (records: typeof xmlRecords, noun: Draft['noun'], place: string): Format => ({
    rows: rowsOf(() => records(file), noun),
    read: readMerchant,
    noun,
    place,
  });
  const start = file.toString('utf8', 0, 1024).trimStart();
  if (/^<(\?xml|!--|rss|feed)/.test(start)) return feed(xmlRecords, 'Item', 'in an item or entry');
  if (/^\[\s*\{|^\{\s*\n/.test(start))
    throw badFile('The file is one JSON document. Save it as JSON Lines, with one product on each line.');
  if (start.startsWith('{')) return feed(jsonLineRecords, 'Line', 'on any line');
  const header = findHeader(file, KNOWN_HEADERS);
  const other =
    hasColumn(header, WOOCOMMERCE_COLUMNS.price) && hasColumn(header, WOOCOMMERCE_COLUMNS.name)
      ? readWooCommerce
      : readMerchant;
  return {
    rows: (...asked) => readRows(file, header, ...asked),
    read: hasColumn(header, SHOPIFY_COLUMNS.handle) ? readShopify : other,
    noun: 'Row',
    place: `below its header in row ${header.row}`,
  };
}

/** Reads a Shopify or WooCommerce export, or a Google Merchant or OpenAI feed. A refusal names the row and the column. */
export async function readCatalog(
  file: Buffer,
  currency: string | undefined,
  pricing: Omit<Pricing, 'currency'> = {},
): Promise<{ data: CatalogData; warnings: string[] }> {
  const { rows, read, noun, place } = formatOf(file);
  const [draft, prices] = [new Draft(noun), new Prices({ ...pricing, currency })];
  const unread = await read(rows, draft, prices);
  if (draft.products.size === 0)
    throw badFile([`The file has no product on sale ${place}.`, ...draft.warnings()].join(' '));
  const warnings = [...prices.warnings(), ...draft.warnings()];
  if (unread.length > 0)
    warnings.push(`These ${noun === 'Row' ? 'columns' : 'fields'} were not read: ${unread.join(', ')}.`);
  return { data: { currency: prices.currency, products: [...draft.products.values()] }, warnings };
}
