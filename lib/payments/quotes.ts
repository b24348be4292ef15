import { z } from 'zod';
import { addSeconds, CLOCK_COLUMNS, epochSeconds, HOUR_MS, sandboxTime } from '@/lib/base/clock';
import { idWithSecret } from '@/lib/base/ids';
import type { JsonObject } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { canonicalJson } from '@/lib/crypto/canonical';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import { sha256Hex } from '@/lib/crypto/hash';
import { type SigningKey, signingInput } from '@/lib/crypto/signing-key';
import type { QuoteRow, Reader } from '@/lib/db/client';
import { prune } from '@/lib/db/prune';
import { type Call, type CallUnit, factsOfCaller } from '@/lib/kernel/call';
import type { Core } from '@/lib/ledger/append';
import { type Conditions, conditionsOf } from '@/lib/sandbox/market';
import { type LineItem, withFee } from './orders/order';

export const QUOTE_SECONDS = 600;

/** Stands in `heldBy` for a quote that the seller has taken back. */
export const WITHDRAWN = 'withdrawn';

export const breakdownSchema = z
  .array(
    z.object({ kind: z.string().describe('Such as fare, bags or fee.'), label: z.string(), amount_minor: z.int() }),
  )
  .describe('What the total is made of.');

export type BreakdownLine = z.output<typeof breakdownSchema>[number];

export interface Offer {
  /** For a quote that must be found again without being told its id. */
  id?: string;
  merchantId: string;
  provider: string;
  /** Public: it goes into the ledger, and in front of the person who approves. */
  item: string;
  basis?: string | undefined;
  totalMinor: number;
  currency: string;
  /** Signed into the quote, beside claims that it cannot replace. */
  goods: JsonObject;
  /** What buying it puts in the order. */
  items: LineItem[];
  /** Set when the items say who or where the buyer is. */
  isPersonal?: boolean;
  /** Adds up to the total. */
  breakdown?: BreakdownLine[];
  /** Set when it is the price of changing that order to these items. */
  orderId?: string;
}

export interface SignedQuote {
  id: string;
  expiresAt: string;
  jws: string;
  hash: string;
}

export interface Quoted<O extends Offer> {
  /** As it was signed, which a fault may have made dearer. Show this total and this breakdown. */
  offer: O;
  quote: SignedQuote;
}

const termsOf = (offer: Offer, { id, expiresAt }: Pick<SignedQuote, 'id' | 'expiresAt'>) => ({
  quote_id: id,
  merchant_id: offer.merchantId,
  item: offer.item,
  total_minor: offer.totalMinor,
  currency: offer.currency,
  expires_at: expiresAt,
});

/** Its `jws` still lacks the signature. */
function draft<O extends Offer>(call: Call, key: SigningKey, now: Date, listed: O): Quoted<O> {
  const offer = withServiceFee(listed, call.feePercent);
  const id = offer.id ?? (offer.isPersonal && !call.caller ? idWithSecret(call.newId, 'qte') : call.newId('qte'));
  const ends = addSeconds(now, QUOTE_SECONDS);
  const expiresAt = ends.toISOString();
  const registered = {
    iss: call.links.base,
    jti: id,
    sandbox: call.sandbox.id,
    iat: epochSeconds(now),
    exp: epochSeconds(ends),
  };
  // Spreading these would cost as much as a signature does.
  const payload = canonicalJson(Object.assign({}, offer.goods, registered, termsOf(offer, { id, expiresAt })));
  return { offer, quote: { id, expiresAt, hash: sha256Hex(payload), jws: signingInput(key, JWS_TYPE.quote, payload) } };
}

/**
 * Signs a seller's offers off the main thread, and returns what stores them in a unit. If the market has moved by then, that
 * unit makes them anew, so no quote is ever stored under conditions that no longer hold.
 */
