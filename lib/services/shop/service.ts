import { defineService } from '@/lib/kernel/operation';
import { orderOperations } from '@/lib/payments/orders/operations';
import type { Commerce } from '@/lib/payments/seller';
import { getProduct, searchProducts } from './browse';
import { SHOP } from './catalog/catalog';
import { SHOP_NOTICE } from './catalog/view';
import { shopOrders } from './orders/desk';
import { placeOrder } from './place-order';
import { quoteCart } from './quote-cart';
import { shopSeller } from './seller';
import { storefront } from './storefront/storefront';

const seller = { ...shopSeller, storefront, orders: shopOrders };

function shopService(commerce: Commerce) {
  return defineService({
    id: SHOP.agentId,
    name: SHOP.name,
    merchantId: SHOP.merchantId,
    description:
      "Sells goods from a sample catalogue, or the owner's own. Search, quote a cart, then buy it under a mandate from your person. " +
      `An order can be cancelled or returned with their approval. ${SHOP_NOTICE}`,
    tags: ['retail', 'shopping', 'commerce'],
    queries: ['buy a navy T-shirt in medium', 'order coffee to my address'],
    operations: [
      searchProducts,
      getProduct,
      quoteCart,
      placeOrder(commerce),
      ...Object.values(orderOperations(commerce, seller)),
    ],
    // An owner's catalogue stays, with its stock as it was uploaded.
    async reset({ db, sandbox }) {
      await db.shopStock.deleteMany({ where: { sandboxId: sandbox.id } });
    },
  });
}

export const shop = { ...seller, agent: shopService };
