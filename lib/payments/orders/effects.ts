import { z } from 'zod';
import { unlessRefused } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import { attempting, Baseless, defineTopic, type EffectRule, effectOf } from '@/lib/kernel/effect-rules';
import { goodsFacts, topicsOf } from '@/lib/payments/effects';
import type { SellerWithOrders } from '@/lib/payments/seller';
import { type Altering, type Asked, worldOf } from './desk';
import { feeOf } from './lifecycle';
import { type Alteration, detailsOf } from './order';
import { anyonesOrder, namedBy, planFor, wantedBy } from './plan';

const LOOK_AT = ['look at', 'looked at'] as const;

/** Reading one order. An agent needs no permission to read its own, so only anyone else's counts as a person's record. */
export function lookingAt(seller: SellerWithOrders): EffectRule<Asked> {
  const { looking, noun } = seller.orders;
  if (looking) return looking(({ order_id }) => namedBy(seller, order_id));
  const own = defineTopic({
    name: `${seller.goods.name}_order`,
    verb: LOOK_AT,
    noun: `a ${noun}`,
    facts: z.object({ order_id: z.string() }),
    describe: ({ order_id }) => `order ${order_id}`,
  });
  const topic = { ...own, recordKey: 'order_id' };
  return {
    kind: 'read',
    topic,
    async of({ order_id }, call) {
      const order = await anyonesOrder(call, seller, order_id);
      if (!order) return effectOf('read', topic, new Baseless({ order_id }));
      return effectOf('read', call.caller && call.caller.actor !== order.actor ? topic : own, { order_id });
    },
  };
}

/** Listing one's own orders. */
export function listing({ goods, orders: { looking, noun } }: SellerWithOrders): EffectRule<unknown> {
  if (looking) return looking((_input, { caller }) => ({ state: 'confirmed', actor: caller?.actor }));
  const topic = { name: `${goods.name}_orders`, verb: LOOK_AT, noun: `its ${noun}s`, facts: z.object({}) };
  return attempting('read', topic, () => ({}));
}

/** Changing or cancelling an order, or asking to, whose `action` says which. As `spend`, only a change that costs more. */
export function altering(
  kind: 'ask' | 'spend' | 'change',
  seller: SellerWithOrders,
  how: Alteration['kind'],
): EffectRule<Asked> {
  const desk = seller.orders;
  async function alteringOf(asked: Asked, call: Call): Promise<Altering | undefined> {
    if (asked.action !== undefined && asked.action !== desk.names[how]) return undefined;
    const order = await anyonesOrder(call, seller, asked.order_id);
    // Giving up what was never paid for takes nothing from the person.
    if (order?.state === 'reserved') return undefined;
    // A retry finds its own change under way.
    if (!order || order.change?.kind === how)
      return { order, alteration: order?.change && { ...order.change, kind: how } };
    const wanted = how === 'modify' ? await wantedBy(call, desk, asked) : undefined;
    return {
      order,
      alteration: (await unlessRefused(() => planFor(worldOf(call), seller, order, wanted)))?.alteration,
    };
  }
  if (desk.returning && how === 'modify' && kind !== 'spend') return desk.returning(kind, alteringOf);

  return attempting(kind, topicsOf(seller)[how], async (asked: Asked, call) => {
    const found = await alteringOf(asked, call);
    const costs = Math.max(0, found?.alteration?.differenceMinor ?? 0);
    if (!found || (kind === 'spend' && (costs === 0 || found.order?.change))) return undefined;
    const { order, alteration } = found;
    if (!order) return new Baseless({ order_id: asked.order_id });
    return {
      ...goodsFacts(seller, (alteration ?? order).items, order.currency, detailsOf(order)),
      order_id: order.id,
      ...(alteration && { refund_minor: alteration.refundMinor, fee_minor: feeOf(alteration) }),
      ...(costs > 0 && (kind === 'change' || !order.change) && { total_minor: costs }),
    };
  });
}
