import { z } from 'zod';
import { requestConsent } from '@/lib/authority/consent/request';
import { consentStatusOperation } from '@/lib/authority/consent/status-operation';
import { APPROVAL_URL_MEANING, CONSENT_STATUSES } from '@/lib/authority/consent/view';
import { Refusal } from '@/lib/base/refusal';
import { choiceField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { itemsField } from '@/lib/services/shop/quote-cart';
import { RETURN_DAYS } from '@/lib/services/shop/tariff';
import { cancelling, returning } from './effects';
import { ACTIONS, consentRequestFor, planCancellation, planReturn } from './plan';
import { orderIdField, ownOrder } from './read-orders';

export const returnedItemsField = itemsField.describe('What to return. The default is everything.').optional();

export const requestShopConsent = defineOperation({
  name: 'request_shop_consent',
  title: 'Ask to cancel or return a shop order',
  description:
    `Ask your person to approve cancelling an order before it ships, or returning items within ${RETURN_DAYS} days of arrival. ` +
    'Gives the refund, and a token that is inert until they approve. Wait with get_shop_consent_status. After a no, stop.',
  input: z.object({
    action: choiceField('The tool that you want to call.', [ACTIONS.cancel, ACTIONS.modify], {
      cancel: ACTIONS.cancel,
      return: ACTIONS.modify,
    }),
    order_id: orderIdField,
    items: returnedItemsField,
  }),
  output: z.object({
    consent_id: z.string(),
    token: z.string().describe('Pass it as consent_token.'),
    human_readable: z.string(),
    status: z.enum(CONSENT_STATUSES),
    approval_url: z.string().describe(APPROVAL_URL_MEANING),
    expires_at: z.string(),
    refund_minor: z.int(),
  }),
  example: () => ({ action: ACTIONS.cancel, order_id: '<order_id>' }),
  inputsFrom: { action: 'person', order_id: 'place_order.order.id' },
  authority: 'agent',
  safety: 'change',
  effects: [cancelling('ask'), returning('ask')],
  refusals: ['not_found', 'state_conflict', 'consent_limit_reached'],
  command: ['action', 'order_id'],
  summarize: (consent) =>
    `${consent.status}: ${consent.human_readable} Your person decides at ${consent.approval_url} (consent_id ${consent.consent_id}). Once approved, use the token ${consent.token}`,

  async handle({ action, order_id, items }, call) {
    if (action === ACTIONS.cancel && items)
      throw new Refusal('request_invalid', 'items cannot be part of a cancellation.', {
        hint: 'Leave it out: an order is cancelled whole.',
      });
    return call.conclude(async (unit) => {
      const order = await ownOrder(call, unit.db, order_id);
      const alteration =
        action === ACTIONS.cancel ? planCancellation(order, unit.now) : planReturn(order, items, unit.now);
      const { consent_id, token, human_readable, status, approval_url, expires_at } = await requestConsent(
        call,
        unit,
        consentRequestFor(order, alteration, items),
      );
      return {
        consent_id,
        token,
        human_readable,
        status,
        approval_url,
        expires_at,
        refund_minor: alteration.refundMinor,
      };
    });
  },
});

export const getShopConsentStatus = consentStatusOperation({
  name: 'get_shop_consent_status',
  title: "Check your person's decision on a shop order",
  description: "See your person's decision on a shop order. Ask again while it is pending.",
  askedWith: requestShopConsent.name,
});
