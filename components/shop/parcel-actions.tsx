import type { ReactNode } from 'react';
import { useReading } from '@/components/api/use-reading';
import { ErrandView } from '@/components/consent/errand-view';
import { useErrand } from '@/components/consent/use-errand';
import { Button } from '@/components/ui/button';
import { formatInstant } from '@/components/ui/format';
import { formatMoney } from '@/lib/base/money';
import type { OrderView, OutputOf } from '@/lib/runtime/page-types';

type Parcel = OutputOf<'get_shop_order'>['order'];

/** The order as the shop sees it, whichever agent placed it. Nothing for another seller's. */
export function useParcel({ id: order_id, kind, cleared }: OrderView): Parcel | undefined {
  const options = { live: true, credential: { orderId: order_id } };
  const input = kind === 'goods' && !cleared ? { order_id } : undefined;
  return useReading('shop', 'get_shop_order', input, options).data?.output?.order;
}

/** Where a shop order is, with what can still be done to it. */
export function ParcelActions({
  order: { id: order_id, currency },
  parcel,
}: {
  order: OrderView;
  parcel: Parcel;
}): ReactNode {
  const [errand, buyer] = [useErrand(), { orderId: order_id }];
  const { status, shipping_address: to, ships_at, arrives_at, return_by } = parcel;
  const where: Partial<Record<typeof status, string>> = {
    confirmed: `Ships on ${formatInstant(ships_at)}`,
    shipped: `Shipped, and arrives on ${formatInstant(arrives_at)}`,
    delivered: `Delivered, with returns until ${formatInstant(return_by)}`,
  };

  const ask = (action: 'cancel_shop_order' | 'return_shop_order', done: string): void =>
    errand.run(async (steps) => {
      const { consent_id, token } = await steps.call('shop', 'request_shop_consent', { action, order_id }, buyer);
      await steps.approval(consent_id);
      const { refund_minor } = await steps.call('shop', action, { order_id, consent_token: token }, buyer);
      return `${done}, with ${formatMoney(refund_minor, currency)} refunded`;
    });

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
        <Button variant="danger" busy={errand.busy} onClick={() => ask('cancel_shop_order', 'Cancelled')}>
          Cancel order
        </Button>
      )}
      {status === 'delivered' && (
        <Button busy={errand.busy} onClick={() => ask('return_shop_order', 'Returned')}>
          Return everything
        </Button>
      )}
      <ErrandView errand={errand} />
    </>
  );
}
