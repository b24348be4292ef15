'use client';

import { ReceiptText } from 'lucide-react';
import type { ReactNode } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { useDocument, useOwned } from '@/components/api/queries';
import { SandboxLink } from '@/components/sandbox/sandbox-link';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { choiceIn, FILTER_BAR, ListFilter, Pager, TextFilter, titled } from '@/components/ui/paging';
import { Empty, QueryView } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import { ORDERS_SHOWN, OrderList } from './order-list';

const STATES = ['confirmed', 'held', 'cancelled'] as const;

function Orders(): ReactNode {
  const address = useAddress();
  const agents = useDocument('/api/agents').data?.agents ?? [];
  const sellers = Object.fromEntries(
    agents.flatMap(({ merchant_id, name }) => (merchant_id ? [[merchant_id, name]] : [])),
  );
  const wanted = {
    merchant_id: address.get('seller'),
    state: choiceIn(address, 'state', STATES),
    mentions: address.get('mentions'),
    after: address.get('after'),
  };
  const query = useOwned('GET /orders', { ...wanted, limit: ORDERS_SHOWN });
  return (
    <Card flush title="All orders" description="Newest first.">
      <div className={FILTER_BAR}>
        <ListFilter address={address} cursor="after" name="seller" label="Seller" choices={sellers} />
        <ListFilter address={address} cursor="after" name="state" label="State" choices={titled(STATES)} />
        <TextFilter
          address={address}
          cursor="after"
          name="mentions"
          label="Mentions"
          placeholder="Agent, guest, airport, id"
        />
      </div>
      <QueryView query={query} what="the orders">
        {({ orders }) =>
          orders.length > 0 ? (
            <OrderList orders={orders} />
          ) : (
            <Empty
              icon={ReceiptText}
              title={Object.values(wanted).some(Boolean) ? 'No order matches' : 'No orders yet'}
            >
              Whatever an agent buys appears here. Try <SandboxLink to="/flights">a flight</SandboxLink> or{' '}
              <SandboxLink to="/hotels">a stay</SandboxLink>.
            </Empty>
          )
        }
      </QueryView>
      <Pager address={address} cursor="after" next={query.data?.next} what="orders" />
    </Card>
  );
}

export function OrdersPage(): ReactNode {
  return (
    <Page
      title="Orders"
      lead="Everything that any agent has bought here, with its receipts, refunds and ledger story. You can change or cancel what its seller allows."
    >
      {useSandbox().isOwner ? <Orders /> : <OwnerPrompt to="see its orders" />}
    </Page>
  );
}
