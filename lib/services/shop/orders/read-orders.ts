import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import { idField, integerField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { findOrder, readOrder } from '@/lib/payments/orders/order';
import { SHOP } from '@/lib/services/shop/catalog/catalog';
import type { Goods, ShopOrder } from '@/lib/services/shop/goods';
import { LISTING_ORDERS, LOOKING_AT_AN_ORDER } from './effects';
import { describeOrder, shopOrderView, viewShopOrder } from './view';

const PAGE = 20;

export const orderIdField = idField('The order.id from place_order.');

const ordersOf = (call: Call) => ({
  sandboxId: call.sandbox.id,
  merchantId: SHOP.merchantId,
  actor: identified(call).actor,
});

/** Another agent's order looks the same as one that doesn't exist. */
export async function ownOrder(call: Call, read: Reader, id: string): Promise<ShopOrder> {
  const order = await findOrder<Goods>(read, { ...ordersOf(call), id });
  if (order) return order;
  throw new Refusal('not_found', `You have no shop order ${quoted(id)}.`, {
    hint: 'list_shop_orders gives yours. Only the agent that placed one can open it, and a reset removes it.',
  });
}

export const getShopOrder = defineOperation({
  name: 'get_shop_order',
  title: 'Read a shop order',
  description: 'Read a shop order of yours, and see whether it has shipped or arrived.',
  input: z.object({ order_id: orderIdField }),
  output: z.object({ order: shopOrderView }),
  example: () => ({ order_id: '<order_id>' }),
  inputsFrom: { order_id: 'place_order.order.id' },
  authority: 'agent',
  safety: 'read',
  effects: [LOOKING_AT_AN_ORDER],
  refusals: ['not_found'],
  command: ['order_id'],
  summarize: ({ order }) => describeOrder(order),
  handle: async ({ order_id }, call) => ({
    order: viewShopOrder(await ownOrder(call, call.read, order_id), call.now()),
  }),
});

export const listShopOrders = defineOperation({
  name: 'list_shop_orders',
  title: 'List your shop orders',
  description: 'List your shop orders, newest first, for instance to see whether one went through.',
  input: z.object({
    limit: integerField(`The default is ${PAGE}.`, 1, LIMITS.listedRows).optional(),
    before: idField('The next of the page before.').optional(),
  }),
  output: z.object({ orders: z.array(shopOrderView), next: z.string().nullable().describe('Null on the last page.') }),
  example: () => ({}),
  inputsFrom: {},
  authority: 'agent',
  safety: 'read',
  effects: [LISTING_ORDERS],
  refusals: ['not_found'],
  command: [],
  summarize: ({ orders, next }) =>
    [...orders.map(describeOrder), ...(next ? [`There are older ones: pass before ${next}.`] : [])].join('\n') ||
    'You have no shop orders.',

  async handle({ limit = PAGE, before }, call) {
    const rows = await call.read.order.findMany({
      where: { ...ordersOf(call), cleared: false },
      orderBy: [{ seq: 'desc' }, { id: 'desc' }],
      ...(before !== undefined && { cursor: { id: (await ownOrder(call, call.read, before)).id }, skip: 1 }),
      take: limit + 1,
    });
    const orders = rows.slice(0, limit).map((row) => viewShopOrder(readOrder(row), call.now()));
    return { orders, next: rows.length > limit ? (orders.at(-1)?.id ?? null) : null };
  },
});
