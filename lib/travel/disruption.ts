import type { Unit } from '@/lib/ledger/append';
import { type OrderEvent, readOrder } from '@/lib/payments/orders/order';
import { changeMarket, marketOf } from '@/lib/sandbox/market';
import { endsOf, routeOf, shifted, wallTime } from './itinerary';
import { findFlightOrder, nextLeg } from './orders';
import { departureKey, FLIGHT_MERCHANT, type FlightOrder, flying, type Leg, type StoredTrip, tripOf } from './trip';

/** How many minutes later a flight now leaves, or that it will not. */
type Upset = number | 'cancelled';

/** Forgets the seats and check-ins that an order has on flights that it no longer takes. */
export async function dropCheckIns({ db, sandbox }: Unit, order: FlightOrder): Promise<void> {
  if (order.reference === null) return;
  const kept = (order.state === 'cancelled' ? [] : tripOf(order).legs)
    .filter(({ disruption }) => disruption !== 'cancelled')
    .flatMap((leg) => leg.itinerary.segments.map((segment) => departureKey(leg, segment)));
  await db.checkIn.deleteMany({
    where: { sandboxId: sandbox.id, pnr: { startsWith: `${order.reference}/` }, departure: { notIn: kept } },
  });
}

function upsetLeg(leg: Leg, upset: Upset): Leg {
  if (upset === 'cancelled') return { ...leg, disruption: 'cancelled' };
  return { ...leg, disruption: 'rescheduled', itinerary: shifted(leg.itinerary, upset) };
}

async function upsetOrder(unit: Unit, order: FlightOrder, before: Leg, upset: Upset): Promise<void> {
  const trip = tripOf(order);
  const legs = trip.legs.map((leg) => (leg.flight === before.flight ? upsetLeg(leg, upset) : leg));
  const items = order.items.map((item) => ({ ...item, goods: { ...trip, ...flying(legs) } }));
  const leaves = ({ itinerary }: Leg): string => wallTime(endsOf(itinerary).departs_at);
  const flight = `${routeOf(before.itinerary)} of ${leaves(before)}`;
  const description =
    upset === 'cancelled'
      ? `The airline cancelled ${flight}.`
      : `The airline moved ${flight} to ${leaves(upsetLeg(before, upset))}.`;
  const event: OrderEvent = {
    at: unit.now.toISOString(),
    event: 'disrupted',
    description,
    paidMinor: 0,
    refundedMinor: 0,
  };
  const version = order.version + 1;
  await unit.db.order.updateMany({
    where: { id: order.id },
    data: { version, items: JSON.stringify(items), history: JSON.stringify([...order.history, event]) },
  });
  await dropCheckIns(unit, { ...order, items });
  unit.record('flight.disrupted', { order_id: order.id, merchant_id: order.merchantId, version, description });
}

/** Cancels or moves an order's next flight: in the market, and in every order that is on it and is not being changed. */
export async function disruptFlight(unit: Unit, orderId: string, upset: Upset): Promise<void> {
  const sandboxId = unit.sandbox.id;
  const struck = await findFlightOrder(unit.db, sandboxId, { id: orderId });
  const flight = struck && nextLeg(struck, unit.now)?.flight;
  if (flight === undefined) return;

  const earlier = marketOf(unit.sandbox).flights?.[flight];
  const inAll = typeof upset === 'number' && typeof earlier === 'number' ? earlier + upset : upset;
  await changeMarket(unit, { flights: { [flight]: inAll } });
  const standing = { state: 'confirmed', cleared: false, change: null };
  const rows = await unit.db.order.findMany({
    where: { sandboxId, merchantId: FLIGHT_MERCHANT, ...standing, items: { contains: `"${flight}"` } },
    orderBy: { seq: 'asc' },
  });
  for (const order of rows.map((row) => readOrder<StoredTrip>(row))) {
    const leg = tripOf(order).legs.find((one) => one.flight === flight && one.disruption !== 'cancelled');
    if (leg) await upsetOrder(unit, order, leg, upset);
  }
}
