import { z } from 'zod';
import { choiceField, idField } from '@/lib/kernel/input/fields';
import { pageFields, pageOf } from '@/lib/kernel/paging';
import { CHECKOUT_STATUSES } from '@/lib/payments/answer';
import { checkoutView, LISTED, reconcile, viewCheckout } from '@/lib/payments/reconcile';
import { ownerAction } from './action';

export const checkoutActions = {
  'GET /checkouts': ownerAction({
    summary: 'List attempts to pay, newest first',
    input: z.object({
      status: choiceField('Only those in this state.', CHECKOUT_STATUSES).optional(),
      mandate_id: idField('Only those under this mandate.').optional(),
      limit: pageFields.limit,
      before: idField('The next of the page before.').optional(),
    }),
    output: z.object({
      checkouts: z.array(checkoutView),
      next: z.string().nullable().describe('Null on the last page.'),
    }),
    async handle({ core, sandbox }, { status, mandate_id, limit, before }) {
      const rows = await core.store.read.checkout.findMany({
        where: { sandboxId: sandbox.id, status, mandateId: mandate_id },
        orderBy: [{ createdAt: 'desc' }, { leasedUntil: 'desc' }, { id: 'desc' }],
        ...(before !== undefined && { cursor: { id: before, sandboxId: sandbox.id }, skip: 1 }),
        include: LISTED,
        take: limit + 1,
      });
      const { rows: checkouts, next } = pageOf(rows, limit, 'id');
      return { checkouts: checkouts.map(viewCheckout), next };
    },
  }),
  'POST /checkouts/:id/reconcile': ownerAction({
    summary: 'Settle a stuck checkout: completed if the rail took the money, cancelled if it did not',
    output: checkoutView,
    handle: ({ core, commerce, sandbox, id }) => reconcile(core, commerce, sandbox.id, id),
  }),
};
