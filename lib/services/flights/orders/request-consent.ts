import { z } from 'zod';
import { requestConsent } from '@/lib/authority/consent/request';
import { consentStatusOperation } from '@/lib/authority/consent/status-operation';
import { APPROVAL_URL_MEANING, CONSENT_STATUSES } from '@/lib/authority/consent/view';
import { Refusal } from '@/lib/base/refusal';
import { choiceField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { quoteDifference } from '@/lib/payments/orders/alter';
import { feeOf } from '@/lib/payments/orders/lifecycle';
import { signedTerms } from '@/lib/services/flights/offers';
import { PROVIDER } from '@/lib/services/flights/shelf';
import { describeTrip, tripOf } from '@/lib/travel/trip';
import { alteringTrip, changeFields, LOOKING_AT_THE_ORDER, orderIdField, ownOrder, plan } from './alter';
import { ACTIONS, consentRequestFor } from './consent';
import { flownIn } from './plan';

const output = z.object({
  consent_id: z.string().describe('For get_order_consent_status.'),
  token: z.string().describe('Pass it as consent_token. It does nothing until your person approves.'),
  human_readable: z.string().describe('What your person is being asked, with the fee and the refund.'),
  status: z.enum(CONSENT_STATUSES),
  approval_url: z.string().describe(APPROVAL_URL_MEANING),
  expires_at: z.string().describe('When the request ends, if nobody decides.'),
  fee_minor: z.int().describe('What your person loses by it. The other two amounts allow for it.'),
  refund_minor: z.int().describe('What comes back.'),
  flown_minor: z.int().describe('In a cancellation, the price of flights already flown.'),
  difference_minor: z.int().describe('What a change costs in all or, below zero, gives back.'),
  currency: z.string(),
  quote_id: z.string().describe('For a dearer change: the quote that change_order needs a mandate for.').optional(),
});

export type OrderConsent = z.output<typeof output>;

export const requestOrderConsent = defineOperation({
  name: 'request_order_consent',
  title: 'Ask to change or cancel a flight order',
  description:
    "Ask your person to approve cancelling a flight order, or changing its flights, fare or bags. A change costs the booked fare's change fee a seat plus any rise in price, less what that fare refunds of a fall. Returns the exact fee and refund, and a token for that tool. Wait with get_order_consent_status. After a no, stop.",
  input: z.object({
    action: choiceField('The tool to call next.', [ACTIONS.modify, ACTIONS.cancel], {
      change: ACTIONS.modify,
      modify: ACTIONS.modify,
      cancel: ACTIONS.cancel,
    }),
    order_id: orderIdField,
    ...changeFields,
  }),
  output,
  example: () => ({ action: ACTIONS.cancel, order_id: '<order_id>' }),
  inputsFrom: { action: 'person', order_id: 'create_checkout.order.id' },
  authority: 'agent',
  safety: 'change',
  effects: [LOOKING_AT_THE_ORDER, alteringTrip('ask', 'modify'), alteringTrip('ask', 'cancel')],
  refusals: ['booking_not_found', 'state_conflict', 'flight_unavailable', 'consent_limit_reached'],
  command: ['action', 'order_id'],
  summarize: (consent) =>
    `${consent.status}: ${consent.human_readable} Your person decides at ${consent.approval_url} (consent_id ${consent.consent_id}). ` +
    `Once approved, use the token ${consent.token}${consent.quote_id ? `, with a mandate for the quote ${consent.quote_id}` : ''}`,

  async handle({ action, order_id, ...wanted }, call) {
    const kind = action === ACTIONS.cancel ? 'cancel' : 'modify';
    if (kind === 'cancel' && Object.keys(wanted).length > 0) {
      throw new Refusal('request_invalid', `${Object.keys(wanted).join(' and ')} cannot be part of a cancellation.`, {
        hint: 'Leave it out to cancel the whole order, or use the action change_order.',
      });
    }
    return call.conclude(async (unit) => {
      const order = await ownOrder(call, unit.db, order_id);
      const alteration = await plan({ read: unit.db, sandbox: unit.sandbox, now: unit.now }, order, kind, wanted);
      const opened = await requestConsent(call, unit, consentRequestFor(order, alteration, wanted));
      const trip = tripOf(alteration);
      const item = `The cost of changing to: ${describeTrip(trip)}`;
      const offer = { provider: PROVIDER, item, goods: signedTerms(trip) };
      return {
        ...opened,
        fee_minor: feeOf(alteration),
        refund_minor: alteration.refundMinor,
        flown_minor: flownIn(alteration),
        difference_minor: alteration.differenceMinor,
        currency: order.currency,
        quote_id: await quoteDifference(call, unit, { order, alteration, consentId: opened.consent_id }, offer),
      };
    });
  },
});

export const getOrderConsentStatus = consentStatusOperation({
  name: 'get_order_consent_status',
  title: "Check your person's decision on a flight order",
  description: "See your person's decision. Ask again while it is pending.",
  askedWith: requestOrderConsent.name,
});
