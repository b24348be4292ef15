import { BedDouble } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useOwned } from '@/components/api/queries';
import type { Desk } from '@/components/errands/scripts';
import { ORDERS_SHOWN, OrderList } from '@/components/orders/order-list';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { ListCard } from '@/components/ui/list-card';

/** The stays that any agent has at a venue. `onChange` is told when one is booked, changed or cancelled. */
export function VenueStays({ desk, onChange }: { desk: Desk; onChange(): void }): ReactNode {
  const query = useOwned('GET /orders', { merchant_id: desk.venueId, limit: ORDERS_SHOWN });
  const versions = query.data?.orders.map(({ id, version, cleared }) => [id, version, cleared]).join();
  const seen = useRef(versions);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== versions) onChange();
    seen.current = versions;
  });

  return (
    <ListCard
      title="Your stays here"
      description="Whichever agent booked them. A change or a cancellation waits for your approval, and a dearer change for the payment too."
      actions={
        <SandboxLink to={`/orders?seller=${desk.venueId}`}>
          {query.data?.next ? 'Older ones are in Orders' : 'See them in Orders'}
        </SandboxLink>
      }
      what="stays"
      query={query}
      rows={query.data?.orders}
      empty={[BedDouble, 'No stays yet', 'Book a room, and it appears here.']}
    >
      {(orders) => <OrderList orders={orders} mandateId={desk.mandateId} />}
    </ListCard>
  );
}
