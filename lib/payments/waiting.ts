import { storeConsent } from '@/lib/authority/consent/request';
import { statusOf } from '@/lib/authority/consent/view';
import { addSeconds, CLOCK_COLUMNS, sandboxTime } from '@/lib/base/clock';
import { formatMoney } from '@/lib/base/money';
import type { ConsentRow, QuoteRow, Reader, RefundRow } from '@/lib/db/client';
import { type Core, commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import { WAITING } from './answer';
import { type Attempt, buyerOf, complete, paymentFacts, paymentOf, release } from './attempt';
import { askTwice, type Waiting } from './rails/rail';
import { type Commerce, sellerOf } from './seller';

/** No operation has either name, so no agent can spend the request or ask for one like it. */
const BANK = 'bank';
export const CHALLENGE_ACTION = 'authenticate_payment';

/** Puts the bank's question to the person, as 3-D Secure does. It gives the agent no token. */
function askThePerson(unit: UnitOfWork, commerce: Commerce, { checkout, quote }: Attempt): Promise<ConsentRow> {
  const { name: seller } = sellerOf(commerce, quote.merchantId);
  const price = formatMoney(quote.totalMinor, quote.currency);
  return storeConsent(unit, checkout.actor, buyerOf(checkout).facts, {
    agentId: BANK,
    action: CHALLENGE_ACTION,
    parameters: {
      checkout_id: checkout.id,
      quote_id: quote.id,
      merchant_id: quote.merchantId,
      total_minor: quote.totalMinor,
      currency: quote.currency,
    },
    humanReadable: `Your bank asks you to confirm a payment of ${price} to ${seller}. ${quote.item}.`,
    details: [
      { label: 'Seller', value: seller },
      { label: 'For', value: quote.item },
      { label: 'To pay', value: price },
    ],
  });
}

/** How long housekeeping leaves a rail that has no date for a payment, in real time. */
const POLL_SECONDS = 5;

/** Whoever moves a waiting payment on: a call, the owner or housekeeping. */
export interface Settler extends Pick<Core, 'clock'> {
  read: Reader;
  commit<T>(work: (unit: UnitOfWork) => Promise<T>): Promise<T>;
}

/** Notes what the rail is waiting for, and asks the person when that is them. Does nothing if the attempt has moved on. */
export async function suspend(
  unit: UnitOfWork,
  commerce: Commerce,
  attempt: Attempt,
  { status, seconds, note }: Waiting,
): Promise<void> {
  const { id, railNote, challengeId } = attempt.checkout;
  const dueAt = seconds === undefined ? null : addSeconds(unit.now, seconds);
  const { count } = await unit.db.checkout.updateMany({
    where: { id, railNote, challengeId, status: { in: ['pending', 'ambiguous', 'processing'] } },
    data: { status, dueAt, railNote: note, leasedUntil: unit.core.clock() },
  });
  if (count !== 1) return;
  if (status === 'processing') {
    if (note !== railNote) unit.record('payment.processing', paymentFacts(attempt));
    return;
  }
  const consent = await askThePerson(unit, commerce, attempt);
  await unit.db.checkout.updateMany({ where: { id }, data: { challengeId: consent.id } });
  unit.record('payment.action_required', { ...paymentFacts(attempt), consent_id: consent.id });
}

/** Turns a yes into a payment that is processing. Says to cancel after a no, a silence or the mandate's revocation. */
async function hearPerson({ db, now }: UnitOfWork, id: string): Promise<'go on' | 'wait' | 'cancel'> {
  const { status, challengeId, mandate } = await db.checkout.findUniqueOrThrow({
    where: { id },
    include: { mandate: true },
  });
  if (status !== 'requires_action') return 'go on';
  const consent = await db.consent.findUniqueOrThrow({ where: { id: challengeId ?? '' } });
  if (mandate.revokedAt) return 'cancel';
  if (consent.status !== 'approved') return statusOf(consent, now) === 'pending' ? 'wait' : 'cancel';
  await db.consent.updateMany({ where: { id: consent.id }, data: { status: 'used' } });
  await db.checkout.updateMany({ where: { id }, data: { status: 'processing' } });
  return 'go on';
}

/**
 * Moves a waiting payment on as far as its person's answer, the clock and the rail allow. Any number may run at once, or
 * after a crash. A rail that stays silent leaves it waiting, to be asked again.
 */
export async function resume(
  settler: Settler,
  commerce: Commerce,
  { checkout: { id, status }, quote }: Attempt,
): Promise<void> {
  const { rail } = commerce;
  const next = status === 'requires_action' ? await settler.commit((unit) => hearPerson(unit, id)) : 'go on';
  if (next === 'wait') return;
  const { sandbox, ...checkout } = await settler.read.checkout.findUniqueOrThrow({
    where: { id },
    include: { sandbox: { select: CLOCK_COLUMNS } },
  });
  const { intentId, dueAt } = checkout;
  const isEarly = dueAt !== null && dueAt > sandboxTime(sandbox, settler.clock());
  const expected = next === 'cancel' ? 'requires_action' : 'processing';
  if (checkout.status !== expected || isEarly || intentId === null || checkout.rail !== rail.name) return;

  const attempt = { checkout, quote };
  const payment = paymentOf(attempt);
  const answer = await askTwice(() =>
    next === 'cancel' ? rail.cancelIntent(intentId, payment) : rail.confirmIntent(intentId, payment),
  );
  if (answer === undefined) return;
  await settler.commit(async (unit) => {
    if (typeof answer === 'object') await suspend(unit, commerce, attempt, answer);
    else if (answer === 'succeeded') await complete(unit, commerce, attempt, intentId);
    else await release(unit, commerce, attempt, answer, 'rail');
  });
}

/** The settler for work that no call is doing. */
export const settlerFor = (core: Core, { sandboxId, correlationId }: QuoteRow | RefundRow): Settler => ({
  clock: core.clock,
  read: core.store.read,
  commit: (work) => commitRecorded(core, sandboxId, work, correlationId),
});

/** Moves on each waiting payment that can be: those of one sandbox, or of them all. Nothing depends on its buyer's return. */
export async function settleWaiting(core: Core, commerce: Commerce, sandboxId?: string): Promise<void> {
  const { read } = core.store;
  const where = { sandboxId, status: { in: WAITING } };
  // Every call in a run asks, and a count costs a tenth of the join.
  if ((await read.checkout.count({ where })) === 0) return;
  const waiting = await read.checkout.findMany({
    where,
    include: { quote: true, mandate: { select: { revokedAt: true } }, sandbox: { select: CLOCK_COLUMNS } },
  });
  for (const { quote, mandate, sandbox, ...checkout } of waiting) {
    const { status, challengeId, dueAt, leasedUntil } = checkout;
    const now = sandboxTime(sandbox, core.clock());
    if (status === 'requires_action') {
      const consent = await read.consent.findUnique({ where: { id: challengeId ?? '' } });
      if (consent && statusOf(consent, now) === 'pending' && !mandate.revokedAt) continue;
    } else if (dueAt ? dueAt > now : sandboxId === undefined && addSeconds(leasedUntil, POLL_SECONDS) > core.clock())
      continue;
    await resume(settlerFor(core, quote), commerce, { checkout, quote });
  }
}

/** The payment of this sandbox that will settle first by its clock, if one is processing. */
export const nextDue = (read: Reader, sandboxId: string) =>
  read.checkout.findFirst({
    where: { sandboxId, status: 'processing', dueAt: { not: null } },
    orderBy: { dueAt: 'asc' },
  });
