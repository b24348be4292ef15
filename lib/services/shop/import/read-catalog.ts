import type { CatalogData } from '@/lib/services/shop/catalog/product';
import { Draft } from './draft';
import { MERCHANT_COLUMNS, readMerchant } from './merchant';
import { readShopify, SHOPIFY_COLUMNS } from './shopify';
import { badFile, findHeader, hasColumn } from './table';

const KNOWN_HEADERS = [...Object.values(SHOPIFY_COLUMNS), ...Object.values(MERCHANT_COLUMNS)].flat();

/** Reads a Shopify export or a Google Merchant feed. A refusal names the row and the column. */
export async function readCatalog(
  text: string,
  currency: string | undefined,
): Promise<{ data: CatalogData; warnings: string[] }> {
  const header = findHeader(text.replace(/\r\n?/g, '\n'), KNOWN_HEADERS);
  const draft = new Draft(currency);
  const unread = await (hasColumn(header, SHOPIFY_COLUMNS.handle) ? readShopify : readMerchant)(header, draft);
  if (draft.products.size === 0)
    throw badFile(
      [`The file has no product on sale below its header in row ${header.row}.`, ...draft.warnings()].join(' '),
    );
  return {
    data: { currency: draft.currency, products: [...draft.products.values()] },
    warnings: [
      ...draft.warnings(),
      ...(unread.length > 0 ? [`These columns were not read: ${unread.join(', ')}.`] : []),
    ],
  };
}
