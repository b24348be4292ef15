import { describeMoney } from '@/lib/base/money';
import { Refusal } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import type { Unit } from '@/lib/ledger/append';
import { askTwice } from './rails/rail';
import type { Till } from './till';

export interface RefundOrder {
  orderId: string;
  consentId: string;
}

/**
 * Brings what the order has had back up to `totalMinor`, so that a refund which was declined halfway counts toward the next.
 * No purchase gives back more than it took. False when nothing is owed.
 */
export async function reserveRefunds(
  unit: Unit,
  { orderId, consentId }: RefundOrder,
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
        id: `${consentId}-${checkout.id}`,
        sandboxId: checkout.sandboxId,
        checkoutId: checkout.id,
        consentId,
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

async function dropPending(unit: Unit, till: Till, { orderId, consentId }: RefundOrder): Promise<void> {
  const where = { consentId, status: 'pending' };
  const dropped = await unit.db.refund.findMany({ where });
  if ((await unit.db.refund.deleteMany({ where })).count === 0) return;
  for (const { checkoutId, amountMinor } of dropped) {
    await unit.db.checkout.updateMany({
      where: { id: checkoutId },
      data: { refundedMinor: { decrement: amountMinor } },
    });
  }
  await till.orders.release(unit, orderId);
}

/**
 * Sends a consent's pending refunds through the rail, and fulfils the order with the last.
 * Safe to run twice at once, and true for the run that fulfilled it.
 */
export async function payRefunds(
  call: Pick<Call, 'read' | 'commit' | 'clock'> & Partial<Pick<Call, 'operationName'>>,
  till: Till,
  order: RefundOrder,
): Promise<boolean> {
  const { rail } = till;
  const { consentId, orderId } = order;
  const where = { consentId, status: 'pending' };
  let fulfilled = false;

  for (const refund of await call.read.refund.findMany({
    where,
    include: { checkout: { include: { quote: true } } },
    orderBy: { id: 'asc' },
  })) {
    const { id, sandboxId, correlationId, amountMinor, checkout } = refund;
    const { currency, merchantId } = checkout.quote;
    const intentId = checkout.intentId ?? '';
    const amount = describeMoney(amountMinor, currency);
    const facts = { consent_id: consentId };

    const payment = {
      idempotencyKey: id,
      sandboxId,
      correlationId,
      amountMinor,
      currency,
      operation: call.operationName,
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
    if (answer === 'declined' || answer instanceof Refusal) {
      await call.commit((unit) => dropPending(unit, till, order));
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
      if (isLast) await till.orders.fulfil(unit, orderId);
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
