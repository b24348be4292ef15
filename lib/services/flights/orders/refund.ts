import { HOUR_MS } from '@/lib/base/clock';
import { totalOf } from '@/lib/payments/orders/order';
import { departureOf } from '@/lib/travel/itinerary';
import { hasLeft } from '@/lib/travel/orders';
import { type FlightOrder, type Leg, priceOfLeg, tripOf } from '@/lib/travel/trip';

/** How much of `givenUpMinor` a flight's fare gives back now. */
export function refundByFare(leg: Leg, givenUpMinor: number, now: Date): number {
  const { percent, until_hours_before: hours } = leg.rules.refund;
  if (now.getTime() > departureOf(leg.itinerary) - hours * HOUR_MS) return 0;
  return Math.min(Math.floor((givenUpMinor * percent) / 100), priceOfLeg(leg) - (leg.lockedMinor ?? 0));
}

/** Whether the airline has cancelled or moved a flight that is still to be flown. */
export const isDisrupted = (order: FlightOrder, now: Date): boolean =>
  tripOf(order).legs.some((leg) => leg.disruption && !hasLeft(leg, now));

/** The price of the flights that have left, which is neither refunded nor a fee. */
export const flownMinor = (order: FlightOrder, now: Date): number =>
  tripOf(order).legs.reduce((sum, leg) => sum + (hasLeft(leg, now) ? priceOfLeg(leg) : 0), 0);

/** By each fare's rule or, once the airline has upset the trip, all that was paid but for flights already flown. */
export function refundOnCancelling(order: FlightOrder, now: Date): number {
  if (isDisrupted(order, now)) return totalOf(order.items) - flownMinor(order, now);
  return tripOf(order).legs.reduce(
    (sum, leg) => sum + (hasLeft(leg, now) ? 0 : refundByFare(leg, priceOfLeg(leg), now)),
    0,
  );
}
