import { z } from 'zod';
import { formatMoney } from '@/lib/base/money';
import { type OrderDesk, type Plan, toolNames } from '@/lib/payments/orders/desk';
import { feeOf } from '@/lib/payments/orders/lifecycle';
import { totalOf } from '@/lib/payments/orders/order';
import { CANCELLED_ROW, changedRow } from '@/lib/payments/orders/plan';
import { signedTerms } from '@/lib/services/flights/offers';
import { PROVIDER } from '@/lib/services/flights/shelf';
import { endsOf, routeOf, wallTime } from '@/lib/travel/itinerary';
import { lookingAtOrder } from '@/lib/travel/orders';
import {
  bagsOf,
  cabinName,
  describeParty,
  describeTrip,
  type FlightOrder,
  type Leg,
  type StoredTrip,
  tripOf,
} from '@/lib/travel/trip';
import { changes, flownIn, planCancellation, planChange, type TripAlteration, type Wanted } from './plan';
import { describeOrder, type FlightOrderView, orderSchema, viewFlightOrder } from './view';

function describeLeg({ itinerary, cabin, fare, disruption }: Leg): string {
  const { departs_at, arrives_at } = endsOf(itinerary);
  const upset = disruption ? ` (${disruption} by the airline)` : '';
  return `${routeOf(itinerary)}, ${wallTime(departs_at)} to ${wallTime(arrives_at)}, ${cabinName(cabin)}, ${fare} fare${upset}`;
}

/** Passengers' names are the agent's own text, so they are left out of what the person is shown. */
function planOf(order: FlightOrder, alteration: TripAlteration, wanted: Wanted | undefined): Plan<StoredTrip> {
  const { kind, differenceMinor, refundMinor } = alteration;
  const [before, after] = [tripOf(order), tripOf(alteration)];
  const money = (minor: number): string => formatMoney(minor, order.currency);
  const fee = money(feeOf(alteration));
  const flown = flownIn(alteration);
  const kept =
    flown > 0
      ? `. ${money(flown)} was for what you have already flown, and ${feeOf(alteration) > 0 ? `the fee is ${fee}` : 'there is no fee'}`
      : `, so the fee is ${fee}`;
  const departures = after.legs.map(({ itinerary }) => endsOf(itinerary).departs_at);
  // A move to another flight of the same day would otherwise read like the booking as it stands.
  const times = departures.map((departure) => departure.slice(11, 16)).join(' and ');
  const outcome =
    differenceMinor > 0 ? `You pay ${money(differenceMinor)} in all` : `You get back ${money(refundMinor)}`;
  return {
    alteration,
    terms: {
      ...(wanted && { ...wanted, departures, differenceMinor }),
      feeMinor: feeOf(alteration),
    },
    offer: { provider: PROVIDER, item: `The cost of changing to: ${describeTrip(after)}`, goods: signedTerms(after) },
    sentence:
      kind === 'cancel'
        ? `Cancel booking ${order.reference}: ${describeTrip(before)}. ${outcome} of ${money(totalOf(order.items))}${kept}.`
        : `Change booking ${order.reference} to: ${describeTrip(after)}, leaving at ${times}. The fee is ${fee}. ${outcome}.`,
    details: [
      { label: 'Booking', value: `${order.reference}, for ${describeParty(before)}` },
      ...after.legs.map((leg, at) =>
        changedRow(
          after.legs.length > 1 ? `Flight ${at + 1}` : 'Flight',
          describeLeg(before.legs[at] ?? leg),
          describeLeg(leg),
        ),
      ),
      kind === 'cancel' ? CANCELLED_ROW : changedRow('Checked bags', String(bagsOf(before)), String(bagsOf(after))),
      ...(flown > 0 ? [{ label: 'Already flown', value: money(flown) }] : []),
      ...(flown > 0 && feeOf(alteration) === 0
        ? []
        : [{ label: kind === 'cancel' ? 'Cancellation fee' : 'Change fee', value: fee }]),
    ],
  };
}

export const flightOrders = {
  noun: 'flight order',
  names: {
    ...toolNames('order'),
    get: 'get_order',
    list: 'list_orders',
    modify: 'change_order',
    cancel: 'cancel_order',
  } as const,
  placedBy: 'create_checkout.order.id',
  view: orderSchema,
  show: viewFlightOrder,
  describe: describeOrder,
  changes,
  plan: async (world, order, wanted) =>
    planOf(order, wanted ? await planChange(world, order, wanted) : planCancellation(order, world.now), wanted),
  rules:
    "Changing its flights, fare or bags costs the booked fare's change fee a seat plus any rise in price, less what that fare refunds of a fall.",
  refusals: ['flight_unavailable'],
  amounts: {
    shape: { flown_minor: z.int().describe('In a cancellation, the price of flights already flown.') },
    of: (alteration) => ({
      flown_minor: flownIn(alteration),
      // From the trip, since a retry may repeat a change that was stored without its fee.
      ...(alteration.kind === 'modify' && { fee_minor: tripOf(alteration).change?.fee_minor ?? 0 }),
    }),
  },
  looking: lookingAtOrder,
} satisfies OrderDesk<StoredTrip, Wanted, FlightOrderView>;
