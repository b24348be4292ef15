import type { Bounds } from '@/lib/authority/ap2/constraints';
import { presentedPair } from '@/lib/authority/ap2/presented';
import { referenceOf } from '@/lib/authority/ap2/sd-jwt';
import { signCheckout } from '@/lib/authority/ap2/signed-checkout';
import { consentRefusal } from '@/lib/authority/consent/spend';
import { statusOf } from '@/lib/authority/consent/view';
import { mandateOf } from '@/lib/authority/spending-power';
import { askWallet, collectedFrom, collectMandate } from '@/lib/authority/wallet';
import { Refusal } from '@/lib/base/refusal';
import type { CheckoutRow, MandateRow, Reader } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import type { Unit } from '@/lib/ledger/append';
import { checkQuote } from '@/lib/payments/checks';
import { purchaseUnder, type Seller } from '@/lib/payments/purchase';
import { findQuote } from '@/lib/payments/quotes';
import { checkBounds } from './bounds';
import { answerOf, type References, type SessionAnswer } from './document';
import { type Completion, mandatesIn } from './input';
import { buyerName, changeSession, merchantOf, ownSession, type Session, type Shop, sessionFacts } from './session';

type SessionCall = Call<SessionAnswer>;

interface Authority {
  mandate: MandateRow;
  bounds?: Bounds[];
  references?: References;
}

export const currentAnswer = async (call: Call, read: Reader, shop: Shop, id: string): Promise<SessionAnswer> =>
  answerOf(await ownSession(call, read, shop, id), shop, call.links);

/** Steps 6 to 12 are every seller's. A session only adds itself to the unit that takes the hold. */
function pay(
  call: SessionCall,
  shop: Shop,
  { row }: Session,
  { mandate, bounds = [], references }: Authority,
): Promise<SessionAnswer> {
  const { reserve } = shop;
  const seller: Seller<SessionAnswer> = {
    merchantId: shop.merchantId,
    till: shop.till,
    reserve: reserve && ((unit, quote) => reserve(call, unit, quote, buyerName(row))),
    present: (_answer, read) => currentAnswer(call, read, shop, row.id),
    session: {
      owns: async ({ db }, checkoutId) => (await db.checkoutSession.count({ where: { id: row.id, checkoutId } })) === 1,
      async check(unit, quote) {
        for (const bound of bounds) await checkBounds(unit, bound, mandate, quote);
      },
      async take(unit, checkoutId) {
        const cited = references ? JSON.stringify(references) : null;
        await changeSession(unit, row, { checkoutId, references: cited, storedAt: call.clock() });
        unit.record('session.accepted', {
          ...sessionFacts(call, row),
          checkout_id: checkoutId,
          mandate_id: mandate.id,
          checkout_reference: references?.checkout,
          payment_reference: references?.payment,
        });
      },
    },
  };
  return purchaseUnder(call, seller, { quoteId: row.quoteId }, mandate);
}

/** Finishes or repeats the payment that the session already has, and never begins another. */
export async function resume(
  call: SessionCall,
  shop: Shop,
  session: Session,
  { mandateId }: CheckoutRow,
): Promise<SessionAnswer> {
  const mandate = await call.read.mandate.findUniqueOrThrow({ where: { id: mandateId } });
  const { row } = session;
  // No row has this version, so if the payment has just been released, taking a new hold fails.
  return pay(call, shop, { ...session, row: { ...row, version: -1 } }, { mandate });
}

function checkPayable({ row, stage, consent }: Session): void {
  if (stage === 'denied' && consent)
    throw consentRefusal('consent_denied', `Your person refused this: ${consent.humanReadable}`, consent);
  if (stage === 'expired') {
    const facts = { quote_id: row.quoteId, total_minor: row.totalMinor, currency: row.currency };
    throw new Refusal('quote_expired', `Quote ${row.quoteId} expired at ${row.expiresAt.toISOString()}.`, { facts });
  }
  if (stage === 'cancelled')
    throw new Refusal('state_conflict', `Checkout ${row.id} is canceled.`, { hint: 'Open a new one.' });
  if (stage === 'nameless') {
    throw new Refusal('state_conflict', `Checkout ${row.id} is incomplete, because it names no buyer.`, {
      hint: 'Update it with buyer.first_name and buyer.last_name.',
    });
  }
}

const isGranted = ({ consent }: Session, now: Date): boolean =>
  consent !== null && ['approved', 'used'].includes(statusOf(consent, now));

/** Asks the person, unless a twin of this call already has. */
async function escalate(call: Call, unit: Unit, shop: Shop, id: string): Promise<SessionAnswer> {
  const session = await ownSession(call, unit.db, shop, id);
  const { row, stage, checkout } = session;
  checkPayable(session);
  if (!checkout && stage !== 'asking' && !isGranted(session, unit.now)) {
    const found = await findQuote(unit.db, row.sandboxId, row.quoteId);
    const quote = checkQuote(found, row, { actor: row.actor }, unit.now);
    const checkoutJwt = signCheckout(call.keys, answerOf(session, shop, call.links).checkout);
    await changeSession(unit, row, {
      consentId: (await askWallet(call, unit, quote, shop.name, checkoutJwt)).consent_id,
    });
  }
  return currentAnswer(call, unit.db, shop, id);
}

async function withoutAp2(call: SessionCall, shop: Shop, session: Session): Promise<SessionAnswer> {
  const { row, checkout, consent } = session;
  if (checkout) return resume(call, shop, session, checkout);
  const { mandateId, lapse } = identified(call);
  if (mandateId && row.ap2 !== 'required')
    return pay(call, shop, session, { mandate: await mandateOf(call, undefined) });
  if (lapse) throw lapse;
  if (!consent || !isGranted(session, call.now())) return call.conclude((unit) => escalate(call, unit, shop, row.id));

  if (row.ap2 === 'required') {
    throw new Refusal('mandate_required', 'AP2 was negotiated for this checkout, so it completes only with mandates.', {
      hint: `Your person has approved. Collect the mandates with the wallet's get_mandate ${consent.id}.`,
    });
  }
  const collected = collectedFrom(await call.commit((unit) => collectMandate(call, unit, consent.id)));
  if (!collected) throw consentRefusal('consent_expired', 'The approval was not used in time.', consent);
  return pay(call, shop, session, { mandate: await mandateOf(call, collected.mandate_jws) });
}

export async function completeSession(call: SessionCall, shop: Shop, input: Completion): Promise<SessionAnswer> {
  const session = await ownSession(call, call.read, shop, input.id);
  checkPayable(session);
  const { checkout, payment } = mandatesIn(input);
  if (checkout === undefined && payment === undefined) return withoutAp2(call, shop, session);
  if (checkout === undefined || payment === undefined) {
    const missing = checkout === undefined ? 'ap2.checkout_mandate' : "the instrument's credential.token";
    throw new Refusal('mandate_required', `A purchase needs both AP2 mandates, and ${missing} is missing.`);
  }

  // A bearer that has lapsed may be judged as a mandate, but it vouches for no other.
  const { lapse } = identified(call);
  if (lapse) throw lapse;
  const pair = { checkout_mandate: checkout, payment_mandate: payment };
  const named = { ...session.row, buyerName: buyerName(session.row) };
  const authority = await presentedPair(call, pair, named, merchantOf(shop, call.links));
  const references = { checkout: referenceOf(checkout), payment: referenceOf(payment) };
  return pay(call, shop, session, { ...authority, references });
}
