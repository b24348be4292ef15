import { z } from 'zod';
import { CONSENT_REFUSALS } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { describeMoney } from '@/lib/base/money';
import { tokenField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { CHECKOUT_REFUSALS } from '@/lib/payments/checks';
import type { Commerce } from '@/lib/payments/seller';
import { tripOf } from '@/lib/travel/trip';
import { alteringTrip, alterTrip, changeFields, consentTokenField, LOOKING_AT_THE_ORDER, orderIdField } from './alter';
import { describeOrder, orderSchema, viewFlightOrder } from './view';

const output = z.object({
  order: orderSchema,
  fee_minor: z.int().describe('What was lost by it. The other two amounts allow for it.'),
  difference_minor: z.int().describe('What it cost in all or, below zero, gave back.'),
  refund_minor: z.int().describe('What came back. It restores no budget.'),
  receipt_jws: z.string().describe('The receipt, when it cost more.').optional(),
  replayed: z.boolean().describe('True when this repeats an earlier answer and nothing more was changed.'),
});

export type OrderChanged = z.output<typeof output>;

export function changeOrder(commerce: Commerce) {
  return defineOperation({
    name: 'change_order',
    title: 'Change a flight order',
    description: 'Make the change that your person approved. A dearer one also needs a mandate. A retry is safe.',
    input: z.object({
      order_id: orderIdField,
      consent_token: consentTokenField,
      ...changeFields,
      mandate_jws: tokenField('When your bearer is no mandate.').optional(),
    }),
    output,
    example: () => ({ order_id: '<order_id>', consent_token: '<consent_token>' }),
    inputsFrom: { order_id: 'create_checkout.order.id', consent_token: 'request_order_consent.token' },
    authority: 'buyer',
    safety: 'destructive',
    effects: [LOOKING_AT_THE_ORDER, alteringTrip('change', 'modify'), alteringTrip('spend', 'modify')],
    refusals: ['booking_not_found', ...CONSENT_REFUSALS, 'state_conflict', 'flight_unavailable', ...CHECKOUT_REFUSALS],
    command: ['order_id', 'consent_token'],
    summarize: ({ order, difference_minor: cost, refund_minor }) =>
      `${describeOrder(order)} ${cost > 0 ? 'The change cost' : 'The refund is'} ${describeMoney(cost > 0 ? cost : refund_minor, order.currency)}.`,
    correlate: ({ consent_token }, call) => correlationOfConsent(call, consent_token),
    handle: (asked, call) =>
      alterTrip(call, commerce, 'modify', asked, ({ order, differenceMinor, refundMinor, receiptJws, replayed }) => ({
        order: viewFlightOrder(order, call.now()),
        fee_minor: tripOf(order).change?.fee_minor ?? 0,
        difference_minor: differenceMinor,
        refund_minor: refundMinor,
        receipt_jws: receiptJws,
        replayed,
      })),
  });
}
