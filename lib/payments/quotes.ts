import { addSeconds, CLOCK_COLUMNS, epochSeconds, HOUR_MS, sandboxTime } from '@/lib/base/clock';
import type { JsonObject } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { canonicalJson } from '@/lib/crypto/canonical';
import { sha256Hex } from '@/lib/crypto/hash';
import { JWS_TYPE } from '@/lib/crypto/jws-types';
import { signPayload } from '@/lib/crypto/signing-key';
import type { QuoteRow, Reader } from '@/lib/db/client';
import { prune } from '@/lib/db/prune';
import { type Call, factsOfCaller } from '@/lib/kernel/call';
import type { Unit } from '@/lib/ledger/append';
import type { Core } from '@/lib/ledger/core';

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
  const [iat, exp, buyer] = [epochSeconds(unit.now), epochSeconds(expiresAt), factsOfCaller(call.caller)];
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
    // Spreading these would cost as much as a signature does.
    const claims = Object.assign(
      { iss: call.links.base, jti: id, sandbox: unit.sandbox.id, iat, exp },
      offer.goods,
      terms,
    );
    const payload = canonicalJson(claims);
    const hash = sha256Hex(payload);
    unit.record('quote.created', Object.assign({ quote_hash: hash, provider, basis }, terms, buyer));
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
      storedAt: call.clock(),
    });
    return {
      offer,
      quote: { id, expiresAt: terms.expires_at, hash, jws: signPayload(call.keys.signing, JWS_TYPE.quote, payload) },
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

/** Those that expired with no attempt to pay. They stay a while, so that a late buyer is told that they expired. */
export async function pruneQuotes({ store, clock }: Core, stopped?: AbortSignal): Promise<void> {
  const storedAt = { lt: new Date(clock().getTime() - LIMITS.quoteHours * HOUR_MS) };
  const untried = { checkouts: { none: {} } };
  for (const sandbox of await store.read.sandbox.findMany({ select: CLOCK_COLUMNS })) {
    for (const heldBy of [null, WITHDRAWN]) {
      const where = {
        sandboxId: sandbox.id,
        heldBy,
        storedAt,
        expiresAt: { lt: sandboxTime(sandbox, clock()) },
        ...untried,
      };
      await prune(
        store,
        stopped,
        (read, some) => read.quote.findMany({ where, ...some }),
        (db, these) => db.quote.deleteMany({ where: { ...these, ...untried } }),
      );
    }
  }
}
