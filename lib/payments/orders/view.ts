import { z } from 'zod';
import type { CheckoutRow, OrderRow, QuoteRow, RefundRow } from '@/lib/db/client';
import { CHECKOUT_STATUSES, type CheckoutStatus, checkoutAnswer, storedAnswer } from '@/lib/payments/answer';
import { buyerOf } from '@/lib/payments/attempt';
import type { Seller } from '@/lib/payments/seller';
import { type Commerce, sellerOf } from '@/lib/payments/seller';
import { describeItems, feeOf } from './lifecycle';
import type { Alteration, Order, OrderChange } from './order';
import { detailsOf, ORDER_STATES, type OrderEvent, readOrder, sumOf, totalOf } from './order';

/** What `viewOrder` needs read with an order. */
export const WITH_PAYMENTS = {
  payments: {
    include: { quote: true, refunds: true },
    orderBy: [{ createdAt: 'asc' as const }, { leasedUntil: 'asc' as const }],
  },
};
type PaidOrder = OrderRow & { payments: (CheckoutRow & { quote: QuoteRow; refunds: RefundRow[] })[] };

export const historyView = z.array(
  z.object({
    at: z.string(),
    event: z.string(),
    description: z.string(),
    paid_minor: z.int(),
    refunded_minor: z.int(),
  }),
);

export const viewHistory = (history: OrderEvent[]): z.output<typeof historyView> =>
  history.map(({ at, event, description, paidMinor, refundedMinor }) => ({
    at,
    event,
    description,
    paid_minor: paidMinor,
    refunded_minor: refundedMinor,
  }));

export const orderView = z.object({
  id: z.string(),
  state: z
    .enum([...ORDER_STATES, 'changing'])
    .describe('It is held or changing only while its payment or refund is under way. A reserved one is unpaid.'),
  pay_by: z.string().describe('When a reserved order lapses.').optional(),
  cleared: z.boolean().describe('True when a reset has removed it from its seller. Its payments and receipts stand.'),
  version: z.int(),
  merchant_id: z.string(),
  agent: z.string().describe("The seller's agent."),
  seller: z.string(),
  kind: z.string().describe('What the seller sells, such as flight or stay.'),
  actor: z.string().describe('The agent that bought it.'),
  buyer_name: z.string().nullable(),
  reference: z.string().nullable().describe("A flight's pnr."),
  details: z.unknown().describe("In the seller's terms, such as a flight's passengers.").optional(),
  description: z.string(),
  line_items: z.array(
    z.object({
      title: z.string(),
      quantity: z.int(),
      total_minor: z.int(),
      goods: z.unknown().describe("In the seller's terms."),
    }),
  ),
  total_minor: z.int().describe('Its price as it now stands.'),
  paid_minor: z.int(),
  refunded_minor: z.int(),
  currency: z.string(),
  payments: z.array(
    z.object({
      id: z.string(),
      status: z.enum(CHECKOUT_STATUSES),
      quote_id: z.string(),
      mandate_id: z.string(),
      total_minor: z.int(),
      correlation_id: z.string(),
      ...checkoutAnswer.pick({ receipt_jws: true, evidence: true }).partial().shape,
    }),
  ),
  refunds: z.array(
    z.object({ checkout_id: z.string(), amount_minor: z.int(), status: z.string(), correlation_id: z.string() }),
  ),
  history: historyView,
  created_at: z.string(),
  correlation_id: z.string(),
});
export type OrderView = z.output<typeof orderView>;

/** An order of any seller with its payments and refunds, as its owner sees it. */
export function viewOrder(commerce: Pick<Commerce, 'sellers'>, { payments, ...row }: PaidOrder): OrderView {
  const [order, seller] = [readOrder(row), sellerOf(commerce, row.merchantId)];
  const { items, history } = order;
  return {
    id: order.id,
    state: order.state === 'confirmed' && order.change ? 'changing' : order.state,
    pay_by: order.payBy?.toISOString(),
    cleared: order.cleared,
    version: order.version,
    merchant_id: order.merchantId,
    agent: seller.agentId,
    seller: seller.name,
    kind: seller.goods.name,
    // An OAuth client's actor is a key, and only its payment has the name that it gave.
    actor: (payments[0] && buyerOf(payments[0]).facts.actor) ?? order.actor.slice(order.actor.indexOf(':') + 1),
    buyer_name: order.buyerName,
    reference: order.reference,
    details: seller.viewDetails?.(order) ?? detailsOf(order),
    description: describeItems(seller, items),
    line_items: items.map(({ goods, quantity, totalMinor }) => ({
      title: seller.goods.describe(goods),
      quantity,
      total_minor: totalMinor,
      goods,
    })),
    total_minor: totalOf(items),
    paid_minor: sumOf(history, 'paidMinor'),
    refunded_minor: sumOf(history, 'refundedMinor'),
    currency: order.currency,
    payments: payments.map((payment) => ({
      id: payment.id,
      status: payment.status as CheckoutStatus,
      quote_id: payment.quoteId,
      mandate_id: payment.mandateId,
      total_minor: payment.quote.totalMinor,
      correlation_id: payment.quote.correlationId,
      receipt_jws: storedAnswer(payment)?.receipt_jws,
      evidence: storedAnswer(payment)?.evidence,
    })),
    refunds: payments
      .flatMap(({ refunds }) => refunds)
      .map(({ checkoutId, amountMinor, status, correlationId }) => ({
        checkout_id: checkoutId,
        amount_minor: amountMinor,
        status,
        correlation_id: correlationId,
      })),
    history: viewHistory(history),
    created_at: order.createdAt.toISOString(),
    correlation_id: order.correlationId,
  };
}

/** What the ledger keeps of a change or a cancellation, given the order as it then stands. */
export const changeFacts = (seller: Seller, order: Order, change: OrderChange & Alteration) => ({
  order_id: order.id,
  merchant_id: order.merchantId,
  version: order.version,
  item: describeItems(seller, order.items),
  consent_id: change.consentId ?? '',
  fee_minor: feeOf(change),
  refund_minor: change.refundMinor,
  total_minor: totalOf(order.items),
  currency: order.currency,
  ...change.by,
});
