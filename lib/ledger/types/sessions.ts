import { callerFacts, entryType, priceFacts, text } from './facts';

const sessionFacts = {
  session_id: text('The UCP checkout session.'),
  merchant_id: text('The seller.'),
  quote_id: text("The quote for all that it holds, or null while a shop's session has no address.").nullable(),
  ...priceFacts,
  ...callerFacts,
};

export const sessionTypes = {
  'session.opened': entryType('An agent opened a UCP checkout session. It holds nothing yet.', sessionFacts),
  'session.updated': entryType(
    "It replaced the session's contents. The buyer and the address are never recorded.",
    sessionFacts,
  ),
  'session.cancelled': entryType('It cancelled the session.', sessionFacts),
  'session.accepted': entryType('A session passed checks 1 to 10, and its payment began.', {
    ...sessionFacts,
    checkout_id: text('The attempt to pay.'),
    mandate_id: text('The mandate that pays.'),
    checkout_reference: text('The hash of the closed AP2 checkout mandate, as its receipt gives it.').optional(),
    payment_reference: text('The same for the payment mandate.').optional(),
  }),
};
