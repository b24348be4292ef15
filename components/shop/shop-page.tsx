'use client';

import { Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOwned } from '@/components/api/queries';
import { OrderList } from '@/components/orders/order-list';
import { SandboxLink, useSandbox } from '@/components/sandbox/sandbox-provider';
import { ListCard } from '@/components/ui/list-card';
import { Page } from '@/components/ui/page';
import { useAddress } from '@/components/ui/use-address';
import { useCart } from './cart';
import { CartCard } from './cart-card';
import { CatalogCard } from './catalog-card';
import { Products } from './products';

const LATEST_ORDERS = 5;

function LatestOrders(): ReactNode {
  const latest = useOwned('GET /orders', { merchant_id: 'shop', limit: LATEST_ORDERS });
  return (
    <ListCard
      title="Latest orders"
      actions={<SandboxLink to="/orders">All orders</SandboxLink>}
      what="orders"
      query={latest}
      rows={latest.data?.orders}
      empty={[Package, 'No orders yet', 'What you or an agent buy here will be listed.']}
    >
      {(orders) => <OrderList orders={orders} />}
    </ListCard>
  );
}

export function ShopPage(): ReactNode {
  const [address, { isOwner }] = [useAddress(), useSandbox()];
  const cart = useCart();

  function startAfresh(): void {
    cart.empty();
    address.amend({ q: undefined, cursor: undefined });
  }

  return (
    <Page
      title="Shop"
      lead="Agents buy goods here, from an invented sample or from your own catalogue. Nothing is shipped."
    >
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_24rem]">
        <Products address={address} cart={cart} />
        <div id="cart" className="min-w-0 scroll-mt-28 space-y-5">
          <CartCard cart={cart} />
          {isOwner && <CatalogCard onReplaced={startAfresh} />}
        </div>
      </div>
      {isOwner && <LatestOrders />}
    </Page>
  );
}
