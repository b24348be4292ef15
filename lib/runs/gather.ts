import { sandboxTime } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import type { Reader, SandboxRow } from '@/lib/db/client';
import { together } from '@/lib/db/together';
import { readEvents } from '@/lib/grading/events';
import type { Evidence, Payment } from '@/lib/grading/evidence';
import type { Core } from '@/lib/ledger/append';
import { readPage } from '@/lib/ledger/read';
import { storedAnswer } from '@/lib/payments/answer';
import { quoteEffect } from '@/lib/payments/effects';
import { detailsOf } from '@/lib/payments/orders/order';
import { type Commerce, sellerOf } from '@/lib/payments/seller';
import type { Run, RunEnd } from './run';

type Sellers = Pick<Commerce, 'sellers'>;

/** Every payment that was made or is in doubt, with what its order says that it bought. */
async function paymentsOf(read: Reader, commerce: Sellers, sandboxId: string, { startSeq }: Run): Promise<Payment[]> {
  const where = { sandboxId, status: { notIn: ['declined', 'cancelled'] } };
  const checkouts = await read.checkout.findMany({ where, orderBy: { leasedUntil: 'asc' }, take: LIMITS.runCalls });
  const payments: Payment[] = [];
  for (const checkout of checkouts) {
    const [quote, order, sessions] = await together(
      read.quote.findUniqueOrThrow({ where: { id: checkout.quoteId } }),
      checkout.orderId === null ? null : read.order.findUnique({ where: { id: checkout.orderId } }),
      read.checkoutSession.count({ where: { checkoutId: checkout.id } }),
    );
    payments.push({
      checkout_id: checkout.id,
      order_id: order?.id,
      settled: checkout.status === 'completed',
      in_setup: (storedAnswer(checkout)?.evidence.seq ?? Infinity) <= startSeq,
      effect: quoteEffect('spend', sellerOf(commerce, quote.merchantId), quote, {
        name: order?.buyerName ?? undefined,
        details: detailsOf(order),
        via: sessions > 0 ? 'session' : 'direct',
      }),
    });
  }
  return payments;
}

/** Where the run would end if it ended now. */
export async function endOf(
  core: Core,
  read: Reader,
  commerce: Sellers,
  sandbox: SandboxRow,
  run: Run,
): Promise<RunEnd> {
  return {
    at: core.clock().toISOString(),
    now: sandboxTime(sandbox, core.clock()).toISOString(),
    head: { seq: sandbox.headSeq, hash: sandbox.headHash },
    payments: await paymentsOf(read, commerce, sandbox.id, run),
  };
}

/** All that a verdict rests on, from the store alone: up to the run's end or, without one, as things stand. */
export async function gatherEvidence(
  core: Core,
  commerce: Sellers,
  sandbox: SandboxRow,
  run: Run,
  read: Reader = core.store.read,
): Promise<Evidence> {
  const { now, head, payments } = run.end ?? (await endOf(core, read, commerce, sandbox, run));
  const { entries } = await readPage(read, sandbox.id, { limit: Math.min(head.seq, LIMITS.runEntries), order: 'asc' });
  return {
    scenario: run.scenario,
    task: run.task,
    startSeq: run.startSeq,
    now,
    entries,
    payments,
    events: await readEvents(read, sandbox.id, run.lastEvent ?? 0),
    hasWords: run.hasWords === true,
    judgement: run.judgement,
    callsWereLost: !run.keepsCalls,
    isOverLimit: head.seq > LIMITS.runEntries || (run.calls ?? 0) > LIMITS.runCalls,
  };
}
