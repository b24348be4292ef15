import { describeMoney } from '@/lib/base/money';
import { Refusal, unlessRefused } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import type { Core, UnitOfWork } from '@/lib/ledger/append';
import { abandonChange, finishChange } from './orders/lifecycle';
import { readOrder } from './orders/order';
import { askTwice } from './rails/rail';
import type { Commerce } from './seller';
import { type Settler, settlerFor } from './waiting';

export const REFUND_POLL_SECONDS = 5;

/** One change of one order. */
export interface Refunding {
  orderId: string;
  changeId: string;
}

/**
 * Brings what the order has had back up to `totalMinor`, so that a refund which was declined halfway counts toward the next.
 * No purchase gives back more than it took. False when nothing is owed.
 */
export async function reserveRefunds(
  unit: UnitOfWork,
  { orderId, changeId }: Refunding,
  totalMinor: number,
): Promise<boolean> {
  const { db } = unit;
  const checkouts = await db.checkout.findMany({
    where: { orderId, status: 'completed' },
    include: { quote: true },
    orderBy: { id: 'asc' },
  });
  let owed = checkouts.reduce((left, { refundedMinor }) => left - refundedMinor, totalMinor);
  if (owed <= 0) return false;

  for (const checkout of checkouts) {
    const paid = checkout.quote.totalMinor;
    const share = Math.min(owed, paid - checkout.refundedMinor);
    if (share === 0) continue;
    const { count } = await db.checkout.updateMany({
      where: { id: checkout.id, refundedMinor: { lte: paid - share } },
      data: { refundedMinor: { increment: share } },
    });
    if (count !== 1) continue;
    await db.refund.create({
      data: {
        id: `${changeId}-${checkout.id}`,
        sandboxId: checkout.sandboxId,
        checkoutId: checkout.id,
        changeId,
        amountMinor: share,
        status: 'pending',
        correlationId: unit.correlationId,
      },
    });
    owed -= share;
  }
  if (owed > 0) throw new Error(`Order ${orderId} would refund ${owed} more than it was paid`);
  return true;
}

async function dropPending(unit: UnitOfWork, commerce: Commerce, { orderId, changeId }: Refunding): Promise<void> {
  const where = { changeId, status: 'pending' };
  const dropped = await unit.db.refund.findMany({ where });
  if ((await unit.db.refund.deleteMany({ where })).count === 0) return;
  for (const { checkoutId, amountMinor } of dropped) {
    await unit.db.checkout.updateMany({
      where: { id: checkoutId },
      data: { refundedMinor: { decrement: amountMinor } },
    });
  }
  await abandonChange(unit, commerce, orderId);
}

/**
 * Sends a change's pending refunds through the rail, and fulfils the order with the last.
 * Safe to run twice at once, and true for the run that fulfilled it.
 */
export async function payRefunds(call: Call | Settler, commerce: Commerce, order: Refunding): Promise<boolean> {
  const { rail } = commerce;
  const { changeId, orderId } = order;
  const where = { changeId, status: 'pending' };
  let fulfilled = false;

  for (const refund of await call.read.refund.findMany({
    where,
    include: { checkout: { include: { quote: true, order: true } } },
    orderBy: { id: 'asc' },
  })) {
    const { id, sandboxId, correlationId, amountMinor, checkout } = refund;
    const { currency, merchantId } = checkout.quote;
    const intentId = checkout.intentId ?? '';
    const amount = describeMoney(amountMinor, currency);
    const facts = { consent_id: (checkout.order && readOrder(checkout.order))?.change?.consentId };

    const payment = {
      idempotencyKey: id,
      sandboxId,
      correlationId,
      amountMinor,
      currency,
      call: 'effects' in call ? call : undefined,
      paidMinor: checkout.quote.totalMinor,
      note: refund.processing ? 'processing' : undefined,
    };
    const answer =
      checkout.rail === rail.name
        ? await askTwice(() =>
            rail.refund(intentId, { ...payment, ageMs: call.clock().getTime() - checkout.leasedUntil.getTime() }),
          )
        : undefined;
    if (answer === undefined) {
      const hint = 'Send the same request with the same consent token, which can never refund twice.';
      throw new Refusal('payment_ambiguous', `The rail ${checkout.rail} did not say whether it refunded ${amount}.`, {
        hint,
        facts,
      });
    }
    if (answer === 'processing') {
      if (!refund.processing)
        await call.commit(({ db }) => db.refund.updateMany({ where: { id }, data: { processing: true } }));
      throw new Refusal('payment_processing', `The refund of ${amount} is under way, and can still fail.`, {
        hint: 'It has not been made yet. Wait, then send the same request with the same consent token to learn how it ended.',
        retryAfterSeconds: REFUND_POLL_SECONDS,
        facts,
      });
    }
    if (answer === 'declined' || answer instanceof Refusal) {
      await call.commit((unit) => dropPending(unit, commerce, order));
      if (answer instanceof Refusal) throw answer;
      const hint =
        'The booking is as it was, and any part that did go back counts toward its next refund. Tell your person.';
      throw new Refusal('payment_declined', `The rail declined to refund ${amount}.`, { hint, facts });
    }

    fulfilled = await call.commit(async (unit) => {
      const { count } = await unit.db.refund.updateMany({
        where: { id, status: 'pending' },
        data: { status: 'succeeded' },
      });
      if (count !== 1) return false;
      const isLast = (await unit.db.refund.count({ where })) === 0;
      if (isLast) await finishChange(unit, commerce, orderId);
      unit.record('payment.refunded', {
        ...facts,
        checkout_id: checkout.id,
        merchant_id: merchantId,
        rail: rail.name,
        payment_intent_id: intentId,
        refund_id: answer.id,
        refund_minor: amountMinor,
        currency,
      });
      return isLast;
    });
  }
  return fulfilled;
}

/** Asks the rail about each refund that it is processing, so that none depends on its buyer's return. */
export async function settleRefunds(core: Core, commerce: Commerce): Promise<void> {
  const where = { processing: true, status: 'pending' };
  for (const { checkout, ...refund } of await core.store.read.refund.findMany({ where, include: { checkout: true } })) {
    const refunding = { orderId: checkout.orderId ?? '', changeId: refund.changeId };
    await unlessRefused(() => payRefunds(settlerFor(core, refund), commerce, refunding));
  }
}
