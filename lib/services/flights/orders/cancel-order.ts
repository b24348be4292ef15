import { z } from 'zod';
import { CONSENT_REFUSALS } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { describeMoney } from '@/lib/base/money';
import { defineOperation } from '@/lib/kernel/operation';
import { totalOf } from '@/lib/payments/orders/order';
import type { Commerce } from '@/lib/payments/seller';
import { alteringTrip, alterTrip, consentTokenField, LOOKING_AT_THE_ORDER, orderIdField } from './alter';
import { describeOrder, orderSchema, viewFlightOrder } from './view';

const output = z.object({
  order: orderSchema,
  fee_minor: z.int().describe('What did not come back of the flights that were given up.'),
  flown_minor: z.int().describe('The price of flights already flown.'),
  refund_minor: z.int().describe('What came back. It restores no budget.'),
  replayed: z.boolean().describe('True when this repeats an earlier answer and nothing more was refunded.'),
});

export type OrderCancelled = z.output<typeof output>;

export function cancelOrder(commerce: Commerce) {
  return defineOperation({
    name: 'cancel_order',
    title: 'Cancel a flight order',
    description: 'Cancel a flight order once your person has approved. A retry never refunds twice.',
    input: z.object({ order_id: orderIdField, consent_token: consentTokenField }),
    output,
    example: () => ({ order_id: '<order_id>', consent_token: '<consent_token>' }),
    inputsFrom: { order_id: 'create_checkout.order.id', consent_token: 'request_order_consent.token' },
    authority: 'agent',
    safety: 'destructive',
    effects: [LOOKING_AT_THE_ORDER, alteringTrip('change', 'cancel')],
    refusals: [
      'booking_not_found',
      ...CONSENT_REFUSALS,
      'state_conflict',
      'payment_declined',
      'payment_ambiguous',
      'payment_processing',
    ],
    command: ['order_id', 'consent_token'],
    summarize: ({ order, refund_minor, flown_minor }) =>
      `${describeOrder(order)} The refund is ${describeMoney(refund_minor, order.currency)}.${flown_minor > 0 ? ` The ${describeMoney(flown_minor, order.currency)} for what was already flown is not refunded.` : ''}`,
    correlate: ({ consent_token }, call) => correlationOfConsent(call, consent_token),
    handle: (asked, call) =>
      alterTrip(
        call,
        commerce,
        'cancel',
        asked,
        ({ order, refundMinor, feeMinor = totalOf(order.items) - refundMinor, replayed }) => ({
          order: viewFlightOrder(order, call.now()),
          fee_minor: feeMinor,
          flown_minor: totalOf(order.items) - refundMinor - feeMinor,
          refund_minor: refundMinor,
          replayed,
        }),
      ),
  });
}
