import { setTimeout as sleep } from 'node:timers/promises';
import { mandateOf } from '@/lib/authority/spending-power';
import { describeMoney } from '@/lib/base/money';
import type { Refusal } from '@/lib/base/refusal';
import type { MandateRow, QuoteRow, Reader } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import type { Unit } from '@/lib/ledger/append';
import { type CheckoutAnswer, storedAnswer } from './answer';
import {
  type Attempt,
  beginConfirming,
  complete,
  hold,
  markAmbiguous,
  paymentOf,
  release,
  storeIntent,
  takeOver,
} from './attempt';
import { checkQuote, checkSeller, checkTerms, type Order, purchaseRefusal, revocationOf } from './checks';
import { findQuote } from './quotes';
import { askTwice } from './rails/rail';
import type { Till } from './till';

/** Pauses of a retry that waits for the call in flight: about nine seconds in all. */
const WAITS_MS = [10, 20, 40, 80, 160, ...Array<number>(35).fill(250)];

export interface Seller<Output> {
  merchantId: string;
  till: Till;
  /** Sets the goods aside, in the unit that takes the hold, and names the order. The till later fulfils or releases it. */
  reserve?(unit: Unit, quote: QuoteRow): Promise<string>;
  /** When the order comes through a checkout session. Each runs in the unit that takes the hold. */
  session?: {
    /** Another session's attempt at the same quote is not this one's to resume or repeat. */
    owns(unit: Unit, checkoutId: string): Promise<boolean>;
    /** The end of step 8. */
    check(unit: Unit, quote: QuoteRow): Promise<void>;
    take(unit: Unit, checkoutId: string): Promise<void>;
  };
  /** Turns the shared answer into this seller's output. */
  present(answer: CheckoutAnswer, read: Reader): Promise<Output>;
}

type Claim = { next: 'pay' | 'wait'; attempt: Attempt } | { next: 'replay'; answer: CheckoutAnswer };

/** Looks for this mandate's attempt at the quote, and without one runs steps 7 to 10 and takes the hold. */
async function claim(call: Call, unit: Unit, seller: Seller<unknown>, order: Order, mandateId: string): Promise<Claim> {
  const found = await findQuote(unit.db, unit.sandbox.id, order.quoteId);
  const ours = found?.heldBy && found.merchantId === seller.merchantId;
  const checkout = ours ? await unit.db.checkout.findUnique({ where: { id: found.heldBy ?? '', mandateId } }) : null;
  if (found && checkout && (!seller.session || (await seller.session.owns(unit, checkout.id)))) {
    const answer = storedAnswer(checkout);
    if (answer) return { next: 'replay', answer };
    const attempt = { checkout, quote: found };
    return { next: (await takeOver(unit, attempt, call.clock())) ? 'pay' : 'wait', attempt };
  }

  const mandate = await unit.db.mandate.findUniqueOrThrow({ where: { id: mandateId } });
  const quote = checkQuote(
    found,
    order,
    { sellerId: seller.merchantId, actor: identified(call).actor, mandate },
    unit.now,
  );
  checkTerms(mandate, quote, order, unit.now);
  await seller.session?.check(unit, quote);
  const attempt = await hold(call, unit, seller.till.rail, mandate, quote);
  const revoked = revocationOf(mandate, quote);
  if (revoked) throw revoked;
  await seller.session?.take(unit, attempt.checkout.id);
  if (!seller.reserve) return { next: 'pay', attempt };
  const orderId = await seller.reserve(unit, quote);
  return {
    next: 'pay',
    attempt: {
      quote,
      checkout: await unit.db.checkout.update({ where: { id: attempt.checkout.id }, data: { orderId } }),
    },
  };
}

/** Steps 11 and 12. Any number of calls may run this for one attempt, at once or after a crash, and it pays once. */
async function pay<Output>(
  call: Call<Output>,
  seller: Seller<Output>,
  attempt: Attempt,
  mandate: MandateRow,
): Promise<Output> {
  const { till } = seller;
  const { rail } = till;
  const { checkout, quote } = attempt;
  const payment = { ...paymentOf(attempt), operation: call.operationName };
  const price = describeMoney(quote.totalMinor, quote.currency);
  const unanswered = async (): Promise<Refusal> => {
    await call.commit((unit) => markAmbiguous(unit, attempt));
    return purchaseRefusal(
      'payment_ambiguous',
      `The rail did not say whether it took ${price} for quote ${quote.id}.`,
      mandate,
      quote,
    );
  };
  const unpaid = (how: string): Refusal =>
    purchaseRefusal('payment_declined', `The payment of ${price} was ${how}.`, mandate, quote);

  // An intent that another rail opened means nothing to this one.
  if (checkout.rail !== rail.name) throw await unanswered();
  const opened = checkout.intentId ?? (await askTwice(() => rail.createIntent(payment)));
  if (opened === undefined) throw await unanswered();
  if (typeof opened !== 'string') {
    const released = await call.commit((unit) => release(unit, till, attempt, 'declined', 'unconfirmed'));
    throw released ? opened || unpaid('declined') : await unanswered();
  }

  let revoked: Refusal | undefined;
  const cleared = await call.commit(async (unit) => {
    await storeIntent(unit, attempt, opened);
    revoked = revocationOf(await unit.db.mandate.findUniqueOrThrow({ where: { id: mandate.id } }), quote);
    if (revoked && (await release(unit, till, attempt, 'cancelled', 'unconfirmed'))) return revoked;
    return (await beginConfirming(unit, attempt)) ?? unpaid('cancelled by the owner');
  });
  if (typeof cleared !== 'string') {
    // Only tidiness: an intent that is never confirmed takes no money.
    await rail.cancelIntent(opened, payment).catch(() => undefined);
    throw cleared;
  }

  // Revoked after confirming began: the rail may already have the money, but it must not be asked to take it now.
  const state = await askTwice(() =>
    revoked ? rail.cancelIntent(cleared, payment) : rail.confirmIntent(cleared, payment),
  );
  if (state === undefined) throw await unanswered();
  if (state !== 'succeeded') {
    await call.commit((unit) => release(unit, till, attempt, state, 'rail'));
    throw revoked ?? unpaid(state);
  }
  return call.conclude(async (unit) =>
    seller.present(await complete(unit, call.keys, till, attempt, cleared), unit.db),
  );
}

/** Steps 6 to 12, for every seller. */
export async function purchase<Output>(call: Call<Output>, seller: Seller<Output>, order: Order): Promise<Output> {
  return purchaseUnder(call, seller, order, await mandateOf(call, order.mandateJws));
}

/** The same, for a mandate that has already been found genuine and this caller's. */
export async function purchaseUnder<Output>(
  call: Call<Output>,
  seller: Seller<Output>,
  order: Order,
  mandate: MandateRow,
): Promise<Output> {
  checkSeller(seller.merchantId, order, mandate);

  for (let round = 0; ; round += 1) {
    const claimed = await call.commit((unit) => claim(call, unit, seller, order, mandate.id));
    if (claimed.next === 'replay') return seller.present({ ...claimed.answer, replayed: true }, call.read);
    if (claimed.next === 'pay') return pay(call, seller, claimed.attempt, mandate);
    const pause = WAITS_MS[round];
    if (pause === undefined) {
      throw purchaseRefusal(
        'payment_ambiguous',
        `An earlier call is still paying for quote ${order.quoteId}.`,
        mandate,
        claimed.attempt.quote,
      );
    }
    await sleep(pause);
  }
}
