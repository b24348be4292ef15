import type { ReactNode } from 'react';
import { useOwned } from '@/components/api/queries';
import { tripIn } from '@/components/orders/goods';
import { useNow } from '@/components/sandbox/clock';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { SelectField } from '@/components/ui/field';
import { formatDate, formatLocal } from '@/components/ui/format';
import { Notice, QueryView } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import type { OrderView } from '@/lib/runtime/page-types';
import { BookingDesk } from './booking-desk';
import { MoveClockButton } from './opening';

function Desk({ order }: { order: OrderView }): ReactNode {
  const [address, now] = [useAddress(), useNow().getTime()];
  const { passengers = [], flights = [] } = tripIn(order) ?? {};
  const takeOffs = flights.flatMap((leg) => {
    const lead = Date.parse(leg.departs_at) - Date.parse(leg.check_in_opens_at);
    return leg.itinerary.segments.map((segment) => ({ ...segment, leg, opens: Date.parse(segment.departs_at) - lead }));
  });
  const next = takeOffs.findIndex(({ departs_at }) => Date.parse(departs_at) > now);
  const [who, which] = [address.wholeNumber('passenger') ?? 0, address.wholeNumber('flight') ?? Math.max(0, next)];
  const [passenger, takeOff] = [passengers[who], takeOffs[which]];
  const toOrder = <SandboxLink to={`/orders?mentions=${order.id}`}>See the order</SandboxLink>;
  if (
    !passenger ||
    !takeOff ||
    !order.reference ||
    order.cleared ||
    ['cancelled', 'held', 'reserved'].includes(order.state)
  )
    return <Notice tone="warn" title="This order has no such flight to check in for" actions={toOrder} />;

  const named = {
    pnr: order.reference,
    last_name: passenger.family_name,
    first_name: passenger.given_name,
    flight: takeOff.flight_number,
  };
  const opensAt = new Date(takeOff.opens).toISOString();
  const isEarly = now < takeOff.opens && takeOff.leg.status !== 'cancelled';
  return (
    <>
      <Card
        title={`Booking ${order.reference}`}
        description="Each passenger checks in for each flight."
        actions={toOrder}
      >
        <div className="grid gap-3 sm:grid-cols-2">
          <SelectField label="Who" value={who} onChange={(at) => address.go({ passenger: at })}>
            {passengers.map(({ given_name, family_name, type, sample }, at) => (
              <option key={at} value={at}>
                {given_name} {family_name} ({sample ? `sample ${type}` : type})
              </option>
            ))}
          </SelectField>
          <SelectField label="Which flight" value={which} onChange={(at) => address.go({ flight: at })}>
            {takeOffs.map(({ flight_number, origin, destination, departs_at }, at) => (
              <option key={at} value={at}>
                {flight_number}, {origin}–{destination}, {formatDate(departs_at)}
              </option>
            ))}
          </SelectField>
        </div>
      </Card>
      {isEarly ? (
        <Notice
          tone="accent"
          title={`Check-in opens on ${formatLocal(opensAt, takeOff.departs_at)}`}
          actions={<MoveClockButton opensAt={opensAt} />}
        />
      ) : (
        <BookingDesk key={`${who} ${which} ${order.version}`} named={named} />
      )}
    </>
  );
}

/** Check-in for a flight that was bought here. The address names the order, and nobody in it. */
export function OrderDesk({ id }: { id: string }): ReactNode {
  const query = useOwned('GET /orders/:id', { id });
  return (
    <QueryView query={query} what="the order">
      {(order) => <Desk order={order} />}
    </QueryView>
  );
}
