import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import type { SessionRow } from '@/lib/db/client';
import { type CallUnit, identified } from '@/lib/kernel/call';
import { chargeStranger } from '@/lib/kernel/stranger-quota';
import type { UnitOfWork } from '@/lib/ledger/append';
import { buyableQuote } from '@/lib/payments/orders/buying';
import { checkPlaceable } from '@/lib/payments/orders/lifecycle';
import { WITHDRAWN } from '@/lib/payments/quotes';
import type { Seller } from '@/lib/payments/seller';
import { type Buyer, buyerName, changeSession, isOver, ownSession, type Session, sessionFacts } from './session';

/** Whose a new session or cart is. `what` names the quota that one of a stranger's counts against. */
export async function admit(unit: CallUnit, { merchantId }: Seller, what: string) {
  const { actor, vouched } = identified(unit.call);
  const limits = { perAddress: LIMITS.strangerSessionsPerAddress, perSandbox: LIMITS.strangerSessionsPerSandbox };
  if (!vouched) await chargeStranger(unit, { what, ...limits });
  return { sandboxId: unit.sandbox.id, merchantId, actor };
}

/** A copy of the quote's terms, because an expired quote's row may be gone before its session is. */
export type Terms = Pick<
  SessionRow,
  'quoteId' | 'quoteHash' | 'item' | 'totalMinor' | 'currency' | 'expiresAt' | 'correlationId' | 'basket'
>;

export interface Contents {
  buyer: Buyer | undefined;
  /** Refuses what the caller could not buy now. An update passes the session as it was. */
  terms(unit: CallUnit, before?: SessionRow): Promise<Terms>;
}

/** A session's contents where the buyer already has a quote. */
export function quoteContents(seller: Seller, quoteId: string, buyer: Buyer | undefined): Contents {
  return {
    buyer,
    async terms(unit) {
      const quote = await buyableQuote(unit, quoteId, seller.merchantId);
      checkPlaceable(quote);
      const { hash: quoteHash, item, totalMinor, currency, expiresAt, correlationId } = quote;
      return { quoteId, quoteHash, item, totalMinor, currency, expiresAt, correlationId, basket: null };
    },
  };
}

async function termsOf(unit: CallUnit, { terms, buyer }: Contents, before?: SessionRow) {
  return { ...(await terms(unit, before)), buyer: buyer ? JSON.stringify(buyer) : null, storedAt: unit.call.clock() };
}

/** A basket's quote was made for its session alone. Left open, an approval of it could still be spent some other way. */
async function withdrawOwnQuote({ db }: UnitOfWork, { basket, quoteId, sandboxId }: SessionRow): Promise<void> {
  if (basket !== null)
    await db.quote.updateMany({ where: { id: quoteId, sandboxId, heldBy: null }, data: { heldBy: WITHDRAWN } });
}

async function changeable(unit: CallUnit, seller: Seller, id: string): Promise<SessionRow> {
  const session = await ownSession(unit.call, unit.db, seller, id);
  const { row, stage, checkout } = session;
  if (!checkout && !isOver(session)) return row;
  throw new Refusal('state_conflict', `Checkout ${id} is ${checkout ? stage : 'over'}, so it cannot be changed.`, {
    hint: checkout ? 'Its payment has begun. Read it for the outcome.' : 'Open a new one.',
  });
}

/** Opens a session for what the caller could buy now. It holds nothing. */
export async function openSession(
  unit: CallUnit,
  seller: Seller,
  contents: Contents,
  negotiated: string,
): Promise<Session> {
  const { call } = unit;
  const identity = { ...(await admit(unit, seller, 'checkout sessions')), id: call.newId('ses') };
  const row = await unit.db.checkoutSession.create({
    data: { ...identity, negotiated, ...(await termsOf(unit, contents)) },
  });
  unit.record('session.opened', sessionFacts(call, row));
  return ownSession(call, unit.db, seller, row.id);
}

/** Replaces the contents. Refuses once the session is over or its payment has begun. */
export async function updateSession(unit: CallUnit, seller: Seller, id: string, contents: Contents): Promise<Session> {
  const row = await changeable(unit, seller, id);
  const terms = await termsOf(unit, contents, row);
  if (terms.quoteId !== row.quoteId) await withdrawOwnQuote(unit, row);
  // An approval is for one quote, and for the buyer that was named by then.
  const isSame = terms.quoteId === row.quoteId && ['', buyerName(terms)].includes(buyerName(row));
  await changeSession(unit, row, { ...terms, consentId: isSame ? row.consentId : null, version: row.version + 1 });
  unit.record('session.updated', sessionFacts(unit.call, { ...row, ...terms }));
  return ownSession(unit.call, unit.db, seller, id);
}

/** Ends the session. Refuses once it is over or its payment has begun. */
export async function cancelSession(unit: CallUnit, seller: Seller, id: string): Promise<Session> {
  const row = await changeable(unit, seller, id);
  await withdrawOwnQuote(unit, row);
  await changeSession(unit, row, { cancelled: true, version: row.version + 1 });
  unit.record('session.cancelled', sessionFacts(unit.call, row));
  return ownSession(unit.call, unit.db, seller, id);
}
