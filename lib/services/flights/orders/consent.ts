import type { ConsentRequest } from '@/lib/authority/consent/request';
import type { ConsentDetail } from '@/lib/authority/consent/view';
import type { JsonObject } from '@/lib/base/json';
import { formatMoney } from '@/lib/base/money';
import { feeOf } from '@/lib/payments/orders/lifecycle';
import { totalOf } from '@/lib/payments/orders/order';
import { endsOf, routeOf, wallTime } from '@/lib/travel/itinerary';
import {
  bagsOf,
  cabinName,
  describeParty,
  describeTrip,
  FLIGHTS_AGENT,
  type FlightOrder,
  type Leg,
  tripOf,
} from '@/lib/travel/trip';
import { flownIn, type TripAlteration, type Wanted } from './plan';

export const ACTIONS = { modify: 'change_order', cancel: 'cancel_order' } as const;

/** Binds the order's version, what was asked for and the exact amounts. */
export function parametersOf(order: FlightOrder, alteration: TripAlteration, { flights, bags }: Wanted): JsonObject {
  return {
    order_id: order.id,
    version: order.version,
    ...(alteration.kind === 'modify' && {
      flights,
      bags,
      departures: tripOf(alteration).legs.map(({ itinerary }) => endsOf(itinerary).departs_at),
      differenceMinor: alteration.differenceMinor,
    }),
    feeMinor: feeOf(alteration),
    refundMinor: alteration.refundMinor,
    currency: order.currency,
  };
}

function describeLeg({ itinerary, cabin, fare, disruption }: Leg): string {
  const { departs_at, arrives_at } = endsOf(itinerary);
  const upset = disruption ? ` (${disruption} by the airline)` : '';
  return `${routeOf(itinerary)}, ${wallTime(departs_at)} to ${wallTime(arrives_at)}, ${cabinName(cabin)}, ${fare} fare${upset}`;
}

/** Passengers' names are the agent's own text, so they are left out of what the person is shown. */
export function consentRequestFor(order: FlightOrder, alteration: TripAlteration, wanted: Wanted): ConsentRequest {
  const { kind, differenceMinor, refundMinor } = alteration;
  const [before, after] = [tripOf(order), tripOf(alteration)];
  const money = (minor: number): string => formatMoney(minor, order.currency);
  const row = (label: string, was: string, value: string): ConsentDetail => ({
    label,
    value,
    ...(was !== value && { before: was }),
  });
  const fee = money(feeOf(alteration));
  const flown = flownIn(alteration);
  const kept =
    flown > 0
      ? `. ${money(flown)} was for what you have already flown, and ${feeOf(alteration) > 0 ? `the fee is ${fee}` : 'there is no fee'}`
      : `, so the fee is ${fee}`;
  // A move to another flight of the same day would otherwise read like the booking as it stands.
  const times = after.legs.map(({ itinerary }) => endsOf(itinerary).departs_at.slice(11, 16)).join(' and ');
  const outcome =
    differenceMinor > 0 ? `You pay ${money(differenceMinor)} in all` : `You get back ${money(refundMinor)}`;
  return {
    agentId: FLIGHTS_AGENT,
    action: ACTIONS[kind],
    parameters: parametersOf(order, alteration, wanted),
    humanReadable:
      kind === 'cancel'
        ? `Cancel booking ${order.reference}: ${describeTrip(before)}. ${outcome} of ${money(totalOf(order.items))}${kept}.`
        : `Change booking ${order.reference} to: ${describeTrip(after)}, leaving at ${times}. The fee is ${fee}. ${outcome}.`,
    details: [
      { label: 'Booking', value: `${order.reference}, for ${describeParty(before)}` },
      ...after.legs.map((leg, at) =>
        row(
          after.legs.length > 1 ? `Flight ${at + 1}` : 'Flight',
          describeLeg(before.legs[at] ?? leg),
          describeLeg(leg),
        ),
      ),
      kind === 'cancel'
        ? row('Status', 'Confirmed', 'Cancelled')
        : row('Checked bags', String(bagsOf(before)), String(bagsOf(after))),
      ...(flown > 0 ? [{ label: 'Already flown', value: money(flown) }] : []),
      ...(flown > 0 && feeOf(alteration) === 0
        ? []
        : [{ label: kind === 'cancel' ? 'Cancellation fee' : 'Change fee', value: fee }]),
      differenceMinor > 0
        ? { label: 'To pay', value: money(differenceMinor) }
        : { label: 'Refund', value: money(refundMinor) },
    ],
  };
}
