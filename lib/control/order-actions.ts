import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { noSuch } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import { choiceField, idField, integerField, nameField } from '@/lib/kernel/input/fields';
import { ORDER_STATES } from '@/lib/payments/orders/order';
import { searchOrders } from '@/lib/payments/orders/search';
import { orderView, viewOrder, WITH_PAYMENTS } from '@/lib/payments/orders/view';
import { ownerAction } from './action';
import { callAsBuyer } from './call-as-buyer';

async function paidOrder(read: Reader, sandboxId: string, id: string) {
  const row = await read.order.findUnique({ where: { id, sandboxId }, include: WITH_PAYMENTS });
  if (row) return row;
  throw noSuch('order', id);
}

export const orderActions = {
  'GET /orders': ownerAction({
    summary: 'List the orders of every agent with every seller, newest first',
    input: z.object({
      merchant_id: idField('Only those with this seller.').optional(),
      state: choiceField('Only those in this state.', ORDER_STATES).optional(),
      mentions: nameField(
        'Only those whose id, reference, agent, names or goods hold each of these words, whatever their case and accents.',
        LIMITS.idLength,
      ).optional(),
      after: idField('The next of the page before.').optional(),
      limit: integerField('How many to give.', 1, LIMITS.listedRows).default(50),
    }),
    output: z.object({ orders: z.array(orderView), next: z.string().nullable().describe('Null on the last page.') }),
    async handle({ core, commerce, sandbox }, { merchant_id, state, mentions, after, limit }) {
      const { read } = core.store;
      const where = { sandboxId: sandbox.id, merchantId: merchant_id, state };
      const { ids, next } = await searchOrders(read, { where, mentions, after, limit });
      const rows = await read.order.findMany({
        where: { id: { in: ids } },
        orderBy: [{ seq: 'desc' }, { id: 'desc' }],
        include: WITH_PAYMENTS,
      });
      return { orders: rows.map((row) => viewOrder(commerce, row)), next };
    },
  }),
  'GET /orders/:id': ownerAction({
    summary: 'Read an order with its payments, receipts and refunds',
    output: orderView,
    async handle({ core, commerce, sandbox, id }) {
      return viewOrder(commerce, await paidOrder(core.store.read, sandbox.id, id));
    },
  }),
  'POST /orders/:id/calls': ownerAction({
    summary:
      "Call an operation in the place of an order's buyer, to change or cancel it. Each change still needs approving",
    input: z.object({
      agent: idField("The order's agent, or wallet."),
      operation: nameField('Such as request-consent, modify or cancel.', LIMITS.idLength),
      input: z.record(z.string(), z.unknown()).describe("The operation's input, which must name this order."),
      mandate_id: idField('A mandate to pay any difference with.').optional(),
    }),
    output: z.object({
      status: z.int().describe("The HTTP status that the operation's own endpoint would give."),
      answer: z.record(z.string(), z.unknown()).describe('Its output, or an object whose error is its refusal.'),
    }),
    handle: async (context, call) =>
      callAsBuyer(context, await paidOrder(context.core.store.read, context.sandbox.id, context.id), call),
  }),
};
