import type { UnitOfWork } from '@/lib/ledger/append';
import type { OrderChange } from '@/lib/payments/orders/order';
import { changeFacts } from '@/lib/payments/orders/view';
import type { Seller } from '@/lib/payments/seller';
import { dropCheckIns } from '@/lib/travel/disruption';
import { type Passenger, passengersOf } from '@/lib/travel/passengers';
import {
  describeTrip,
  FLIGHT_MERCHANT,
  FLIGHTS_AGENT,
  type FlightOrder,
  type StoredTrip,
  tripOf,
} from '@/lib/travel/trip';
import { factsOfTrip, flightFacts } from './facts';
import { freeSeats, takeSeats } from './inventory';
import { refundOnCancelling } from './orders/refund';
import { viewLeg } from './orders/view';

/** A sale needs no entry of its own: `checkout.completed` says all of it. */
async function recordChange(unit: UnitOfWork, order: FlightOrder, change: OrderChange<StoredTrip>): Promise<void> {
  const { kind, differenceMinor } = change;
  if (kind === 'book') return;
  await dropCheckIns(unit, order);
  const facts = changeFacts(flightSeller, order, { ...change, kind });
  if (kind === 'cancel') unit.record('flight.cancelled', facts);
  else unit.record('flight.changed', { ...facts, difference_minor: differenceMinor });
}

/** Its stock is the seats of each cabin, and an order's details are its passengers. */
export const flightSeller: Seller<StoredTrip> = {
  merchantId: FLIGHT_MERCHANT,
  agentId: FLIGHTS_AGENT,
  name: 'Fareground Flights',
  givesReference: true,
  goods: {
    name: 'flight',
    noun: 'a flight',
    facts: flightFacts,
    factsOf: (items, details) =>
      items.length > 0 ? factsOfTrip(tripOf({ items }), details as Passenger[] | undefined) : {},
    describe: describeTrip,
  },
  reserve: takeSeats,
  release: freeSeats,
  fulfil: recordChange,
  viewDetails: (order) => ({ passengers: passengersOf(order), flights: tripOf(order).legs.map(viewLeg) }),
  refund: (order, _givenUpMinor, now) => refundOnCancelling(order, now),
};
