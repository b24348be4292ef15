import { addSeconds, epochSeconds } from '@/lib/base/clock';
import type { JsonObject } from '@/lib/base/json';
import { hashJson } from '@/lib/crypto/hash';
import { JWS_TYPE } from '@/lib/crypto/jws-types';
import { signJws } from '@/lib/crypto/signing-key';
import type { QuoteRow, Reader } from '@/lib/db/client';
import { type Call, factsOfCaller } from '@/lib/kernel/call';
import type { Unit } from '@/lib/ledger/append';

export const QUOTE_SECONDS = 600;

/** Stands in `heldBy` for a quote that the seller has taken back. */
export const WITHDRAWN = 'withdrawn';

export interface Offer {
  /** For a quote that must be found again without being told its id. */
  id?: string;
  merchantId: string;
  provider: string;
  /** Public: it goes into the ledger, and in front of the person who approves. */
  item: string;
  basis?: string;
  totalMinor: number;
  currency: string;
  /** Signed into the quote. */
  goods: JsonObject;
  /** Stored, for a seller that must set something aside when it is bought. */
  terms?: object;
}

export interface SignedQuote {
  id: string;
  expiresAt: string;
  jws: string;
  hash: string;
}

/** Signs, stores and records offers, and returns each with its quote. */
export async function issueQuotes<O extends Offer>(
  call: Call,
  unit: Unit,
  offers: O[],
): Promise<{ offer: O; quote: SignedQuote }[]> {
  const expiresAt = addSeconds(unit.now, QUOTE_SECONDS);
  const rows: QuoteRow[] = [];

  const signed = offers.map((offer) => {
    const { merchantId, provider, item, basis, totalMinor, currency } = offer;
    const id = offer.id ?? call.newId('qte');
    const terms = {
      quote_id: id,
      merchant_id: merchantId,
      item,
      total_minor: totalMinor,
      currency,
      expires_at: expiresAt.toISOString(),
    };
    const claims = {
      ...offer.goods,
      ...terms,
      iss: call.links.base,
      jti: id,
      sandbox: unit.sandbox.id,
      iat: epochSeconds(unit.now),
      exp: epochSeconds(expiresAt),
    };
    // The payload is the canonical form of the claims, so this is the payload's hash.
    const hash = hashJson(claims);
    unit.record('quote.created', { ...terms, quote_hash: hash, provider, basis, ...factsOfCaller(call.caller) });
    rows.push({
      id,
      sandboxId: unit.sandbox.id,
      merchantId,
      actor: call.caller?.actor ?? null,
      item,
      totalMinor,
      currency,
      hash,
      correlationId: unit.correlationId,
      expiresAt,
      terms: offer.terms ? JSON.stringify(offer.terms) : null,
      heldBy: null,
    });
    return {
      offer,
      quote: { id, expiresAt: terms.expires_at, hash, jws: signJws(call.keys.signing, JWS_TYPE.quote, claims) },
    };
  });

  await unit.db.quote.createMany({ data: rows });
  return signed;
}

export function findQuote(read: Reader, sandboxId: string, id: string): Promise<QuoteRow | null> {
  return read.quote.findUnique({ where: { id, sandboxId } });
}

export async function correlationOfQuote(call: Call, quoteId: string): Promise<string | undefined> {
  return (await findQuote(call.read, call.sandbox.id, quoteId))?.correlationId;
}
