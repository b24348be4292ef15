import type { OpenedConsent } from '@/lib/authority/consent/request';
import { askWallet } from '@/lib/authority/wallet';
import type { QuoteRow } from '@/lib/db/client';
import type { CallUnit } from '@/lib/kernel/call';
import { itemsOf } from './orders/order';
import type { Seller } from './seller';

/** Asks the person to pay for this seller's quote, and shows them any terms that its public description leaves out. */
export function askToPay(
  unit: CallUnit,
  seller: Seller,
  quote: QuoteRow,
  checkoutJwt?: string,
): Promise<OpenedConsent> {
  return askWallet(
    unit,
    quote,
    { seller: seller.name, terms: seller.privateTerms?.(itemsOf(quote)) ?? [] },
    checkoutJwt,
  );
}
