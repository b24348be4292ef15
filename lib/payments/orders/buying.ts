import type { OpenedConsent } from '@/lib/authority/consent/request';
import { askWallet } from '@/lib/authority/wallet';
import type { QuoteRow } from '@/lib/db/client';
import { type Call, type CallUnit, identified } from '@/lib/kernel/call';
import { checkQuote } from '@/lib/payments/checks';
import { type Buying, buying } from '@/lib/payments/effects';
import { correlationOfQuote, findQuote } from '@/lib/payments/quotes';
import type { Seller } from '@/lib/payments/seller';
import { itemsOf } from './order';

/** The authority, effects and correlation of an operation that buys a quote outright. */
export const buyingDirectly = <Input>(seller: Seller, buyingOf: (input: Input) => Omit<Buying, 'via'>) =>
  ({
    authority: 'buyer',
    safety: 'destructive',
    effects: buying('spend', [seller], (input: Input) => ({ ...buyingOf(input), via: 'direct' })),
    correlate: (input: Input, call: Call) => correlationOfQuote(call, buyingOf(input).quoteId),
  }) as const;

/** Refuses a quote that the caller could not buy now, whatever its mandate. With `sellerId`, it must be that seller's. */
export async function buyableQuote(unit: CallUnit, quoteId: string, sellerId?: string): Promise<QuoteRow> {
  const found = await findQuote(unit.db, unit.sandbox.id, quoteId);
  return checkQuote(found, { quoteId }, { sellerId, actor: identified(unit.call).actor }, unit.now);
}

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
