'use client';

import { ReceiptText } from 'lucide-react';
import type { ReactNode } from 'react';
import { OwnerOnly } from '@/components/account/owner-prompt';
import { useOwned, useSellers } from '@/components/api/queries';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { type Filter, ListCard, titled } from '@/components/ui/list-card';
import { Page } from '@/components/ui/page';
import { useAddress } from '@/components/ui/use-address';
import { ORDERS_SHOWN, OrderList } from './order-list';

const STATES = ['confirmed', 'held', 'reserved', 'cancelled'] as const;

function Orders(): ReactNode {
  const address = useAddress();
  const wanted = {
    merchant_id: address.get('seller'),
    state: address.choice('state', STATES),
    mentions: address.get('mentions'),
    after: address.get('after'),
  };
  const query = useOwned('GET /orders', { ...wanted, limit: ORDERS_SHOWN });
  const filters: Filter[] = [
    { name: 'seller', label: 'Seller', choices: useSellers() },
    { name: 'state', label: 'State', choices: titled(STATES) },
    { name: 'mentions', label: 'Mentions', placeholder: 'Name, airport, agent, id' },
  ];
  const hint = (
    <>
      Whatever an agent buys appears here. Try <SandboxLink to="/flights">a flight</SandboxLink>.
    </>
  );
  return (
    <ListCard
      title="All orders"
      description="Newest first."
      what="orders"
      {...{ query, filters }}
      rows={query.data?.orders}
      cursor="after"
      empty={[ReceiptText, Object.values(wanted).some(Boolean) ? 'No order matches' : 'No orders yet', hint]}
    >
      {(orders) => <OrderList orders={orders} />}
    </ListCard>
  );
}

export function OrdersPage(): ReactNode {
  return (
    <Page
      title="Orders"
      lead="Everything that any agent has bought here, with its receipts, refunds and ledger story. You can change or cancel what its seller allows."
    >
      <OwnerOnly to="see its orders">
        <Orders />
      </OwnerOnly>
    </Page>
  );
}
