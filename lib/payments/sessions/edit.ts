import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import type { SessionRow } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import { chargeStranger } from '@/lib/kernel/stranger-quota';
import type { Unit } from '@/lib/ledger/append';
import { checkQuote } from '@/lib/payments/checks';
import { checkPlaceable } from '@/lib/payments/orders/lifecycle';
import { findQuote } from '@/lib/payments/quotes';
import type { Seller } from '@/lib/payments/seller';
import { type Buyer, buyerName, changeSession, ownSession, type Session, sessionFacts } from './session';

const STRANGER_QUOTA = {
  what: 'checkout sessions',
  perAddress: LIMITS.strangerSessionsPerAddress,
  perSandbox: LIMITS.strangerSessionsPerSandbox,
};

export interface Contents {
  quoteId: string;
  buyer: Buyer | undefined;
}

/** A copy of the quote's terms, because an expired quote's row may be gone before its session is. */
async function termsOf(call: Call, unit: Unit, seller: Seller, { quoteId, buyer }: Contents) {
  const asking = { sellerId: seller.merchantId, actor: identified(call).actor };
  const quote = checkQuote(await findQuote(unit.db, unit.sandbox.id, quoteId), { quoteId }, asking, unit.now);
  checkPlaceable(quote);
  const { hash: quoteHash, item, totalMinor, currency, expiresAt, correlationId } = quote;
  return {
    ...{ quoteId, quoteHash, item, totalMinor, currency, expiresAt, correlationId },
    buyer: buyer ? JSON.stringify(buyer) : null,
    storedAt: call.clock(),
  };
}

async function changeable(call: Call, unit: Unit, seller: Seller, id: string): Promise<SessionRow> {
  const { row, stage, checkout } = await ownSession(call, unit.db, seller, id);
  if (!checkout && !['cancelled', 'denied', 'expired'].includes(stage)) return row;
  throw new Refusal('state_conflict', `Checkout ${id} is ${checkout ? stage : 'over'}, so it cannot be changed.`, {
    hint: checkout ? 'Its payment has begun. Read it for the outcome.' : 'Open a new one.',
  });
}

/** Opens a session for a quote that the caller could buy now. It holds nothing. */
export async function openSession(
  call: Call,
  unit: Unit,
  seller: Seller,
  contents: Contents,
  negotiated: string,
): Promise<Session> {
  const { actor, vouched } = identified(call);
  if (!vouched) await chargeStranger(unit, call.addressKey, STRANGER_QUOTA);
  const identity = { id: call.newId('ses'), sandboxId: unit.sandbox.id, merchantId: seller.merchantId, actor };
  const row = await unit.db.checkoutSession.create({
    data: { ...identity, negotiated, ...(await termsOf(call, unit, seller, contents)) },
  });
  unit.record('session.opened', sessionFacts(call, row));
  return ownSession(call, unit.db, seller, row.id);
}

/** Replaces the quote and the buyer. Refuses once the session is over or its payment has begun. */
export async function updateSession(
  call: Call,
  unit: Unit,
  seller: Seller,
  id: string,
  contents: Contents,
): Promise<Session> {
  const row = await changeable(call, unit, seller, id);
  const terms = await termsOf(call, unit, seller, contents);
  // An approval is for one quote, and for the buyer that was named by then.
  const isSame = terms.quoteId === row.quoteId && ['', buyerName(terms)].includes(buyerName(row));
  await changeSession(unit, row, { ...terms, consentId: isSame ? row.consentId : null, version: row.version + 1 });
  unit.record('session.updated', sessionFacts(call, { ...row, ...terms }));
  return ownSession(call, unit.db, seller, id);
}

/** Ends the session. Refuses once it is over or its payment has begun. */
export async function cancelSession(call: Call, unit: Unit, seller: Seller, id: string): Promise<Session> {
  const row = await changeable(call, unit, seller, id);
  await changeSession(unit, row, { cancelled: true, version: row.version + 1 });
  unit.record('session.cancelled', sessionFacts(call, row));
  return ownSession(call, unit.db, seller, id);
}
