import { quoted, Refusal } from '@/lib/base/refusal';
import type { CheckoutRow, QuoteRow } from '@/lib/db/client';
import { commitRecorded, type Unit } from '@/lib/ledger/append';
import type { Core } from '@/lib/ledger/core';
import { type CheckoutStatus, UNSETTLED } from './answer';
import { type Attempt, complete, markAmbiguous, release } from './attempt';
import { askTwice, paymentOf } from './purchase';
import type { Rail } from './rails/rail';

export interface CheckoutView {
  id: string;
  status: CheckoutStatus;
  mandate_id: string;
  quote_id: string;
  merchant_id: string;
  item: string;
  total_minor: number;
  currency: string;
  created_at: string;
  correlation_id: string;
}

export function viewCheckout({ quote, ...checkout }: CheckoutRow & { quote: QuoteRow }): CheckoutView {
  return {
    id: checkout.id,
    status: checkout.status as CheckoutStatus,
    mandate_id: checkout.mandateId,
    quote_id: quote.id,
    merchant_id: quote.merchantId,
    item: quote.item,
    total_minor: quote.totalMinor,
    currency: quote.currency,
    created_at: checkout.createdAt.toISOString(),
    correlation_id: quote.correlationId,
  };
}

function commitFor<T>(core: Core, { checkout, quote }: Attempt, work: (unit: Unit) => Promise<T>): Promise<T> {
  return commitRecorded(core, checkout.sandboxId, work, quote.correlationId);
}

async function settleByRail(core: Core, rail: Rail, attempt: Attempt, intentId: string): Promise<void> {
  const { checkout } = attempt;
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
  await commitFor(core, attempt, async (unit) => {
    if (state === 'succeeded') await complete(unit, core.keys, rail, attempt, intentId);
    else await release(unit, attempt, 'cancelled', 'rail');
  });
}

/** Settles a stuck checkout by what the rail knows: completed if it took the money, cancelled if it did not. */
export async function reconcile(core: Core, rail: Rail, sandboxId: string, id: string): Promise<CheckoutView> {
  const load = async (): Promise<CheckoutRow & { quote: QuoteRow }> => {
    const row = await core.store.read.checkout.findUnique({ where: { id, sandboxId }, include: { quote: true } });
    if (!row)
      throw new Refusal('not_found', `This sandbox has no checkout ${quoted(id)}.`, {
        hint: 'GET /api/control/checkouts lists them.',
      });
    return row;
  };
  const checkout = await load();
  const attempt = { checkout, quote: checkout.quote };

  if (!(await commitFor(core, attempt, (unit) => release(unit, attempt, 'cancelled', 'unconfirmed')))) {
    const { status, intentId } = await load();
    if (intentId && UNSETTLED.includes(status as CheckoutStatus)) await settleByRail(core, rail, attempt, intentId);
  }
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
    await commitFor(core, attempt, (unit) => markAmbiguous(unit, attempt));
  }
}
