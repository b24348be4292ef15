import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { choiceField, idField } from '@/lib/kernel/input/fields';
import { CHECKOUT_STATUSES } from '@/lib/payments/answer';
import { LISTED, reconcile, viewCheckout } from '@/lib/payments/reconcile';
import { defineAction } from './action';

const checkoutView = z.object({
  id: z.string(),
  status: z.enum(CHECKOUT_STATUSES),
  mandate_id: z.string(),
  quote_id: z.string(),
  merchant_id: z.string(),
  item: z.string(),
  total_minor: z.int(),
  refunded_minor: z.int(),
  refund_pending: z
    .boolean()
    .describe('True while the rail has not answered about a refund. Reconciling asks it again.'),
  currency: z.string(),
  created_at: z.iso.datetime(),
  correlation_id: z.string(),
});

export const checkoutActions = [
  defineAction({
    method: 'GET',
    path: '/checkouts',
    summary: 'List the newest attempts to pay',
    access: 'owner',
    input: z.object({
      status: choiceField('Only those in this state.', CHECKOUT_STATUSES).optional(),
      mandate_id: idField('Only those under this mandate.').optional(),
    }),
    output: z.object({ checkouts: z.array(checkoutView) }),
    async handle({ core, sandbox }, { status, mandate_id }) {
      const rows = await core.store.read.checkout.findMany({
        where: { sandboxId: sandbox.id, status, mandateId: mandate_id },
        orderBy: [{ createdAt: 'desc' }, { leasedUntil: 'desc' }],
        include: LISTED,
        take: LIMITS.listedRows,
      });
      return { checkouts: rows.map(viewCheckout) };
    },
  }),
  defineAction({
    method: 'POST',
    path: '/checkouts/:id/reconcile',
    summary: 'Settle a stuck checkout: completed if the rail took the money, cancelled if it did not',
    access: 'owner',
    output: checkoutView,
    handle: ({ core, commerce, sandbox, id }) => reconcile(core, commerce, sandbox.id, id),
  }),
];
