import { z } from 'zod';
import { callerFacts, count, entryType, flag, priceFacts, text } from './facts';

const mandateId = text("The mandate's id, which is not its token.");

const paymentFacts = {
  checkout_id: text('The attempt to pay.'),
  quote_id: text('The quote being bought.'),
  mandate_id: mandateId,
  merchant_id: text('The seller.'),
  rail: text('The payment rail.'),
  ...priceFacts,
};
const reservedFacts = { order_id: text('The order.'), merchant_id: paymentFacts.merchant_id };
const intentId = text("The payment's id at the rail.");

export const commerceTypes = {
  'mandate.issued': entryType('The owner, or an authority that they trust, allowed an agent to spend.', {
    issuer: text(
      'The authority, for a delegated mandate. One from outside is recorded when it is first presented.',
    ).optional(),
    quote_hash: text('The one quote that a delegated mandate buys.').optional(),
    key_thumbprint: text('Of the key that may close an open AP2 mandate, by RFC 7638.').optional(),
    oauth_client: text('A hash of the id of the OAuth client that it was granted to.').optional(),
    mandate_id: mandateId,
    subject: text('The agent that may spend it.'),
    cap_minor: count('The most that all its purchases may cost together, in minor units.'),
    max_each_minor: count('The most that one purchase may cost, when that is below the cap.').optional(),
    currency: priceFacts.currency,
    max_uses: count('How many purchases it allows.'),
    merchants: z.array(z.string()).nullable().describe('The sellers that it allows, or null for any.'),
    expires_at: text('Its deadline.'),
  }),
  'mandate.revoked': entryType('The owner withdrew a mandate.', { mandate_id: mandateId }),
  'quote.created': entryType('A seller signed an offer.', {
    quote_id: text("The quote's id, less any secret part."),
    quote_hash: text("The hex SHA-256 of the signed quote's payload."),
    merchant_id: paymentFacts.merchant_id,
    provider: text('Where the price came from.'),
    item: text("What is on offer, in the server's words."),
    basis: text('Why it was offered, such as cheapest or fastest.').optional(),
    ...priceFacts,
    expires_at: text('When the offer ends.'),
    ...callerFacts,
  }),
  'order.reserved': entryType('A seller set goods aside at a quoted price, to be paid for later.', {
    ...reservedFacts,
    quote_id: text('The quote, which now lasts until pay_by.'),
    pay_by: text('When it lapses.'),
    ...priceFacts,
    ...callerFacts,
  }),
  'order.lapsed': entryType('A reserved order was not paid for in time, and its goods were freed.', reservedFacts),
  'payment_intent.created': entryType('Checks 1 to 10 passed, and the rail opened a payment.', {
    ...paymentFacts,
    payment_intent_id: intentId,
    ...callerFacts,
  }),
  'payment.ambiguous': entryType('The rail did not answer. The quote and the budget stay held.', paymentFacts),
  'payment.action_required': entryType('The bank asked the person to confirm. The quote and the budget stay held.', {
    ...paymentFacts,
    consent_id: text('The request that only the person can answer.'),
  }),
  'payment.processing': entryType(
    'The rail will settle it or fail it later. The quote and the budget stay held.',
    paymentFacts,
  ),
  'payment.released': entryType('Nothing was paid, and the quote and the budget were freed.', {
    ...paymentFacts,
    status: text('declined or cancelled.'),
  }),
  'payment.refunded': entryType('The rail returned money from a purchase. The mandate gets no budget back.', {
    checkout_id: text('The purchase that it came from.'),
    consent_id: text('The approval that it was made under, if it needed one.').optional(),
    merchant_id: paymentFacts.merchant_id,
    rail: paymentFacts.rail,
    payment_intent_id: intentId,
    refund_id: text("The refund's id at the rail."),
    refund_minor: count('How much, in minor units.'),
    currency: priceFacts.currency,
  }),
  'checkout.completed': entryType('The payment settled and the mandate was spent. A receipt cites this entry.', {
    ...paymentFacts,
    payment_intent_id: intentId,
    quote_hash: text('The hash of the quote that was bought.'),
    item: text("What was bought, in the server's words."),
    settlement: text('simulated or captured.'),
    charged: flag('Whether a rail outside this server took the payment.'),
    ...callerFacts,
  }),
};
