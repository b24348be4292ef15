import { z } from 'zod';
import { quoted, Refusal } from '@/lib/base/refusal';
import { type Call, identified } from '@/lib/kernel/call';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import { readPage } from '@/lib/ledger/read';
import { lookingAt } from '@/lib/payments/orders/effects';
import { describeItems } from '@/lib/payments/orders/lifecycle';
import { findOrder, type Order, type OrderEvent } from '@/lib/payments/orders/order';
import { WITH_PAYMENTS } from '@/lib/payments/orders/view';
import type { Seller } from '@/lib/payments/seller';
import { metadataOf, ORDER } from './capabilities';
import { permalinkOf, QUOTE_LINE } from './document';
import { plainAnswer, SIMULATED, warning } from './message';
import { flatTotals } from './storefront/basket-document';
import { asParcel } from './storefront/parcel';

/** A payment can be declined and begun again, and each attempt has an entry. */
const ATTEMPTS_READ = 100;

const ADJUSTMENTS: Partial<Record<OrderEvent['event'], string>> = {
  modified: 'modification',
  cancelled: 'cancellation',
  refunded: 'refund',
  disrupted: 'disruption',
};

function adjustmentsOf({ history }: Order): object[] {
  return history.flatMap(({ at, event, description, paidMinor, refundedMinor }, place) => {
    const type = ADJUSTMENTS[event];
    const totals = [{ type: 'total', amount: paidMinor - refundedMinor }];
    return type ? { id: `adj_${place}`, type, occurred_at: at, status: 'completed', totals, description } : [];
  });
}

/** A flight or a stay is one line, as in its checkout, and is fulfilled once it is confirmed. */
function asOneLine(seller: Seller, { items, state }: Order, quote: { id: string; totalMinor: number }): object {
  const [total, fulfilled] = [Number(state !== 'cancelled'), Number(state === 'confirmed')];
  const totals = flatTotals(quote.totalMinor);
  const line = {
    id: QUOTE_LINE,
    item: { id: quote.id, title: describeItems(seller, items), price: quote.totalMinor },
    quantity: { original: 1, total, fulfilled },
    totals,
    status: { held: 'processing', reserved: 'processing', confirmed: 'fulfilled', cancelled: 'removed' }[state],
  };
  return { line_items: [line], fulfillment: { expectations: [], events: [] }, totals };
}

/** From the ledger, which outlasts the session. An order that was placed without one is known by its payment. */
async function checkoutIdOf({ read, sandbox }: Call, { correlationId }: Order, paymentId: string): Promise<string> {
  const query = { type: 'session.accepted', correlation_id: correlationId, limit: ATTEMPTS_READ };
  const { entries } = await readPage(read, sandbox.id, { ...query, order: 'desc' });
  return String(entries.find(({ facts }) => facts.checkout_id === paymentId)?.facts.session_id ?? paymentId);
}

/** Any order of the caller's with this seller, whichever protocol placed it. */
export function orderOperation(seller: Seller): Operation {
  const { orders, storefront } = seller;
  const looking = orders && lookingAt({ ...seller, orders });
  return defineOperation({
    name: 'get_ucp_order',
    title: 'Read an order',
    description: 'Read an order of yours as it now stands, with any delivery, change or refund.',
    resource: { method: 'GET', path: '/orders/:id' },
    input: z.object({ id: idField('The order.id of a completed checkout.') }),
    output: plainAnswer,
    authority: 'agent',
    safety: 'read',
    effects: looking ? [{ ...looking, of: ({ id }: { id: string }, call) => looking.of({ order_id: id }, call) }] : [],
    summarize: ({ id }) => `Order ${id}`,

    async handle({ id }, call) {
      const where = { id, sandboxId: call.sandbox.id, merchantId: seller.merchantId, actor: identified(call).actor };
      const order = await findOrder(call.read, where);
      const payment =
        order && (await call.read.checkout.findFirst({ where: { orderId: id }, ...WITH_PAYMENTS.payments }));
      if (!order || !payment) {
        throw new Refusal('not_found', `You have no order ${quoted(id)} with this seller.`, {
          hint: 'Use the order.id of a completed checkout. Only the agent that bought can read it, and a reset removes it.',
        });
      }
      const permalink = permalinkOf(call.links, order);
      const unsettled = order.change && warning('payment_pending', 'A payment or refund for this order is under way.');
      return {
        ucp: metadataOf([ORDER]),
        id,
        label: order.reference ?? undefined,
        checkout_id: await checkoutIdOf(call, order, payment.id),
        permalink_url: permalink,
        currency: order.currency,
        ...(storefront
          ? asParcel(order, storefront.track(order), permalink, call.now())
          : asOneLine(seller, order, payment.quote)),
        adjustments: adjustmentsOf(order),
        messages: [...(unsettled ? [unsettled] : []), SIMULATED],
      };
    },
  });
}
