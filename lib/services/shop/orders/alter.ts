import { z } from 'zod';
import { CONSENT_REFUSALS } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { describeMoney } from '@/lib/base/money';
import type { Call } from '@/lib/kernel/call';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { alterOrder } from '@/lib/payments/orders/alter';
import type { Commerce } from '@/lib/payments/seller';
import type { Wanted } from '@/lib/services/shop/pricing';
import { shopSeller } from '@/lib/services/shop/seller';
import { cancelling, returning } from './effects';
import { ACTIONS, parametersOf, planCancellation, planReturn, statedItems } from './plan';
import { orderIdField, ownOrder } from './read-orders';
import { returnedItemsField } from './request-consent';
import { describeOrder, shopOrderView, viewShopOrder } from './view';

const input = z.object({
  order_id: orderIdField,
  consent_token: idField('The approved token from request_shop_consent.'),
});
const output = z.object({
  order: shopOrderView,
  refund_minor: z.int().describe('It restores no budget.'),
  replayed: z.boolean().describe('True when this repeats an earlier answer.'),
});

type Answer = z.output<typeof output>;
type Asked = z.output<typeof input> & { items?: Wanted[] | undefined };

const common = {
  output,
  example: () => ({ order_id: '<order_id>', consent_token: '<consent_token>' }),
  inputsFrom: { order_id: 'place_order.order.id', consent_token: 'request_shop_consent.token' },
  authority: 'agent',
  safety: 'destructive',
  refusals: [
    'not_found',
    ...CONSENT_REFUSALS,
    'state_conflict',
    'payment_declined',
    'payment_ambiguous',
    'payment_processing',
  ],
  command: ['order_id', 'consent_token'],
  summarize: ({ order, refund_minor }: Answer) =>
    `${describeOrder(order)} The refund is ${describeMoney(refund_minor, order.currency)}.`,
  correlate: ({ consent_token }: Asked, call: Call) => correlationOfConsent(call, consent_token),
} as const;

function alter(
  call: Call<Answer>,
  commerce: Commerce,
  kind: keyof typeof ACTIONS,
  { order_id, consent_token, items }: Asked,
): Promise<Answer> {
  return alterOrder(call, commerce, {
    seller: shopSeller,
    action: ACTIONS[kind],
    consentToken: consent_token,
    stated: { order_id, ...(kind === 'modify' && { items: statedItems(items) }) },
    find: (read) => ownOrder(call, read, order_id),
    plan: ({ now }, order) => (kind === 'cancel' ? planCancellation(order, now) : planReturn(order, items, now)),
    parametersOf: (order, alteration) => parametersOf(order, alteration, items),
    present: ({ order, refundMinor, replayed }) => ({
      order: viewShopOrder(order, call.now()),
      refund_minor: refundMinor,
      replayed,
    }),
  });
}

export const cancelShopOrder = (commerce: Commerce) =>
  defineOperation({
    ...common,
    name: ACTIONS.cancel,
    title: 'Cancel a shop order',
    description:
      'Cancel an unshipped order for a full refund, once your person has approved. A retry never refunds twice.',
    input,
    effects: [cancelling('change')],
    handle: (asked, call) => alter(call, commerce, 'cancel', asked),
  });

export const returnShopOrder = (commerce: Commerce) =>
  defineOperation({
    ...common,
    name: ACTIONS.modify,
    title: 'Return items of a shop order',
    description:
      'Return the delivered items that your person approved. Shipping is not refunded. A retry never refunds twice.',
    input: input.extend({ items: returnedItemsField }),
    effects: [returning('change')],
    handle: (asked, call) => alter(call, commerce, 'modify', asked),
  });
