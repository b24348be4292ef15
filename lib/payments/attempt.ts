import { withdrawConsent } from '@/lib/authority/consent/decide';
import { refuserOf } from '@/lib/authority/spending-power';
import { addSeconds, epochSeconds } from '@/lib/base/clock';
import { publicPart } from '@/lib/base/ids';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import { signJws } from '@/lib/crypto/signing-key';
import type { CheckoutRow, MandateRow, QuoteRow } from '@/lib/db/client';
import { together } from '@/lib/db/together';
import { type CallUnit, factsOfCaller, identified } from '@/lib/kernel/call';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { FactsOf } from '@/lib/ledger/types';
import { type CheckoutAnswer, storedAnswer, UNSETTLED } from './answer';
import { shortfall } from './checks';
import { abandonChange, finishChange } from './orders/lifecycle';
import type { Payment, Rail } from './rails/rail';
import type { Commerce } from './seller';

/** How long a retry waits for the call that is paying before it takes over. Taking over early is safe. */
const LEASE_SECONDS = 5;

/** An attempt to pay, and each change of state that it can go through. Every change is a conditional update. */
export interface Attempt {
  checkout: CheckoutRow;
  quote: QuoteRow;
}

interface Buyer {
  base: string;
  facts: ReturnType<typeof factsOfCaller>;
}

export const buyerOf = (checkout: CheckoutRow): Buyer => JSON.parse(checkout.buyer) as Buyer;

export function paymentFacts({ checkout, quote }: Attempt): FactsOf<'payment.ambiguous'> {
  return {
    checkout_id: checkout.id,
    quote_id: publicPart(quote.id),
    mandate_id: checkout.mandateId,
    merchant_id: quote.merchantId,
    rail: checkout.rail,
    total_minor: quote.totalMinor,
    currency: quote.currency,
  };
}

export function paymentOf({ checkout, quote }: Attempt): Payment {
  const { totalMinor, currency, correlationId } = quote;
  return {
    idempotencyKey: checkout.id,
    sandboxId: checkout.sandboxId,
    correlationId,
    amountMinor: totalMinor,
    currency,
    note: checkout.railNote ?? undefined,
    isAuthenticated: checkout.challengeId !== null && checkout.status !== 'requires_action',
  };
}

/** Holds the quote, one use and the price, or refuses because one of them is gone. */
export async function hold(
  unit: CallUnit,
  rail: Rail,
  mandate: MandateRow,
  quote: QuoteRow,
  attempt: number,
): Promise<Attempt> {
  const { call, db } = unit;
  const id = call.newId('chk');

  const [budget, claim] = await together(
    db.mandate.updateMany({
      where: { id: mandate.id, availableUses: { gte: 1 }, availableMinor: { gte: quote.totalMinor } },
      data: { availableUses: { decrement: 1 }, availableMinor: { decrement: quote.totalMinor } },
    }),
    db.quote.updateMany({ where: { id: quote.id, heldBy: null }, data: { heldBy: id } }),
  );
  if (budget.count !== 1) throw await shortfall(unit, mandate, quote);
  if (claim.count !== 1) throw refuserOf(mandate, quote)('quote_unavailable', `Quote ${quote.id} is sold.`);

  const buyer: Buyer = { base: call.links.base, facts: factsOfCaller(call.caller) };
  const checkout = await db.checkout.create({
    data: {
      id,
      sandboxId: unit.sandbox.id,
      quoteId: quote.id,
      mandateId: mandate.id,
      actor: identified(call).actor,
      buyer: JSON.stringify(buyer),
      status: 'pending',
      rail: rail.name,
      confirming: false,
      leasedUntil: addSeconds(call.clock(), LEASE_SECONDS),
      attempt,
      use: mandate.maxUses - mandate.availableUses + 1,
      createdAt: unit.now,
    },
  });
  return { checkout, quote };
}

/** Takes over an attempt whose payer gave up or died. False while another call is still paying. */
export async function takeOver(unit: UnitOfWork, attempt: Attempt, realNow: Date): Promise<boolean> {
  const { checkout } = attempt;
  // A retry may come before housekeeping has noticed the crash, and the ledger should tell the same story either way.
  if (checkout.leasedUntil <= realNow) await markAmbiguous(unit, attempt);
  const { count } = await unit.db.checkout.updateMany({
    where: { id: checkout.id, status: 'ambiguous' },
    data: { status: 'pending', leasedUntil: addSeconds(realNow, LEASE_SECONDS) },
  });
  return count === 1;
}

