import { restoreApproval, storeResult } from '@/lib/authority/consent/spend';
import { Refusal } from '@/lib/base/refusal';
import { sha256Hex } from '@/lib/crypto/hash';
import type { QuoteRow } from '@/lib/db/client';
import { together } from '@/lib/db/together';
import { type Call, type CallUnit, factsOfCaller, identified } from '@/lib/kernel/call';
import type { UnitOfWork } from '@/lib/ledger/append';
import { type Commerce, type Seller, sellerOf } from '@/lib/payments/seller';
import {
  type Alteration,
  itemsOf,
  type LineItem,
  type Order,
  type OrderChange,
  type OrderEvent,
  readOrder,
  serviceFeeOf,
  sumOf,
  totalOf,
  withFee,
} from './order';

/** Stored on the consent, so that a retry can tell whether its change still stands. */
export interface AlterationResult extends Pick<Alteration, 'differenceMinor' | 'refundMinor' | 'feeMinor'> {
  version: number;
}

export interface Placing {
  quote: QuoteRow;
  checkoutId: string;
  /** Reserves it until then, with no payment under way. */
  payBy?: Date;
  buyerName?: string | undefined;
  /** What the buyer says beyond the quote, to be kept with the order. It may refuse what doesn't fit the goods. */
  details?: ((quote: QuoteRow, now: Date) => unknown) | undefined;
}

const EVENTS = { book: 'booked', modify: 'modified', cancel: 'cancelled' } as const;

export const describeItems = ({ goods }: Seller, items: LineItem[]): string =>
  items.map((item) => `${item.quantity > 1 ? `${item.quantity} × ` : ''}${goods.describe(item.goods)}`).join('; ');

/** Refuses the price of a change, which buys nothing by itself. */
export function checkPlaceable(quote: QuoteRow): void {
  if (quote.orderId === null) return;
  throw new Refusal('quote_unavailable', `Quote ${quote.id} is the price of a change, not of a new order.`, {
    hint: 'Make the change with its consent token, which pays for this quote.',
  });
}

/** Without the characters that are read as one another. It ends in a letter, which no sample booking's does. */
async function newReference({ call, db, sandbox }: CallUnit): Promise<string> {
  const letters = 'ABCDEFGHJKLMNPQRSTUVWXYZ';
  for (;;) {
    const bytes = Buffer.from(sha256Hex(call.newId('ref')), 'hex').subarray(0, 6);
    const reference = [...bytes].map((byte, at) => `${letters}23456789`[byte % (at === 5 ? 24 : 32)]).join('');
    if ((await db.order.count({ where: { sandboxId: sandbox.id, reference } })) === 0) return reference;
  }
}

/** The change that an order's first payment makes. */
export const booking = ({ caller }: Call, id: string, items: LineItem[]): OrderChange => ({
  ...{ id, kind: 'book', items },
  differenceMinor: totalOf(items),
  refundMinor: 0,
  by: factsOfCaller(caller),
});

/** Holds the quote's goods as a new order, until its payment fulfils or releases it. Returns its id. */
export async function placeOrder(
  unit: CallUnit,
  seller: Seller,
  { quote, checkoutId, payBy, buyerName, details }: Placing,
): Promise<string> {
  const { call } = unit;
  checkPlaceable(quote);
  const items = itemsOf(quote);
  const said = details?.(quote, unit.now);
  const [, reference] = await together(
    seller.reserve?.(unit, items, []),
    seller.givesReference ? newReference(unit) : null,
  );
  const id = seller.orderPrefix ? call.newId(seller.orderPrefix) : checkoutId;
  await unit.db.order.createMany({
    data: {
      id,
      sandboxId: unit.sandbox.id,
      merchantId: seller.merchantId,
      actor: identified(call).actor,
      buyerName: buyerName || null,
      details: said === undefined ? null : JSON.stringify(said),
      reference,
      state: payBy ? 'reserved' : 'held',
      payBy,
      version: 0,
      items: quote.items,
      currency: quote.currency,
      change: payBy ? null : JSON.stringify(booking(call, checkoutId, items)),
      history: '[]',
      cleared: false,
      seq: unit.sandbox.headSeq,
      createdAt: unit.now,
      correlationId: quote.correlationId,
    },
  });
  return id;
}

/** Marks the order as changing and holds any new goods. False when it is no longer as it was read, or is already changing. */
export async function beginChange(
  unit: UnitOfWork,
  seller: Seller,
  order: Order,
  change: OrderChange,
): Promise<boolean> {
  const { count } = await unit.db.order.updateMany({
    where: { id: order.id, version: order.version, change: null },
    data: { change: JSON.stringify(change) },
  });
  if (count === 1) await seller.reserve?.(unit, change.items, order.items);
  return count === 1;
}