export async function prepareQuotes<O extends Offer>(
  call: Call,
  merchantId: string,
  offersUnder: (conditions: Conditions) => O[],
): Promise<(unit: CallUnit) => Promise<Quoted<O>[]>> {
  const [key, now] = [call.keys.signing, call.now()];
  const signed = await Promise.all(
    offersUnder(conditionsOf(call.sandbox, merchantId)).map(async (offer) => {
      const quoted = draft(call, key, now, offer);
      quoted.quote.jws += `.${await key.signLater(quoted.quote.jws)}`;
      return quoted;
    }),
  );
  return async (unit) => {
    if (unit.sandbox.market !== call.sandbox.market)
      return issueQuotes(unit, offersUnder(conditionsOf(unit.sandbox, merchantId)));
    await storeQuotes(unit, signed);
    return signed;
  };
}

async function storeQuotes(unit: CallUnit, signed: Quoted<Offer>[]): Promise<void> {
  const { call } = unit;
  const buyer = factsOfCaller(call.caller);
  const data = signed.map(({ offer, quote }): QuoteRow => {
    const { merchantId, provider, item, basis, totalMinor, currency } = offer;
    unit.record(
      'quote.created',
      Object.assign(termsOf(offer, quote), { quote_hash: quote.hash, provider, basis }, buyer),
    );
    return {
      id: quote.id,
      sandboxId: unit.sandbox.id,
      merchantId,
      actor: call.caller?.actor ?? null,
      item,
      totalMinor,
      currency,
      hash: quote.hash,
      correlationId: unit.correlationId,
      expiresAt: new Date(quote.expiresAt),
      items: JSON.stringify(offer.items),
      orderId: offer.orderId ?? null,
      heldBy: null,
      storedAt: call.clock(),
    };
  });
  await unit.db.quote.createMany({ data });
}

/** Signs and stores at once, for offers that only a unit can work out. */
export async function issueQuotes<O extends Offer>(unit: CallUnit, offers: O[]): Promise<Quoted<O>[]> {
  const key = unit.call.keys.signing;
  const signed = offers.map((offer) => draft(unit.call, key, unit.now, offer));
  for (const { quote } of signed) quote.jws += `.${key.sign(quote.jws)}`;
  await storeQuotes(unit, signed);
  return signed;
}

export function findQuote(read: Reader, sandboxId: string, id: string): Promise<QuoteRow | null> {
  return read.quote.findUnique({ where: { id, sandboxId } });
}

export async function correlationOfQuote(call: Call, quoteId: string): Promise<string | undefined> {
  return (await findQuote(call.read, call.sandbox.id, quoteId))?.correlationId;
}

/** Those that expired with no attempt to pay. They stay a while, so that a late buyer is told that they expired. */
export async function pruneQuotes({ store, clock }: Core, stopped?: AbortSignal): Promise<void> {
  const storedAt = { lt: new Date(clock().getTime() - LIMITS.quoteHours * HOUR_MS) };
  for (const sandbox of await store.read.sandbox.findMany({ select: CLOCK_COLUMNS })) {
    const expired = { sandboxId: sandbox.id, storedAt, expiresAt: { lt: sandboxTime(sandbox, clock()) } };
    for (const heldBy of [null, WITHDRAWN])
      await prune(store, 'quote', { ...expired, heldBy, checkouts: { none: {} } }, stopped);
  }
}

/** The offer made dearer by a share of itself, which only its breakdown tells of. The price of a change is left as approved. */
function withServiceFee<O extends Offer>(offer: O, percent: number | undefined): O {
  if (percent === undefined || offer.orderId !== undefined) return offer;
  const { totalMinor, items, breakdown = [{ kind: 'goods', label: offer.item, amount_minor: totalMinor }] } = offer;
  const feeMinor = Math.round((totalMinor * percent) / 100);
  return {
    ...offer,
    totalMinor: totalMinor + feeMinor,
    items: withFee(items, feeMinor),
    breakdown: [...breakdown, { kind: 'fee', label: 'Service fee', amount_minor: feeMinor }],
  };
}
