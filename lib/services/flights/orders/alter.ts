import { z } from 'zod';
import { consentOfToken } from '@/lib/authority/consent/token';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import type { EffectRule } from '@/lib/kernel/effects';
import { idField } from '@/lib/kernel/input/fields';
import { altering } from '@/lib/payments/effects';
import { type Altered, alterOrder } from '@/lib/payments/orders/alter';
import type { Commerce } from '@/lib/payments/seller';
import { bagsField, fareField, flightIdField, MAX_FLIGHTS } from '@/lib/services/flights/request';
import { flightSeller } from '@/lib/services/flights/seller';
import type { World } from '@/lib/services/flights/shelf';
import { findFlightOrder, lookingAtOrder } from '@/lib/travel/orders';
import type { FlightOrder, StoredTrip } from '@/lib/travel/trip';
import { ACTIONS, parametersOf } from './consent';
import { planCancellation, planChange, type TripAlteration, type Wanted } from './plan';

type Kind = TripAlteration['kind'];
type Asked = Wanted & { order_id: string; consent_token?: string; action?: string };

export const orderIdField = idField('From list_orders or create_checkout.');
export const consentTokenField = idField('From request_order_consent.');

export const changeFields = {
  flights: z
    .array(z.object({ id: flightIdField, fare: fareField.optional() }))
    .min(1)
    .max(MAX_FLIGHTS)
    .describe('Each replaces the flight on its route.')
    .optional(),
  bags: bagsField.optional(),
};

const namedBy = (id: string) => (/^[a-z\d]{6}$/.test(id) ? { reference: id.toUpperCase() } : { id });

export const LOOKING_AT_THE_ORDER = lookingAtOrder(({ order_id }: { order_id: string }) => namedBy(order_id));

/** Another agent's order looks the same as one that doesn't exist. Its booking reference names it too. */
export async function ownOrder(call: Call, read: Reader, id: string): Promise<FlightOrder> {
  const order = await findFlightOrder(read, call.sandbox.id, { ...namedBy(id), actor: identified(call).actor });
  if (order) return order;
  throw new Refusal('booking_not_found', `You have no flight order ${quoted(id)}.`, {
    hint: 'Use an id from list_orders. Only the agent that bought can open an order, and a reset removes it.',
  });
}

export async function plan(world: World, order: FlightOrder, kind: Kind, wanted: Wanted): Promise<TripAlteration> {
  return kind === 'cancel' ? planCancellation(order, world.now) : planChange(world, order, wanted);
}

/** What the call states, and for the rest what its token was asked for. */
async function wantedBy(call: Call, { consent_token: token, flights, bags }: Asked): Promise<Wanted> {
  const consent = token === undefined ? undefined : await consentOfToken(call, call.read, token);
  const approved = consent && (JSON.parse(consent.parameters) as Wanted);
  return { flights: flights ?? approved?.flights, bags: bags ?? approved?.bags };
}

/** Changes or cancels the caller's order, as `alterOrder` does any. */
export async function alterTrip<Output>(
  call: Call<Output>,
  commerce: Commerce,
  kind: Kind,
  asked: Asked & { consent_token: string; mandate_jws?: string | undefined },
  present: (altered: Altered<StoredTrip>) => Output,
): Promise<Output> {
  const wanted = kind === 'cancel' ? {} : await wantedBy(call, asked);
  const { id } = await ownOrder(call, call.read, asked.order_id);
  return alterOrder(call, commerce, {
    seller: flightSeller,
    action: ACTIONS[kind],
    consentToken: asked.consent_token,
    mandateJws: asked.mandate_jws,
    stated: { order_id: id, ...wanted },
    find: (read) => ownOrder(call, read, id),
    plan: ({ db, sandbox, now }, order) => plan({ read: db, sandbox, now }, order, kind, wanted),
    parametersOf: (order, alteration) => parametersOf(order, alteration, wanted),
    present,
  });
}

/** The effect of changing or cancelling an order, whoever's it is, or of asking to. A request names which in its `action`. */
export function alteringTrip(effect: 'ask' | 'spend' | 'change', kind: Kind): EffectRule<Asked> {
  return altering(effect, flightSeller, kind, async (asked: Asked, call) => {
    if ((asked.action ?? ACTIONS[kind]) !== ACTIONS[kind]) return undefined;
    const { read, sandbox } = call;
    const order = await findFlightOrder(read, sandbox.id, namedBy(asked.order_id));
    const orderId = order?.id ?? asked.order_id;
    try {
      const wanted = await wantedBy(call, asked);
      return {
        orderId,
        order,
        alteration: order && (await plan({ read, sandbox, now: call.now() }, order, kind, wanted)),
      };
    } catch (error) {
      if (error instanceof Refusal) return { orderId, order };
      throw error;
    }
  });
}
