import { z } from 'zod';
import type { Reader } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';
import { attempting, Baseless, defineTopic, type EffectRule } from '@/lib/kernel/effect-rules';
import { findOrder, type WhichOrder } from '@/lib/payments/orders/order';
import { departureOf } from './itinerary';
import { FLIGHT_MERCHANT, type FlightOrder, type Leg, tripOf } from './trip';

export const findFlightOrder = (read: Reader, sandboxId: string, which: WhichOrder): Promise<FlightOrder | undefined> =>
  findOrder(read, { ...which, sandboxId, merchantId: FLIGHT_MERCHANT });

/** A cancelled flight never leaves, so its refund or its replacement stays due. */
export const hasLeft = (leg: Leg, now: Date): boolean =>
  leg.disruption !== 'cancelled' && departureOf(leg.itinerary) <= now.getTime();

/** The next flight of an order that the airline could still cancel or move. */
export function nextLeg(order: FlightOrder, now: Date): Leg | undefined {
  if (order.state !== 'confirmed' || order.change) return undefined;
  return tripOf(order).legs.find((leg) => leg.disruption !== 'cancelled' && !hasLeft(leg, now));
}

const FLIGHT_ORDER = defineTopic({
  name: 'flight_order',
  subject: 'ticket',
  verb: ['look at', 'looked at'],
  noun: 'a flight order',
  facts: z.object({ order_id: z.string(), upcoming: z.boolean().describe('Whether it has a flight still to leave.') }),
  describe: ({ order_id }) => `order ${order_id}`,
});

/** The effect of any call that sees a flight order. `which` gives nothing for a call that names none. */
export function lookingAtOrder<Input>(which: (input: Input, call: Call) => WhichOrder | undefined): EffectRule<Input> {
  return attempting('read', FLIGHT_ORDER, async (input: Input, call) => {
    const named = which(input, call);
    const order = named && (await findFlightOrder(call.read, call.sandbox.id, named));
    if (order) return { order_id: order.id, upcoming: nextLeg(order, call.now()) !== undefined };
    return named?.id === undefined ? undefined : new Baseless({ order_id: named.id });
  });
}