/** Stores the rail's intent unless there is one already. The first id stored is the only one that is ever confirmed. */
export async function storeIntent(unit: UnitOfWork, attempt: Attempt, intentId: string): Promise<void> {
  const { checkout } = attempt;
  const { count } = await unit.db.checkout.updateMany({
    where: { id: checkout.id, intentId: null, status: { in: UNSETTLED } },
    data: { intentId },
  });
  if (count === 1) {
    unit.record('payment_intent.created', {
      ...paymentFacts(attempt),
      payment_intent_id: intentId,
      ...buyerOf(checkout).facts,
    });
  }
}

/** Returns the intent to confirm, or nothing when the attempt has been released. */
export async function beginConfirming(unit: UnitOfWork, { checkout }: Attempt): Promise<string | undefined> {
  const [row] = await unit.db.checkout.updateManyAndReturn({
    where: { id: checkout.id, status: { in: [...UNSETTLED, 'completed'] } },
    data: { confirming: true },
  });
  return row?.intentId ?? undefined;
}

export async function markAmbiguous(unit: UnitOfWork, attempt: Attempt): Promise<void> {
  const { count } = await unit.db.checkout.updateMany({
    where: { id: attempt.checkout.id, status: 'pending' },
    data: { status: 'ambiguous' },
  });
  if (count === 1) unit.record('payment.ambiguous', paymentFacts(attempt));
}

/** Frees the hold. Without the rail's word that nothing was paid, it does so only if confirming has not begun, and thereby bars it. */
export async function release(
  unit: UnitOfWork,
  commerce: Commerce,
  attempt: Attempt,
  status: 'declined' | 'cancelled',
  proof: 'rail' | 'unconfirmed',
): Promise<boolean> {
  const { checkout, quote } = attempt;
  const { count } = await unit.db.checkout.updateMany({
    where: { id: checkout.id, status: { in: UNSETTLED }, ...(proof === 'unconfirmed' && { confirming: false }) },
    data: { status },
  });
  if (count !== 1) return false;
  await unit.db.mandate.updateMany({
    where: { id: checkout.mandateId },
    data: { availableUses: { increment: 1 }, availableMinor: { increment: quote.totalMinor } },
  });
  await unit.db.quote.updateMany({ where: { id: quote.id, heldBy: checkout.id }, data: { heldBy: null } });
  if (checkout.challengeId) await withdrawConsent(unit, checkout.challengeId);
  unit.record('payment.released', { ...paymentFacts(attempt), status });
  if (checkout.orderId) await abandonChange(unit, commerce, checkout.orderId);
  return true;
}

/** Spends the mandate, fulfils the order and signs the receipt, once. When another call got there first, returns that call's answer. */
export async function complete(
  unit: UnitOfWork,
  commerce: Commerce,
  attempt: Attempt,
  intentId: string,
): Promise<CheckoutAnswer> {
  const { checkout, quote } = attempt;
  const where = { id: checkout.id };
  const { count } = await unit.db.checkout.updateMany({
    where: { ...where, status: { in: UNSETTLED } },
    data: { status: 'completed' },
  });
  if (count !== 1) {
    const earlier = storedAnswer(await unit.db.checkout.findUniqueOrThrow({ where }));
    if (!earlier) throw new Error(`The rail reports checkout ${checkout.id} as paid after it was released`);
    return { ...earlier, replayed: true };
  }

  const buyer = buyerOf(checkout);
  const { rail } = commerce;
  const { outcome, charged } = rail.settlement;
  const sale = {
    ...paymentFacts(attempt),
    payment_intent_id: intentId,
    quote_hash: quote.hash,
    item: quote.item,
    settlement: outcome,
    charged,
  };
  const evidence = unit.record('checkout.completed', { ...sale, ...buyer.facts });
  const receipt = {
    ...sale,
    iss: buyer.base,
    jti: checkout.id,
    iat: epochSeconds(unit.now),
    sandbox: unit.sandbox.id,
    amount_minor: quote.totalMinor,
    correlation_id: quote.correlationId,
    evidence,
  };

  const answer: CheckoutAnswer = {
    checkout: { id: checkout.id, status: 'completed', total_minor: quote.totalMinor, currency: quote.currency },
    payment_intent: { id: intentId, status: 'succeeded' },
    settlement: { rail: rail.name, outcome, charged },
    receipt_jws: signJws(unit.core.keys.signing, JWS_TYPE.receipt, receipt),
    evidence,
    replayed: false,
    correlation_id: quote.correlationId,
  };
  await together(
    unit.db.checkout.updateMany({ where, data: { answer: JSON.stringify(answer) } }),
    unit.db.mandate.updateMany({
      where: { id: checkout.mandateId },
      data: { uses: { increment: 1 }, spentMinor: { increment: quote.totalMinor } },
    }),
    checkout.orderId && finishChange(unit, commerce, checkout.orderId),
  );
  return answer;
}
