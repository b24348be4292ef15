import { merchantsOf } from '@/lib/authority/mandates';
import { refuserOf } from '@/lib/authority/spending-power';
import { describeMoney } from '@/lib/base/money';
import { quoted, type Refusal, type RefusalCode } from '@/lib/base/refusal';
import type { MandateRow, QuoteRow } from '@/lib/db/client';
import type { UnitOfWork } from '@/lib/ledger/append';
import { UNSETTLED } from './answer';
import { WITHDRAWN } from './quotes';

/** What a buyer asks for. Whatever it states beyond the quote's id must agree with the quote. */
export interface PurchaseRequest {
  quoteId: string;
  merchantId?: string | undefined;
  currency?: string | undefined;
  quoteHash?: string | undefined;
  mandateJws?: string | undefined;
}

export const CHECKOUT_REFUSALS = [
  'authorization_denied',
  'mandate_invalid',
  'merchant_mismatch',
  'quote_unavailable',
  'quote_expired',
  'quote_hash_mismatch',
  'mandate_expired',
  'currency_mismatch',
  'cap_exceeded',
  'mandate_consumed',
  'budget_exhausted',
  'mandate_revoked',
  'payment_declined',
  'rail_misconfigured',
  'payment_ambiguous',
  'payment_action_required',
  'payment_processing',
] as const satisfies RefusalCode[];

/** Refuses a seller that the mandate does not allow, or that the buyer did not mean. */
export function checkSeller(sellerId: string, asked: PurchaseRequest, mandate: MandateRow): void {
  const allowed = merchantsOf(mandate);
  const mismatch = (claim: string): Refusal =>
    refuserOf(mandate)('merchant_mismatch', `${claim} this seller is ${sellerId}.`);
  if (allowed && !allowed.includes(sellerId)) throw mismatch(`The mandate allows only ${allowed.join(', ')}, and`);
  if (asked.merchantId !== undefined && asked.merchantId !== sellerId)
    throw mismatch(`merchant_id is ${quoted(asked.merchantId)}, but`);
}

/** Returns the quote if this buyer can buy it now, and otherwise refuses: unknown, another's, taken, expired or not the one meant. */
export function checkQuote(
  quote: QuoteRow | null,
  asked: PurchaseRequest,
  buyer: { sellerId?: string; actor: string; mandate?: MandateRow },
  now: Date,
): QuoteRow {
  const refuse = refuserOf(buyer.mandate, quote);
  if (!quote || (buyer.sellerId !== undefined && quote.merchantId !== buyer.sellerId))
    throw refuse(
      'quote_unavailable',
      `${buyer.sellerId === undefined ? 'This sandbox' : 'This seller'} has no quote ${quoted(asked.quoteId)}.`,
    );
  if (quote.actor !== null && quote.actor !== buyer.actor)
    throw refuse('quote_unavailable', `Quote ${quote.id} was made for another agent.`);
  if (quote.heldBy === WITHDRAWN) throw refuse('quote_unavailable', `The seller has withdrawn quote ${quote.id}.`);
  if (quote.heldBy !== null)
    throw refuse('quote_unavailable', `Quote ${quote.id} is sold, or is being paid for under another mandate.`);
  if (now >= quote.expiresAt) {
    throw refuse(
      'quote_expired',
      `Quote ${quote.id} expired at ${quote.expiresAt.toISOString()}. It is now ${now.toISOString()} in this sandbox.`,
    );
  }
  if (asked.quoteHash !== undefined && asked.quoteHash !== quote.hash) {
    throw refuse(
      'quote_hash_mismatch',
      `quote_hash is ${quoted(asked.quoteHash)}, but the hash of quote ${quote.id} is ${quote.hash}.`,
    );
  }
  if (buyer.mandate?.quoteHash && buyer.mandate.quoteHash !== quote.hash) {
    throw refuse(
      'quote_hash_mismatch',
      `The mandate is for the quote whose hash is ${buyer.mandate.quoteHash}, not for quote ${quote.id}.`,
    );
  }
  return quote;
}

/** Refuses a mandate that has expired, is in another currency, or whose cap is below the price. */
export function checkTerms(mandate: MandateRow, quote: QuoteRow, asked: PurchaseRequest, now: Date): void {
  const refuse = refuserOf(mandate, quote);
  if (now >= mandate.expiresAt) {
    throw refuse(
      'mandate_expired',
      `The mandate expired at ${mandate.expiresAt.toISOString()}. It is now ${now.toISOString()} in this sandbox.`,
    );
  }
  if (mandate.currency !== quote.currency) {
    throw refuse('currency_mismatch', `The mandate is in ${mandate.currency}, but the quote is in ${quote.currency}.`);
  }
  if (asked.currency !== undefined && asked.currency !== quote.currency) {
    throw refuse('currency_mismatch', `currency is ${asked.currency}, but the quote is in ${quote.currency}.`);
  }
  if (quote.totalMinor > mandate.capMinor) {
    const [price, cap] = [quote.totalMinor, mandate.capMinor].map((minor) => describeMoney(minor, quote.currency));
    throw refuse('cap_exceeded', `The price, ${price}, is above the mandate's cap of ${cap}.`, {
      cap_minor: mandate.capMinor,
    });
  }
}

/** The refusal for a hold that failed, which says whether the uses or the budget ran out. */
export async function shortfall(unit: UnitOfWork, mandate: MandateRow, quote: QuoteRow): Promise<Refusal> {
  const refuse = refuserOf(mandate, quote);
  if (mandate.availableUses > 0) {
    const [price, left, cap] = [quote.totalMinor, mandate.availableMinor, mandate.capMinor].map((minor) =>
      describeMoney(minor, quote.currency),
    );
    const facts = { cap_minor: mandate.capMinor, available_minor: mandate.availableMinor };
    return refuse(
      'budget_exhausted',
      `The price is ${price}, but only ${left} of the mandate's ${cap} is left.`,
      facts,
    );
  }
  const first = await unit.db.checkout.findFirst({
    where: { mandateId: mandate.id, status: { in: [...UNSETTLED, 'completed'] } },
    orderBy: { use: 'asc' },
    include: { quote: true },
  });
  const firstUse = first
    ? { checkout_id: first.id, correlation_id: first.quote.correlationId, at: first.createdAt.toISOString() }
    : undefined;
  const allowed = mandate.maxUses === 1 ? 'one purchase' : `${mandate.maxUses} purchases`;
  const message = `The mandate allows ${allowed}, and has none left${first ? `. It was first used for quote ${first.quoteId}` : ''}.`;
  return refuse('mandate_consumed', message, { first_use: firstUse });
}

/** The refusal for a revoked mandate, or nothing. */
export function revocationOf(mandate: MandateRow, quote: QuoteRow): Refusal | undefined {
  if (!mandate.revokedAt) return undefined;
  const refuse = refuserOf(mandate, quote);
  return refuse('mandate_revoked', `The owner revoked the mandate at ${mandate.revokedAt.toISOString()}.`);
}
