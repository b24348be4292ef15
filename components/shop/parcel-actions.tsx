import type { ReactNode } from 'react';
import { useReading } from '@/components/api/use-reading';
import { ErrandView, useErrand } from '@/components/errands/errand';
import type { TakingBack } from '@/components/errands/scripts';
import { Button } from '@/components/ui/button';
import { formatInstant } from '@/components/ui/format';
import type { OrderView, OutputOf } from '@/lib/runtime/page-types';

type Parcel = OutputOf<'get_shop_order'>['order'];

/** The order as the shop sees it, whichever agent placed it. Nothing for another seller's. */
export function useParcel({ id: order_id, kind, cleared }: OrderView): Parcel | undefined {
  const options = { live: true, credential: { orderId: order_id } };
  const input = kind === 'goods' && !cleared ? { order_id } : undefined;
  return useReading('shop', 'get_shop_order', input, options).data?.output?.order;
}

/** Where a shop order is, with what can still be done to it. */
export function ParcelActions({ order: { id: order_id }, parcel }: { order: OrderView; parcel: Parcel }): ReactNode {
  const errand = useErrand(order_id);
  const { status, shipping_address: to, ships_at, arrives_at, return_by } = parcel;
  const where: Partial<Record<typeof status, string>> = {
    confirmed: `Ships on ${formatInstant(ships_at)}`,
    shipped: `Shipped, and arrives on ${formatInstant(arrives_at)}`,
    delivered: `Delivered, with returns until ${formatInstant(return_by)}`,
  };

  const ask = (action: TakingBack['action']): void => errand.run('takeBack', { action, order_id });

  return (
    <>
      <p className="wrap-anywhere text-muted">
        To{' '}
        <bdi>
          {[to.name, to.line1, to.line2, to.city, to.region, to.postal_code, to.country].filter(Boolean).join(', ')}
        </bdi>
        . {where[status]}
      </p>
      {status === 'confirmed' && (
        <Button variant="danger" busy={errand.busy} onClick={() => ask('cancel_shop_order')}>
          Cancel order
        </Button>
      )}
      {status === 'delivered' && (
        <Button busy={errand.busy} onClick={() => ask('return_shop_order')}>
          Return everything
        </Button>
      )}
      <ErrandView errand={errand} />
    </>
  );
}
