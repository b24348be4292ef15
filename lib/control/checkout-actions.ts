import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { choiceField, idField } from '@/lib/kernel/input/fields';
import { CHECKOUT_STATUSES } from '@/lib/payments/answer';
import { LISTED, reconcile, viewCheckout } from '@/lib/payments/reconcile';
import { type ControlAction, defineAction } from './action';

export const checkoutActions: ControlAction[] = [
  defineAction({
    method: 'GET',
    path: '/checkouts',
    summary: 'List the newest attempts to pay',
    access: 'owner',
    input: z.object({
      status: choiceField('Only those in this state.', CHECKOUT_STATUSES).optional(),
      mandate_id: idField('Only those under this mandate.').optional(),
    }),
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
  {
    method: 'POST',
    path: '/checkouts/:id/reconcile',
    summary: 'Settle a stuck checkout: completed if the rail took the money, cancelled if it did not',
    access: 'owner',
    handle: ({ core, till, sandbox, id }) => reconcile(core, till, sandbox.id, id),
  },
];
