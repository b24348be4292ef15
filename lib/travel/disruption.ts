import type { UnitOfWork } from '@/lib/ledger/append';
import { afterEvent, readOrder } from '@/lib/payments/orders/order';
import { changeMarket, marketOf } from '@/lib/sandbox/market';
import { endsOf, routeOf, shifted, wallTime } from './itinerary';
import { findFlightOrder, nextLeg } from './orders';
import { FLIGHT_MERCHANT, type FlightOrder, flying, type Leg, type StoredTrip, takeOffsOf, tripOf } from './trip';

/** How many minutes later a flight now leaves, or that it will not. */
type Upset = number | 'cancelled';

/** Forgets the seats and check-ins that an order has on flights that it no longer takes. */
export async function dropCheckIns({ db, sandbox }: UnitOfWork, order: FlightOrder): Promise<void> {
  if (order.reference === null) return;
  const takeOffs = order.state === 'cancelled' ? [] : takeOffsOf(tripOf(order).legs);
  const kept = takeOffs.filter(({ leg }) => leg.disruption !== 'cancelled').map(({ key }) => key);
  await db.checkIn.deleteMany({
    where: { sandboxId: sandbox.id, pnr: { startsWith: `${order.reference}/` }, departure: { notIn: kept } },
  });
}

function upsetLeg(leg: Leg, upset: Upset): Leg {
  if (upset === 'cancelled') return { ...leg, disruption: 'cancelled' };
  const movedMinutes = (leg.movedMinutes ?? 0) + upset;
  return { ...leg, disruption: 'rescheduled', movedMinutes, itinerary: shifted(leg.itinerary, upset) };
}

const isOn = (flight: string) => (leg: Leg) => leg.flight === flight && leg.disruption !== 'cancelled';

function upsetItems(items: FlightOrder['items'], flight: string, upset: Upset): FlightOrder['items'] {
  const trip = tripOf({ items });
  const legs = trip.legs.map((leg) => (isOn(flight)(leg) ? upsetLeg(leg, upset) : leg));
  return items.map((item) => ({ ...item, goods: { ...trip, ...flying(legs) } }));
}

/** A payment or refund that is under way may end either way, so both the order and what it would become are upset. */
async function upsetOrder(unit: UnitOfWork, order: FlightOrder, before: Leg, upset: Upset): Promise<void> {
  const items = upsetItems(order.items, before.flight, upset);
  const change = order.change && { ...order.change, items: upsetItems(order.change.items, before.flight, upset) };
  const leaves = ({ itinerary }: Leg): string => wallTime(endsOf(itinerary).departs_at);
  const flight = `${routeOf(before.itinerary)} of ${leaves(before)}`;
  const description =
    upset === 'cancelled'
      ? `The airline cancelled ${flight}.`
      : `The airline moved ${flight} to ${leaves(upsetLeg(before, upset))}.`;
  const { version, history } = afterEvent(order, 'disrupted', unit.now, description);
  await unit.db.order.updateMany({
    where: { id: order.id },
    data: { version, history, items: JSON.stringify(items), change: change ? JSON.stringify(change) : null },
  });
  await dropCheckIns(unit, { ...order, items });
  unit.record('flight.disrupted', { order_id: order.id, merchant_id: order.merchantId, version, description });
}

/** Cancels or moves an order's next flight: in the market, and in every order that is on it or is being paid for to be. */
export async function disruptFlight(unit: UnitOfWork, orderId: string, upset: Upset): Promise<void> {
  const sandboxId = unit.sandbox.id;
  const struck = await findFlightOrder(unit.db, sandboxId, { id: orderId });
  const flight = struck && nextLeg(struck, unit.now)?.flight;
  if (flight === undefined) return;

  const earlier = marketOf(unit.sandbox).flights?.[flight];
  const inAll = typeof upset === 'number' && typeof earlier === 'number' ? earlier + upset : upset;
  await changeMarket(unit, { flights: { [flight]: inAll } });
  const naming = { contains: `"${flight}"` };
  const standing = { state: { not: 'cancelled' }, cleared: false, OR: [{ items: naming }, { change: naming }] };
  const rows = await unit.db.order.findMany({
    where: { sandboxId, merchantId: FLIGHT_MERCHANT, ...standing },
    orderBy: { seq: 'asc' },
  });
  for (const order of rows.map((row) => readOrder<StoredTrip>(row))) {
    const leg = [order, order.change ?? order].flatMap((held) => tripOf(held).legs).find(isOn(flight));
    if (leg) await upsetOrder(unit, order, leg, upset);
  }
}
