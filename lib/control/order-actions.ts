import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import { idField, integerField } from '@/lib/kernel/input/fields';
import { orderView, viewOrder, WITH_PAYMENTS } from '@/lib/payments/orders/view';
import { defineAction } from './action';

export const orderActions = [
  defineAction({
    method: 'GET',
    path: '/orders',
    summary: 'List the orders of every agent with every seller, newest first',
    access: 'owner',
    input: z.object({
      merchant_id: idField('Only those with this seller.').optional(),
      after: idField('The next of the page before.').optional(),
      limit: integerField('How many to give.', 1, LIMITS.listedRows).default(50),
    }),
    output: z.object({ orders: z.array(orderView), next: z.string().nullable().describe('Null on the last page.') }),
    async handle({ core, commerce, sandbox }, { merchant_id, after, limit }) {
      const rows = await core.store.read.order.findMany({
        where: { sandboxId: sandbox.id, merchantId: merchant_id },
        orderBy: [{ seq: 'desc' }, { id: 'desc' }],
        ...(after !== undefined && { cursor: { id: after, sandboxId: sandbox.id }, skip: 1 }),
        take: limit + 1,
        include: WITH_PAYMENTS,
      });
      const orders = rows.slice(0, limit).map((row) => viewOrder(commerce, row));
      return { orders, next: rows.length > limit ? (orders.at(-1)?.id ?? null) : null };
    },
  }),
  defineAction({
    method: 'GET',
    path: '/orders/:id',
    summary: 'Read an order with its payments, receipts and refunds',
    access: 'owner',
    output: orderView,
    async handle({ core, commerce, sandbox, id }) {
      const row = await core.store.read.order.findUnique({
        where: { id, sandboxId: sandbox.id },
        include: WITH_PAYMENTS,
      });
      if (row) return viewOrder(commerce, row);
      throw new Refusal('not_found', `This sandbox has no order ${quoted(id)}.`, {
        hint: 'GET /api/control/orders lists them.',
      });
    },
  }),
];
