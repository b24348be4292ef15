import { setTimeout as sleep } from 'node:timers/promises';
import { mandateOf, refuserOf } from '@/lib/authority/spending-power';
import { describeMoney } from '@/lib/base/money';
import type { Refusal } from '@/lib/base/refusal';
import type { CheckoutRow, MandateRow, QuoteRow, Reader } from '@/lib/db/client';
import { together } from '@/lib/db/together';
import { type Call, type CallUnit, identified } from '@/lib/kernel/call';
import { type CheckoutAnswer, storedAnswer, WAITING } from './answer';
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
import { checkQuote, checkSeller, checkTerms, type PurchaseRequest, revocationOf } from './checks';
import { type Placing, placeOrder } from './orders/lifecycle';
import { findQuote } from './quotes';
import { askTwice } from './rails/rail';
import type { Commerce, Seller } from './seller';
import { resume, suspend } from './waiting';
import { waitingRefusal } from './waiting-refusals';

/** Pauses of a retry that waits for the call in flight: about nine seconds in all. */
const WAITS_MS = [10, 20, 40, 80, 160, ...Array<number>(35).fill(250)];

export interface Purchase<Output> extends PurchaseRequest, Pick<Placing, 'buyerName' | 'details'> {
  seller: Seller;
  /** For the price of a change: begins that change and names its order, in the unit that takes the hold. */
  change?(unit: CallUnit): Promise<string>;
  /** When it comes through a checkout session. Each runs in the unit that takes the hold. */
  session?: {
    /** Another session's attempt at the same quote is not this one's to resume or repeat. */
    owns(unit: CallUnit, checkoutId: string): Promise<boolean>;
    /** Runs once the mandate's own terms hold, and may refuse. */
    check(unit: CallUnit, quote: QuoteRow): Promise<void>;
    take(unit: CallUnit, checkoutId: string): Promise<void>;
  };
  /** Turns the shared answer into the operation's output. */
  present(answer: CheckoutAnswer, read: Reader): Promise<Output>;
}

type Claim =
  { next: 'pay' | 'wait' | 'resume' | 'ended'; attempt: Attempt } | { next: 'replay'; answer: CheckoutAnswer };

/** A buyer that was told to retry is asking how that payment ended. Beginning another would get round a person's no. */
const endedWhileWaiting = ({ railNote, status }: CheckoutRow): boolean =>
  railNote !== null && (status === 'declined' || status === 'cancelled');

/** Looks for this mandate's attempt at the quote. Without one, runs the checks, takes the hold and places the order. */
async function claim(unit: CallUnit, { rail }: Commerce, asked: Purchase<unknown>, mandateId: string): Promise<Claim> {
  const { call } = unit;
  const { seller, session } = asked;
  const [found, mandate, attempts] = await together(
    findQuote(unit.db, unit.sandbox.id, asked.quoteId),
    unit.db.mandate.findUniqueOrThrow({ where: { id: mandateId } }),
    unit.db.checkout.findMany({ where: { quoteId: asked.quoteId } }),
  );
  const ours = found?.merchantId === seller.merchantId ? attempts.filter((one) => one.mandateId === mandateId) : [];
  const checkout = ours.find(({ id }) => id === found?.heldBy);
  if (found && checkout && (!session || (await session.owns(unit, checkout.id)))) {
    const answer = storedAnswer(checkout);
    if (answer && checkout.challengeId) call.tell({ about: 'consent', id: checkout.challengeId, status: 'used' });
    if (answer) return { next: 'replay', answer };
    const attempt = { checkout, quote: found };
    if (WAITING.some((status) => status === checkout.status)) return { next: 'resume', attempt };
    return { next: (await takeOver(unit, attempt, call.clock())) ? 'pay' : 'wait', attempt };
  }

  const ended = ours.find(endedWhileWaiting);
  if (found && ended) return { next: 'ended', attempt: { checkout: ended, quote: found } };

  const quote = checkQuote(
    found,
    asked,
    { sellerId: seller.merchantId, actor: identified(call).actor, mandate },
    unit.now,
  );
  checkTerms(mandate, quote, asked, unit.now);
  await session?.check(unit, quote);
  const attempt = await hold(unit, rail, mandate, quote, attempts.length + 1);
  const revoked = revocationOf(mandate, quote);
  if (revoked) throw revoked;
  await session?.take(unit, attempt.checkout.id);

  const checkoutId = attempt.checkout.id;
  const orderId = await (asked.change?.(unit) ??
    placeOrder(unit, seller, { quote, checkoutId, buyerName: asked.buyerName, details: asked.details }));
  await unit.db.checkout.updateMany({ where: { id: checkoutId }, data: { orderId } });
  return { next: 'pay', attempt: { quote, checkout: { ...attempt.checkout, orderId } } };
}

