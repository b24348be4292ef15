import { Refusal } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import { attempting, Baseless, type EffectRule, effectOf } from '@/lib/kernel/effects';
import { altering } from '@/lib/payments/effects';
import { findOrder } from '@/lib/payments/orders/order';
import { SHOP } from '@/lib/services/shop/catalog/catalog';
import type { Goods } from '@/lib/services/shop/goods';
import type { Wanted } from '@/lib/services/shop/pricing';
import { shopSeller } from '@/lib/services/shop/seller';
import { factsOfArticles, ORDER, OWN_ORDERS, RETURNING } from '@/lib/services/shop/topics';
import { ACTIONS, goingBack, planCancellation, planReturn } from './plan';

/** A request for consent names which it is for in its `action`. */
export interface Asked {
  order_id: string;
  action?: string;
  items?: Wanted[] | undefined;
}

const anyonesOrder = ({ read, sandbox }: Call, id: string) =>
  findOrder<Goods>(read, { id, sandboxId: sandbox.id, merchantId: SHOP.merchantId });

function unlessRefused<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** An agent needs no permission to read its own order, so only anyone else's counts as a person's record. */
export const LOOKING_AT_AN_ORDER: EffectRule<Asked> = {
  kind: 'read',
  topic: ORDER,
  async of({ order_id }, call) {
    const order = await anyonesOrder(call, order_id);
    if (!order) return effectOf('read', ORDER, new Baseless({ order_id }));
    const isAnothers = call.caller !== undefined && call.caller.actor !== order.actor;
    return effectOf('read', isAnothers ? ORDER : { ...ORDER, recordKey: undefined }, { order_id });
  },
};

export const LISTING_ORDERS: EffectRule<unknown> = attempting('read', OWN_ORDERS, () => ({}));

export const cancelling = (kind: 'ask' | 'change'): EffectRule<Asked> =>
  altering(kind, shopSeller, 'cancel', async ({ order_id: orderId, action = ACTIONS.cancel }, call) => {
    if (action !== ACTIONS.cancel) return undefined;
    const order = await anyonesOrder(call, orderId);
    return { orderId, order, alteration: order && unlessRefused(() => planCancellation(order, call.now())) };
  });

export const returning = (kind: 'ask' | 'change'): EffectRule<Asked> =>
  attempting(kind, RETURNING, async ({ order_id, items, action = ACTIONS.modify }, call) => {
    if (action !== ACTIONS.modify) return undefined;
    const order = await anyonesOrder(call, order_id);
    const lines = order && unlessRefused(() => goingBack(order, items));
    if (!order || !lines?.length) return new Baseless({ order_id });
    // A retry finds its own return under way.
    const alteration = unlessRefused(() => planReturn(order, items, call.now())) ?? order.change;
    const { merchantId, currency } = order;
    return {
      ...factsOfArticles(lines),
      merchant_id: merchantId,
      currency,
      order_id,
      refund_minor: alteration?.refundMinor,
    };
  });
