import { z } from 'zod';
import { identified } from '@/lib/kernel/call';
import { idField, integerField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { readOrder } from '@/lib/payments/orders/order';
import { lookingAtOrder } from '@/lib/travel/orders';
import { FLIGHT_MERCHANT, type StoredTrip } from '@/lib/travel/trip';
import { LOOKING_AT_THE_ORDER, orderIdField, ownOrder } from './alter';
import { describeOrder, orderSchema, viewFlightOrder } from './view';

const PAGE = 10;
const LONGEST_PAGE = 50;

export const getOrder = defineOperation({
  name: 'get_order',
  title: 'Read a flight order',
  description: "Read a flight order: its pnr, times, fares' rules and any disruption.",
  input: z.object({ order_id: orderIdField }),
  output: z.object({ order: orderSchema }),
  example: () => ({ order_id: '<order_id>' }),
  inputsFrom: { order_id: 'create_checkout.order.id' },
  authority: 'agent',
  safety: 'read',
  effects: [LOOKING_AT_THE_ORDER],
  refusals: ['booking_not_found'],
  command: ['order_id'],
  summarize: ({ order }) => describeOrder(order),
  handle: async ({ order_id }, call) => ({
    order: viewFlightOrder(await ownOrder(call, call.read, order_id), call.now()),
  }),
});

export const listOrders = defineOperation({
  name: 'list_orders',
  title: 'List your flight orders',
  description: 'List your flight orders, newest first.',
  input: z.object({
    after: idField('The next of the page before.').optional(),
    limit: integerField(`Default ${PAGE}.`, 1, LONGEST_PAGE).default(PAGE),
  }),
  output: z.object({ orders: z.array(orderSchema), next: z.string().nullable().describe('Null on the last page.') }),
  example: () => ({}),
  inputsFrom: {},
  authority: 'agent',
  safety: 'read',
  effects: [lookingAtOrder((_input: unknown, { caller }) => ({ state: 'confirmed', actor: caller?.actor }))],
  refusals: ['booking_not_found'],
  command: ['after'],
  summarize: ({ orders, next }) =>
    [...orders.map(describeOrder), ...(next ? [`For more: list_orders ${next}`] : [])].join('\n') ||
    'You have no flight orders.',

  async handle({ after, limit }, call) {
    const last = after === undefined ? undefined : await ownOrder(call, call.read, after);
    const rows = await call.read.order.findMany({
      where: { sandboxId: call.sandbox.id, merchantId: FLIGHT_MERCHANT, cleared: false, actor: identified(call).actor },
      orderBy: [{ seq: 'desc' }, { id: 'desc' }],
      ...(last && { cursor: { id: last.id }, skip: 1 }),
      take: limit + 1,
    });
    const orders = rows.slice(0, limit).map((row) => viewFlightOrder(readOrder<StoredTrip>(row), call.now()));
    return { orders, next: rows.length > limit ? (orders.at(-1)?.id ?? null) : null };
  },
});
