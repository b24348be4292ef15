import { storeConsent } from '@/lib/authority/consent/request';
import { formatMoney } from '@/lib/base/money';
import type { ConsentRow } from '@/lib/db/client';
import type { UnitOfWork } from '@/lib/ledger/append';
import { type Attempt, buyerOf } from './attempt';
import { type Commerce, sellerOf } from './seller';

/** No operation has either name, so no agent can spend the request or ask for one like it. */
const BANK = 'bank';
export const CHALLENGE_ACTION = 'authenticate_payment';

/** Puts the bank's question to the person, as 3-D Secure does. It gives the agent no token. */
export function askThePerson(unit: UnitOfWork, commerce: Commerce, { checkout, quote }: Attempt): Promise<ConsentRow> {
  const { name: seller } = sellerOf(commerce, quote.merchantId);
  const price = formatMoney(quote.totalMinor, quote.currency);
  return storeConsent(unit, checkout.actor, buyerOf(checkout).facts, {
    agentId: BANK,
    action: CHALLENGE_ACTION,
    parameters: {
      checkout_id: checkout.id,
      quote_id: quote.id,
      merchant_id: quote.merchantId,
      total_minor: quote.totalMinor,
      currency: quote.currency,
    },
    humanReadable: `Your bank asks you to confirm a payment of ${price} to ${seller}. ${quote.item}.`,
    details: [
      { label: 'Seller', value: seller },
      { label: 'For', value: quote.item },
      { label: 'To pay', value: price },
    ],
  });
}