/** Asks the rail, and settles. Any number of calls may run this for one attempt, at once or after a crash, and it pays once. */
async function pay<Output>(
  call: Call<Output>,
  commerce: Commerce,
  asked: Purchase<Output>,
  attempt: Attempt,
  mandate: MandateRow,
): Promise<Output> {
  const { rail } = commerce;
  const { checkout, quote } = attempt;
  const payment = { ...paymentOf(attempt), call };
  const price = describeMoney(quote.totalMinor, quote.currency);
  const refuse = refuserOf(mandate, quote);
  const unanswered = async (): Promise<Refusal> => {
    await call.commit((unit) => markAmbiguous(unit, attempt));
    return refuse('payment_ambiguous', `The rail did not say whether it took ${price} for quote ${quote.id}.`);
  };
  const unpaid = (how: string): Refusal => refuse('payment_declined', `The payment of ${price} was ${how}.`);

  // An intent that another rail opened means nothing to this one.
  if (checkout.rail !== rail.name) throw await unanswered();
  const opened = checkout.intentId ?? (await askTwice(() => rail.createIntent(payment)));
  if (opened === undefined) throw await unanswered();
  if (typeof opened !== 'string') {
    const released = await call.commit((unit) => release(unit, commerce, attempt, 'declined', 'unconfirmed'));
    throw released ? opened || unpaid('declined') : await unanswered();
  }

  let revoked: Refusal | undefined;
  const cleared = await call.commit(async (unit) => {
    const [, current] = await together(
      storeIntent(unit, attempt, opened),
      unit.db.mandate.findUniqueOrThrow({ where: { id: mandate.id } }),
    );
    revoked = revocationOf(current, quote);
    if (revoked && (await release(unit, commerce, attempt, 'cancelled', 'unconfirmed'))) return revoked;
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
  if (typeof state === 'object') {
    const waiting = await call.commit(async (unit) => {
      await suspend(unit, commerce, attempt, state);
      return unit.db.checkout.findUniqueOrThrow({ where: { id: checkout.id } });
    });
    throw waiting.status === 'completed'
      ? await unanswered()
      : await waitingRefusal(call, { checkout: waiting, quote }, mandate);
  }
  if (state !== 'succeeded') {
    await call.commit((unit) => release(unit, commerce, attempt, state, 'rail'));
    throw revoked ?? unpaid(state);
  }
  return call.conclude(async (unit) => asked.present(await complete(unit, commerce, attempt, cleared), unit.db));
}

/**
 * Buys a quote, for every seller and protocol: runs the ordered checks from the mandate on, and pays at most once however
 * often it is repeated. `mandate` is one that has already been found genuine and this caller's.
 */
export async function purchase<Output>(
  call: Call<Output>,
  commerce: Commerce,
  asked: Purchase<Output>,
  mandate?: MandateRow,
): Promise<Output> {
  if (!mandate) return purchase(call, commerce, asked, await mandateOf(call, asked.mandateJws));
  checkSeller(asked.seller.merchantId, asked, mandate);
  for (let round = 0, hasResumed = false; ; round += 1) {
    const claimed = await call.commit((unit) => claim(unit, commerce, asked, mandate.id));
    if (claimed.next === 'replay') return asked.present({ ...claimed.answer, replayed: true }, call.read);
    if (claimed.next === 'pay') return pay(call, commerce, asked, claimed.attempt, mandate);
    if (claimed.next === 'resume' && !hasResumed) {
      await resume(call, commerce, claimed.attempt);
      hasResumed = true;
      continue;
    }
    if (claimed.next !== 'wait') throw await waitingRefusal(call, claimed.attempt, mandate);
    const pause = WAITS_MS[round];
    if (pause === undefined) {
      const refuse = refuserOf(mandate, claimed.attempt.quote);
      throw refuse('payment_ambiguous', `An earlier call is still paying for quote ${asked.quoteId}.`);
    }
    await sleep(pause);
  }
}
