import type { OrderRow, Reader } from '@/lib/db/client';
import type { factsOfCaller } from '@/lib/kernel/call';

export interface LineItem<Goods = unknown> {
  /** In the seller's own terms. */
  goods: Goods;
  quantity: number;
  /** For the whole line. */
  totalMinor: number;
  /** The part of that which is a service fee that no listing showed. */
  serviceFeeMinor?: number;
}

/** An order is `held` while its first payment is under way, and `reserved` when it was placed to be paid for later. */
export const ORDER_STATES = ['held', 'reserved', 'confirmed', 'cancelled'] as const;

export interface OrderEvent {
  at: string;
  event: 'booked' | 'modified' | 'cancelled' | 'refunded' | 'disrupted' | 'lapsed';
  description: string;
  paidMinor: number;
  refundedMinor: number;
  /** The refund that it earned. That differs from what went back only around a refund which the rail declined halfway. */
  dueMinor?: number;
}

/** A change to an order, priced but not begun. */
export interface Alteration<Goods = unknown> {
  kind: 'modify' | 'cancel';
  /** The items after it. A cancellation keeps them. */
  items: LineItem<Goods>[];
  differenceMinor: number;
  refundMinor: number;
  /** What the buyer loses, where that is not simply all that doesn't come back. */
  feeMinor?: number | undefined;
}

/** What will be done to an order once the rail has answered. */
export interface OrderChange<Goods = unknown> extends Omit<Alteration<Goods>, 'kind'> {
  /** Its refunds are filed under this. */
  id: string;
  kind: 'book' | Alteration['kind'];
  /** The approval that was spent on it, if it needed one. */
  consentId?: string;
  by: ReturnType<typeof factsOfCaller>;
}

export interface Order<Goods = unknown> extends Omit<OrderRow, 'state' | 'items' | 'change' | 'history'> {
  state: (typeof ORDER_STATES)[number];
  items: LineItem<Goods>[];
  change: OrderChange<Goods> | undefined;
  history: OrderEvent[];
}

export const totalOf = (items: readonly LineItem[]): number => items.reduce((sum, item) => sum + item.totalMinor, 0);

export const sumOf = (history: OrderEvent[], amount: 'paidMinor' | 'refundedMinor' | 'dueMinor'): number =>
  history.reduce((total, event) => total + (event[amount] ?? event.refundedMinor), 0);

/** The items of a quote or an order. `Goods` is the caller's word for what its seller stored. */
export const itemsOf = <Goods = unknown>({ items }: { items: string }): LineItem<Goods>[] =>
  JSON.parse(items) as LineItem<Goods>[];

export function readOrder<Goods = unknown>(row: OrderRow): Order<Goods> {
  return {
    ...row,
    state: row.state as Order['state'],
    items: itemsOf<Goods>(row),
    change: row.change === null ? undefined : (JSON.parse(row.change) as OrderChange<Goods>),
    history: JSON.parse(row.history) as OrderEvent[],
  };
}

export type WhichOrder = Partial<Record<'id' | 'reference' | 'actor' | 'state', string>>;

/** The newest order that fits and still stands with its seller: one that a reset has cleared is not found. */
export async function findOrder<Goods>(
  read: Reader,
  where: Pick<OrderRow, 'sandboxId' | 'merchantId'> & WhichOrder,
): Promise<Order<Goods> | undefined> {
  const row = await read.order.findFirst({ where: { ...where, cleared: false }, orderBy: { seq: 'desc' } });
  return row ? readOrder<Goods>(row) : undefined;
}

/** By its payment, so that a retry gets its receipt even after a reset has cleared the order. */
export async function orderPaidBy<Goods>(read: Reader, checkoutId: string): Promise<Order<Goods>> {
  const paid = await read.checkout.findUnique({ where: { id: checkoutId } });
  const row = await read.order.findUnique({ where: { id: paid?.orderId ?? '' } });
  if (!row) throw new Error(`Checkout ${checkoutId} has no order`);
  return readOrder(row);
}

/** What the buyer said beyond the quote, if anything. */
export const detailsOf = (order: Pick<OrderRow, 'details'> | null | undefined): unknown =>
  order?.details ? JSON.parse(order.details) : undefined;

/** The columns of an order once something has befallen it that moved no money. */
export function afterEvent({ version, history }: Order, event: OrderEvent['event'], at: Date, description: string) {
  const noted: OrderEvent = { at: at.toISOString(), event, description, paidMinor: 0, refundedMinor: 0 };
  return { version: version + 1, history: JSON.stringify([...history, noted]) };
}

export const serviceFeeOf = (items: readonly LineItem[]): number =>
  items.reduce((sum, { serviceFeeMinor = 0 }) => sum + serviceFeeMinor, 0);

/** The items with a fee on the first, whose total then includes it. */
export function withFee<Goods>(items: LineItem<Goods>[], feeMinor: number): LineItem<Goods>[] {
  if (feeMinor === 0) return items;
  return items.map((item, at) =>
    at === 0 ? { ...item, totalMinor: item.totalMinor + feeMinor, serviceFeeMinor: feeMinor } : item,
  );
}
