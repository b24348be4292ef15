import { z } from 'zod';
import { noSuch, Refusal } from '@/lib/base/refusal';
import type { CheckoutRow, QuoteRow, RefundRow } from '@/lib/db/client';
import type { Core } from '@/lib/ledger/append';
import { CHECKOUT_STATUSES, type CheckoutStatus, UNSETTLED, WAITING } from './answer';
import { type Attempt, complete, markAmbiguous, paymentOf, release } from './attempt';
import { askTwice } from './rails/rail';
import { payRefunds } from './refunds';
import type { Commerce } from './seller';
import { resume, type Settler, settlerFor } from './waiting';

export const LISTED = { quote: true, refunds: { where: { status: 'pending' } } } as const;

type ListedCheckout = CheckoutRow & {
  quote: QuoteRow;
  refunds: RefundRow[];
};

export const checkoutView = z.object({
  id: z.string(),
  status: z.enum(CHECKOUT_STATUSES),
  mandate_id: z.string(),
  quote_id: z.string(),
  merchant_id: z.string(),
  item: z.string(),
  total_minor: z.int(),
  refunded_minor: z.int(),
  refund_pending: z
    .boolean()
    .describe('True while the rail has not answered about a refund. Reconciling asks it again.'),
  currency: z.string(),
  created_at: z.iso.datetime(),
  correlation_id: z.string(),
});
export type CheckoutView = z.output<typeof checkoutView>;

export function viewCheckout({ quote, refunds, ...checkout }: ListedCheckout): CheckoutView {
  return {
    id: checkout.id,
    status: checkout.status as CheckoutStatus,
    mandate_id: checkout.mandateId,
    quote_id: quote.id,
    merchant_id: quote.merchantId,
    item: quote.item,
    total_minor: quote.totalMinor,
    refunded_minor: refunds.reduce((paid, pending) => paid - pending.amountMinor, checkout.refundedMinor),
    refund_pending: refunds.length > 0,
    currency: quote.currency,
    created_at: checkout.createdAt.toISOString(),
    correlation_id: quote.correlationId,
  };
}

async function settleByRail(settler: Settler, commerce: Commerce, attempt: Attempt, intentId: string): Promise<void> {
  const { checkout } = attempt;
  const { rail } = commerce;
  if (checkout.rail !== rail.name) {
    throw new Refusal(
      'state_conflict',
      `Checkout ${checkout.id} was made on the rail ${checkout.rail}, and only that rail knows how it ended.`,
      {
        hint: `Start the server with FAREGROUND_RAIL=${checkout.rail} and try again.`,
      },
    );
  }
  const state = await askTwice(() => rail.cancelIntent(intentId, paymentOf(attempt)));
  if (state === undefined) {
    throw new Refusal('payment_ambiguous', `The rail still does not answer for checkout ${checkout.id}.`, {
      hint: 'Try again when it is back.',
    });
  }
  await settler.commit(async (unit) => {
    if (state === 'succeeded') await complete(unit, commerce, attempt, intentId);
    else await release(unit, commerce, attempt, 'cancelled', 'rail');
  });
}

/** Settles a stuck checkout by what the rail knows: completed if it took the money, cancelled if it did not. */
export async function reconcile(core: Core, commerce: Commerce, sandboxId: string, id: string): Promise<CheckoutView> {
  const load = async (): Promise<ListedCheckout> => {
    const row = await core.store.read.checkout.findUnique({ where: { id, sandboxId }, include: LISTED });
    if (!row) throw noSuch('checkout', id);
    return row;
  };
  const checkout = await load();
  const attempt = { checkout, quote: checkout.quote };

  const settler = settlerFor(core, checkout.quote);
  if (WAITING.includes(checkout.status as CheckoutStatus)) await resume(settler, commerce, attempt);
  if (!(await settler.commit((unit) => release(unit, commerce, attempt, 'cancelled', 'unconfirmed')))) {
    const { status, intentId } = await load();
    if (intentId && UNSETTLED.includes(status as CheckoutStatus))
      await settleByRail(settler, commerce, attempt, intentId);
  }
  const [refund] = checkout.refunds;
  if (refund && checkout.orderId)
    await payRefunds(settlerFor(core, refund), commerce, { orderId: checkout.orderId, changeId: refund.changeId });
  return viewCheckout(await load());
}

/** A pending checkout whose lease ran out lost its payer, most likely to a crash. The ledger should say so. */
export async function flagAbandonedCheckouts(core: Core): Promise<void> {
  const abandoned = await core.store.read.checkout.findMany({
    where: { status: 'pending', leasedUntil: { lt: core.clock() } },
    include: { quote: true },
  });
  for (const checkout of abandoned) {
    const attempt = { checkout, quote: checkout.quote };
    await settlerFor(core, checkout.quote).commit((unit) => markAmbiguous(unit, attempt));
  }
}
