import { consentRefusal, deniedRefusal } from '@/lib/authority/consent/spend';
import { statusOf } from '@/lib/authority/consent/view';
import { mandateOf } from '@/lib/authority/spending-power';
import { collectedFrom, collectMandate } from '@/lib/authority/wallet';
import { Refusal } from '@/lib/base/refusal';
import type { CheckoutRow, ConsentRow, MandateRow, QuoteRow } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { FactsOf } from '@/lib/ledger/types';
import { checkQuote } from '@/lib/payments/checks';
import { askToPay } from '@/lib/payments/orders/buying';
import { type Purchase, purchase } from '@/lib/payments/purchase';
import { findQuote } from '@/lib/payments/quotes';
import type { Commerce, Seller } from '@/lib/payments/seller';
import { buyerName, changeSession, NO_QUOTE, ownSession, type Session, sessionFacts } from './session';

/** Where a session is paid for, and how its protocol shows it. */
export interface Counter<Output> {
  commerce: Commerce;
  seller: Seller;
  present(session: Session): Output;
}

/** What pays for a session. */
export interface Funding {
  mandate: MandateRow;
  /** Limits beyond the mandate's row. It runs in the unit that takes the hold, and may refuse. */
  check?(unit: UnitOfWork, quote: QuoteRow): Promise<void>;
  /** Kept with the session, and cited in the ledger. */
  proof?: { kept: object; cited: Partial<FactsOf<'session.accepted'>> };
}

/** Pays by the same checks as any purchase. A session only adds itself to the unit that takes the hold. */
export function paySession<Output>(
  call: Call<Output>,
  { commerce, seller, present }: Counter<Output>,
  { row }: Session,
  { mandate, check, proof }: Funding,
): Promise<Output> {
  const asked: Purchase<Output> = {
    seller,
    quoteId: row.quoteId,
    buyerName: buyerName(row),
    present: async (_answer, read) => present(await ownSession(call, read, seller, row.id)),
    session: {
      owns: async ({ db }, checkoutId) => (await db.checkoutSession.count({ where: { id: row.id, checkoutId } })) === 1,
      check: async (unit, quote) => check?.(unit, quote),
      async take(unit, checkoutId) {
        const kept = proof ? JSON.stringify(proof.kept) : null;
        await changeSession(unit, row, { checkoutId, proof: kept, storedAt: call.clock() });
        const payment = { checkout_id: checkoutId, mandate_id: mandate.id };
        unit.record('session.accepted', { ...sessionFacts(call, row), ...payment, ...proof?.cited });
      },
    },
  };
  return purchase(call, commerce, asked, mandate);
}

/** Finishes or repeats the payment that the session already has, and never begins another. */
export async function resumeSession<Output>(
  call: Call<Output>,
  counter: Counter<Output>,
  session: Session,
  { mandateId }: CheckoutRow,
): Promise<Output> {
  const mandate = await call.read.mandate.findUniqueOrThrow({ where: { id: mandateId } });
  // No row has this version, so if the payment has just been released, taking a new hold fails.
  return paySession(call, counter, { ...session, row: { ...session.row, version: -1 } }, { mandate });
}

/** Refuses a session that is denied, expired, cancelled or lacks a name or an address that its seller needs. */
export function checkPayable({ row, stage, consent }: Session): void {
  if (stage === 'denied' && consent) throw deniedRefusal(consent);
  const conflict = (why: string, hint: string) => new Refusal('state_conflict', `Checkout ${row.id} ${why}.`, { hint });
  if (stage === 'expired' && row.quoteId === NO_QUOTE)
    throw conflict('expired before it had an address', 'Open a new one.');
  if (stage === 'expired') {
    const facts = { quote_id: row.quoteId, total_minor: row.totalMinor, currency: row.currency };
    throw new Refusal('quote_expired', `Quote ${row.quoteId} expired at ${row.expiresAt.toISOString()}.`, { facts });
  }
  if (stage === 'cancelled') throw conflict('is canceled', 'Open a new one.');
  if (stage === 'unaddressed')
    throw conflict('is incomplete, because it has no whole address', 'Update it with a shipping destination.');
  if (stage === 'nameless')
    throw conflict('is incomplete, because it names no buyer', "Update it with the buyer's first_name and last_name.");
}

/** The person's yes to this session, if they have given one. */
export const approvalOf = ({ consent }: Session, now: Date): ConsentRow | undefined =>
  consent && ['approved', 'used'].includes(statusOf(consent, now)) ? consent : undefined;

/** Asks the person to pay, unless a twin of this call already has. `signed` is the seller's signed statement of the session. */
export function askForSession<Output>(
  call: Call<Output>,
  { seller, present }: Counter<Output>,
  id: string,
  signed: (session: Session) => string,
): Promise<Output> {
  return call.conclude(async (unit) => {
    const session = await ownSession(call, unit.db, seller, id);
    const { row, stage, checkout } = session;
    checkPayable(session);
    if (!checkout && stage !== 'asking' && !approvalOf(session, unit.now)) {
      const found = await findQuote(unit.db, row.sandboxId, row.quoteId);
      const quote = checkQuote(found, row, { actor: identified(call).actor }, unit.now);
      const { consent_id: consentId } = await askToPay(unit, seller, quote, signed(session));
      await changeSession(unit, row, { consentId });
    }
    return present(await ownSession(call, unit.db, seller, id));
  });
}

/** The mandate that an approval gives. Refuses one that was not used in time. */
export async function fundingFrom(call: Call, approval: ConsentRow): Promise<Funding> {
  const collected = collectedFrom(await call.commit((unit) => collectMandate(unit, approval.id)));
  if (!collected) throw consentRefusal('consent_expired', 'The approval was not used in time.', approval);
  return { mandate: await mandateOf(call, collected.mandate_jws) };
}
