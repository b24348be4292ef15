import { attempting } from '@/lib/kernel/effect-rules';
import type { Browser, Storefront } from '@/lib/payments/storefront/storefront';
import { openShelf } from '@/lib/services/shop/browse';
import { findProduct, type Shelf } from '@/lib/services/shop/catalog/catalog';
import { narrowed, offsetOf, searchShelf } from '@/lib/services/shop/catalog/search';
import { viewProduct } from '@/lib/services/shop/catalog/view';
import type { Goods } from '@/lib/services/shop/goods';
import { SHIPPING_OPTIONS } from '@/lib/services/shop/tariff';
import { BROWSING, quoting } from '@/lib/services/shop/topics';
import { openTill } from './till';
import { track } from './track';

function browserOf(shelf: Shelf): Browser {
  return {
    currency: shelf.catalog.currency,
    search({ cursor, ...asked }) {
      const offset = offsetOf(cursor);
      const { products, hasMore, isPartial } = searchShelf(shelf, { ...asked, offset });
      const next = hasMore ? String(offset + asked.limit) : undefined;
      return { products: products.map((product) => viewProduct(shelf, product)), next, isPartial };
    },
    find(id, filters) {
      const named = findProduct(shelf.catalog, id);
      const found = named && narrowed(shelf, named, filters);
      return found && { product: viewProduct(shelf, found), reviews: found.reviews ?? [] };
    },
  };
}

export const storefront: Storefront<Goods> = {
  shippingOptions: SHIPPING_OPTIONS,
  exampleId: 'coffee-house-ground-250-g',
  browsing: attempting('read', BROWSING, (facts) => facts),
  quoting: quoting(({ lines }) => lines),
  openBrowser: async (call) => browserOf(await openShelf(call)),
  openTill,
  track,
};
