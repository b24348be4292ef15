import type { CatalogData } from '@/lib/services/shop/catalog/product';
import { Draft } from './draft';
import { badFile, findHeader, hasColumn } from './header';
import { MERCHANT_COLUMNS, readMerchant } from './merchant';
import { Prices } from './prices';
import { readShopify, SHOPIFY_COLUMNS } from './shopify';

const KNOWN_HEADERS = [...Object.values(SHOPIFY_COLUMNS), ...Object.values(MERCHANT_COLUMNS)].flat();

/** Reads a Shopify export or a Google Merchant feed. A refusal names the row and the column. */
export async function readCatalog(
  file: Buffer,
  currency: string | undefined,
): Promise<{ data: CatalogData; warnings: string[] }> {
  const header = findHeader(file, KNOWN_HEADERS);
  const [draft, prices] = [new Draft(), new Prices(currency)];
  const read = hasColumn(header, SHOPIFY_COLUMNS.handle) ? readShopify : readMerchant;
  const unread = await read({ file, header }, draft, prices);
  if (draft.products.size === 0)
    throw badFile(
      [`The file has no product on sale below its header in row ${header.row}.`, ...draft.warnings()].join(' '),
    );
  return {
    data: { currency: prices.currency, products: [...draft.products.values()] },
    warnings: [
      ...prices.warnings(),
      ...draft.warnings(),
      ...(unread.length > 0 ? [`These columns were not read: ${unread.join(', ')}.`] : []),
    ],
  };
}