async function changing(
  unit: UnitOfWork,
  commerce: Commerce,
  id: string,
): Promise<{ seller: Seller; order: Order; change: OrderChange }> {
  const row = await unit.db.order.findUnique({ where: { id } });
  const order = row && readOrder(row);
  if (!order?.change) throw new Error(`Order ${id} has no change under way`);
  return { seller: sellerOf(commerce, order.merchantId), order, change: order.change };
}

function eventOf(seller: Seller, { history }: Order, change: OrderChange, now: Date): OrderEvent {
  const backEarly = sumOf(history, 'refundedMinor') - sumOf(history, 'dueMinor');
  return {
    at: now.toISOString(),
    event: EVENTS[change.kind],
    description: describeItems(seller, change.items),
    paidMinor: Math.max(0, change.differenceMinor),
    refundedMinor: Math.max(0, change.refundMinor - backEarly),
    dueMinor: change.refundMinor,
  };
}

/** Makes the change that the order is marked with. Runs once, in the unit that settles its money, whoever settles it. */
export async function finishChange(unit: UnitOfWork, commerce: Commerce, id: string): Promise<void> {
  const { seller, order, change } = await changing(unit, commerce, id);
  const { kind, items, consentId, differenceMinor, refundMinor, feeMinor } = change;
  const [state, version] = [kind === 'cancel' ? ('cancelled' as const) : ('confirmed' as const), order.version + 1];
  const history = [...order.history, eventOf(seller, order, change, unit.now)];
  await unit.db.order.updateMany({
    where: { id },
    data: { state, version, payBy: null, items: JSON.stringify(items), change: null, history: JSON.stringify(history) },
  });
  await seller.release?.(unit, order.items, kind === 'cancel' ? [] : items);
  if (consentId)
    await storeResult(unit, consentId, { version, differenceMinor, refundMinor, feeMinor } satisfies AlterationResult);
  await seller.fulfil?.(unit, { ...order, state, version, items, history, change: undefined }, change);
}

/** A refund of several payments may be declined after some of them have gone back. */
async function historyAfterDecline(unit: UnitOfWork, { id, history }: Order): Promise<OrderEvent[]> {
  const payments = await unit.db.checkout.findMany({ where: { orderId: id, status: 'completed' } });
  const refundedMinor = payments.reduce((back, paid) => back + paid.refundedMinor, -sumOf(history, 'refundedMinor'));
  if (refundedMinor <= 0) return history;
  const description = 'Part of a refund. The rail declined the rest, so the booking stands.';
  const at = unit.now.toISOString();
  return [...history, { at, event: 'refunded', description, paidMinor: 0, refundedMinor, dueMinor: 0 }];
}

/** Undoes the change that the order is marked with, and gives its approval back. An order that only its payment held is removed. */
export async function abandonChange(unit: UnitOfWork, commerce: Commerce, id: string): Promise<void> {
  const { seller, order, change } = await changing(unit, commerce, id);
  const isNew = order.state === 'held';
  await seller.release?.(unit, change.items, isNew ? [] : order.items);
  if (isNew) {
    await unit.db.order.delete({ where: { id } });
    return;
  }
  const history = JSON.stringify(await historyAfterDecline(unit, order));
  await unit.db.order.updateMany({ where: { id }, data: { change: null, history } });
  if (change.consentId) await restoreApproval(unit, change.consentId);
}

/** Prices a change by the seller's refund rule. Without `listed` it is a cancellation. */
export function priceAlteration<Goods>(
  seller: Seller<Goods>,
  order: Order<Goods>,
  listed: LineItem<Goods>[] | undefined,
  now: Date,
): Alteration<Goods> {
  // A change is no way out of a service fee.
  const items = listed && withFee(listed, serviceFeeOf(order.items) - serviceFeeOf(listed));
  const differenceMinor = items ? totalOf(items) - totalOf(order.items) : 0;
  const givenUp = items ? Math.max(0, -differenceMinor) : totalOf(order.items);
  const refundMinor = seller.refund?.(order, givenUp, now) ?? 0;
  return { kind: items ? 'modify' : 'cancel', items: items ?? order.items, differenceMinor, refundMinor };
}

/** What the buyer loses by it. */
export const feeOf = ({ kind, items, differenceMinor, refundMinor, feeMinor }: Alteration): number =>
  feeMinor ?? (kind === 'cancel' ? totalOf(items) : Math.max(0, -differenceMinor)) - refundMinor;
