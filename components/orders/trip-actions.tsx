import { type ReactNode, useState } from 'react';
import { MoveClockButton } from '@/components/check-in/opening';
import { ErrandView, useErrand } from '@/components/errands/errand';
import type { FlightLeg } from '@/components/flights/operations';
import { useNow } from '@/components/sandbox/clock';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { formatLocal } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { FlightGoods, OrderView } from '@/lib/runtime/page-types';
import { TripChangeForm } from './trip-change-form';

/** Leads to check-in, and changes or cancels a trip, whichever agent bought it. The modal shows what that costs, and asks. */
export function TripActions({
  order,
  goods,
  legs,
}: {
  order: OrderView;
  goods: FlightGoods;
  legs: FlightLeg[];
}): ReactNode {
  const [errand, now] = [useErrand(order.id), useNow().getTime()];
  // The form closes once the order has changed.
  const [opened, setOpened] = useState<{ legId: string; version: number }>();
  const stands = order.state === 'confirmed' && !order.cleared;
  const ahead = stands ? legs.filter((leg) => leg.status === 'cancelled' || Date.parse(leg.departs_at) > now) : [];
  const next = ahead.find(({ status }) => status !== 'cancelled');
  const flownMinor = legs.reduce((sum, leg) => sum + (ahead.includes(leg) ? 0 : leg.total_minor), 0);
  const money = (minor: number): string => formatMoney(minor, order.currency);
  const isEarly = next !== undefined && now < Date.parse(next.check_in_opens_at);
  const changing = ahead.find(({ id }) => id === opened?.legId && order.version === opened.version);

  return (
    <>
      {ahead.some(({ status }) => status !== 'scheduled') && (
        <Notice tone="warn" title="The airline has changed this trip">
          <p>
            {flownMinor === 0
              ? 'Cancelling now refunds it in full'
              : `Cancelling now refunds ${money(order.total_minor - flownMinor)}, which is all but the ${money(flownMinor)} for what you have already flown`}
            . Another flight on that route at the same fare is free.
          </p>
        </Notice>
      )}
      {next && (
        <p>
          <SandboxLink to={`/check-in?order=${order.id}`}>Check in</SandboxLink>{' '}
          <span className="text-muted">
            {isEarly ? `opens on ${formatLocal(next.check_in_opens_at, next.departs_at)}.` : 'is open.'}
          </span>
        </p>
      )}
      {ahead.length > 0 && (
        <div className="flex flex-wrap gap-2">
          {ahead.map((leg) => (
            <Button
              key={leg.id}
              aria-expanded={leg === changing}
              onClick={() => setOpened(leg === changing ? undefined : { legId: leg.id, version: order.version })}
            >
              Change {leg.origin}–{leg.destination}
            </Button>
          ))}
          <Button
            variant="danger"
            busy={errand.busy}
            onClick={() => errand.run('takeBack', { action: 'cancel_order', order_id: order.id })}
          >
            Cancel trip
          </Button>
          {isEarly && <MoveClockButton opensAt={next.check_in_opens_at} />}
        </div>
      )}
      {changing && (
        <TripChangeForm
          key={changing.id}
          {...{ goods, legs }}
          leg={changing}
          busy={errand.busy}
          onAsk={(change) => errand.run('changeTrip', { order_id: order.id, ...change })}
        />
      )}
      <ErrandView errand={errand} />
    </>
  );
}
