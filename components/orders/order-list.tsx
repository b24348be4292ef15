import type { ReactNode } from 'react';
import { ActorName } from '@/components/consent/consent-terms';
import { BookedLeg } from '@/components/flights/booked-leg';
import { useAgentCard } from '@/components/hotels/cards';
import { describeStay } from '@/components/hotels/stay';
import { StayActions } from '@/components/hotels/stay-actions';
import { ParcelActions, useParcel } from '@/components/shop/parcel-actions';
import { Badge, StatusBadge } from '@/components/ui/badge';
import { formatInstant } from '@/components/ui/format';
import { formatMoney } from '@/lib/base/money';
import type { FlightGoods, OrderView, StayTerms } from '@/lib/runtime/page-types';
import { flightIn, stayIn, type TripDetails, tripIn } from './goods';
import { OrderPayments } from './order-payments';
import { TripActions } from './trip-actions';

export const ORDERS_SHOWN = 20;

interface Props {
  order: OrderView;
  /** Pays for a dearer change. With none, the wallet asks. */
  mandateId?: string | undefined;
}

interface HeadingProps {
  order: OrderView;
  title: string;
  status?: string | undefined;
  children?: ReactNode;
}

function Heading({ order, title, status = order.state, children }: HeadingProps): ReactNode {
  const { seller, actor, buyer_name, created_at, id } = order;
  return (
    <div className="min-w-0 space-y-0.5">
      <h3 className="font-semibold">
        {title}, {formatMoney(order.total_minor, order.currency)}{' '}
        {order.cleared ? <Badge>Removed by a reset</Badge> : <StatusBadge status={status} />}
      </h3>
      {children}
      <p className="text-muted">
        From {seller}
        {buyer_name && (
          <>
            , for <bdi>{buyer_name}</bdi>
          </>
        )}
        . {order.pay_by ? 'Reserved' : 'Bought'} by <ActorName name={actor} /> on {formatInstant(created_at)}
        {order.pay_by && `, and unpaid. It lapses on ${formatInstant(order.pay_by)}`}.{' '}
        <code className="wrap-anywhere text-xs">{id}</code>
      </p>
    </div>
  );
}

function History({ order: { history } }: Props): ReactNode {
  if (history.length < 2) return null;
  return (
    <ol aria-label="History" className="space-y-1 border-l-2 pl-3 text-xs">
      {history.map(({ at, event, description }, index) => (
        <li key={index} className="flex flex-wrap gap-x-3">
          <span className="w-16 font-medium capitalize">{event}</span>
          <span className="text-muted tabular-nums">{formatInstant(at)}</span>
          <span className="flex-1 basis-56 text-muted">{description}</span>
        </li>
      ))}
    </ol>
  );
}

function Stay({ order, stay, mandateId }: Props & { stay: StayTerms }): ReactNode {
  const rooms = useAgentCard(order.agent).data?.venue?.units ?? [];
  return (
    <>
      <Heading order={order} title={rooms.find(({ id }) => id === stay.unitId)?.name ?? 'A room'}>
        <p>{describeStay(stay)}</p>
      </Heading>
      <OrderPayments order={order} />
      <History order={order} />
      <StayActions {...{ order, stay, rooms, mandateId }} />
    </>
  );
}

function Trip({
  order,
  goods,
  trip: { passengers, flights },
}: Props & { goods: FlightGoods; trip: TripDetails }): ReactNode {
  return (
    <>
      <Heading order={order} title={order.description}>
        {order.reference && (
          <p>
            Booking <code className="font-semibold">{order.reference}</code> for{' '}
            {passengers.map(({ given_name, family_name }, at) => (
              <span key={at}>
                {at > 0 && ', '}
                <bdi className="wrap-anywhere">{`${given_name} ${family_name}`}</bdi>
              </span>
            ))}{' '}
            {passengers.some(({ sample }) => sample) && <Badge>Sample names</Badge>}
          </p>
        )}
      </Heading>
      <div className="grid gap-3 empty:hidden md:grid-cols-2">
        {flights.map((leg) => (
          <BookedLeg key={leg.id} leg={leg} currency={order.currency} />
        ))}
      </div>
      <OrderPayments order={order} />
      <History order={order} />
      <TripActions order={order} goods={goods} legs={flights} />
    </>
  );
}

function OtherOrder({ order }: Props): ReactNode {
  const parcel = useParcel(order);
  return (
    <>
      <Heading
        order={order}
        title={order.description}
        status={parcel?.status === 'returned' ? 'returned' : undefined}
      />
      <OrderPayments order={order} />
      <History order={order} />
      {parcel && <ParcelActions order={order} parcel={parcel} />}
    </>
  );
}

function Order({ order, mandateId }: Props): ReactNode {
  const [stay, goods, trip] = [stayIn(order), flightIn(order), tripIn(order)];
  if (stay) return <Stay {...{ order, stay, mandateId }} />;
  if (goods && trip) return <Trip {...{ order, goods, trip }} />;
  return <OtherOrder order={order} />;
}

export function OrderList({ orders, mandateId }: { orders: OrderView[] } & Omit<Props, 'order'>): ReactNode {
  return (
    <ul aria-label="Orders" className="divide-y">
      {orders.map((order) => (
        <li key={order.id} className="space-y-3 p-4">
          <Order order={order} mandateId={mandateId} />
        </li>
      ))}
    </ul>
  );
}
