import { HOUR_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest } from '@/lib/base/refusal';
import type { SessionRow } from '@/lib/db/client';
import type { CallUnit } from '@/lib/kernel/call';
import { findQuote } from '@/lib/payments/quotes';
import type { Contents, Terms } from '@/lib/payments/sessions/edit';
import { type Buyer, NO_QUOTE } from '@/lib/payments/sessions/session';
import type { Prices, Rung, Till } from './storefront';
import { addressOf, type Wanted } from './wanted';

/** What a cart or a session holds at a storefront. */
export interface Basket {
  wanted: Wanted;
  prices: Prices;
  /** Of the offer that its session's quote was made from. */
  digest?: string;
}

export const basketOf = ({ basket }: Pick<SessionRow, 'basket'>): Basket | undefined =>
  basket === null ? undefined : (JSON.parse(basket) as Basket);

export const totalIn = ({ breakdown }: Pick<Prices, 'breakdown'>): number =>
  breakdown.reduce((sum, { amount_minor }) => sum + amount_minor, 0);

export const ringUp = (till: Till, at: Parameters<Till>[0], wanted: Wanted): Promise<Rung> =>
  till(at, { lines: wanted.lines, address: addressOf(wanted), option: wanted.option, codes: wanted.codes });

async function termsFor(unit: CallUnit, till: Till, wanted: Wanted, before?: SessionRow): Promise<Terms> {
  if (wanted.lines.length === 0) {
    throw invalidRequest(
      'A checkout needs at least one line item.',
      'Send line_items, or the cart_id of a cart that holds some.',
    );
  }
  const { prices, offer } = await ringUp(till, unit, wanted);
  const common = { currency: prices.currency, correlationId: unit.correlationId };
  if (!offer) {
    const expiresAt = new Date(unit.now.getTime() + LIMITS.unaddressedSessionHours * HOUR_MS);
    const basket = JSON.stringify({ wanted, prices } satisfies Basket);
    return { ...common, quoteId: NO_QUOTE, quoteHash: '', item: '', totalMinor: totalIn(prices), expiresAt, basket };
  }

  const holding = (breakdown = prices.breakdown): string =>
    JSON.stringify({ wanted, prices: { ...prices, breakdown }, digest: offer.digest } satisfies Basket);
  const held = before && basketOf(before);
  // The same purchase keeps its quote, and so its approval. A fault that adds a fee makes it another.
  if (before && held?.digest === offer.digest && unit.call.feePercent === undefined) {
    const { quoteId, quoteHash, item, totalMinor, expiresAt } = before;
    if ((await findQuote(unit.db, unit.sandbox.id, quoteId))?.heldBy === null)
      return { ...common, quoteId, quoteHash, item, totalMinor, expiresAt, basket: holding(held.prices.breakdown) };
  }
  const { offer: signed, quote } = await offer.sign(unit);
  return {
    ...common,
    ...{ quoteId: quote.id, quoteHash: quote.hash, expiresAt: new Date(quote.expiresAt) },
    ...{ item: signed.item, totalMinor: signed.totalMinor, basket: holding(signed.breakdown) },
  };
}

/** A session's contents at a storefront, which quotes them once they have an address. `wanted` is told what it held before. */
export function basketContents(
  till: Till,
  wanted: (before: Wanted | undefined) => Wanted,
  buyer: Buyer | undefined,
): Contents {
  return {
    buyer,
    terms: (unit, before) => termsFor(unit, till, wanted(before && basketOf(before)?.wanted), before),
  };
}
