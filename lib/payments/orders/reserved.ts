import { CLOCK_COLUMNS, sandboxTime } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest } from '@/lib/base/refusal';
import { type Call, type CallUnit, factsOfCaller, identified } from '@/lib/kernel/call';
import { type Core, commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import { type Purchase, purchase } from '@/lib/payments/purchase';
import { type Commerce, type Seller, sellerOf } from '@/lib/payments/seller';
import { beginChange, booking, type Placing, placeOrder } from './lifecycle';
import { afterEvent, readOrder } from './order';
import { conflict } from './plan';

/** Places an order to be paid for later, and makes its quote last as long. It needs no mandate. Returns the order's id. */
export async function reserveOrder(
  unit: CallUnit,
  seller: Seller,
  placing: Pick<Placing, 'quote' | 'details'> & { payBy: Date },
): Promise<string> {
  const { call } = unit;
  const { quote, payBy } = placing;
  const own = { sandboxId: unit.sandbox.id, actor: identified(call).actor, cleared: false, payBy: { gt: unit.now } };
  if ((await unit.db.order.count({ where: own })) >= LIMITS.reservedOrders) {
    throw invalidRequest(
      `An agent may have ${LIMITS.reservedOrders} unpaid orders on hold.`,
      'Pay for one, or cancel one.',
    );
  }
  const order_id = await placeOrder(unit, seller, { ...placing, checkoutId: call.newId('chk') });
  await unit.db.quote.updateMany({ where: { id: quote.id }, data: { expiresAt: payBy } });
  unit.record('order.reserved', {
    ...{ order_id, merchant_id: seller.merchantId, quote_id: quote.id, pay_by: payBy.toISOString() },
    ...{ total_minor: quote.totalMinor, currency: quote.currency, ...factsOfCaller(call.caller) },
  });
  return order_id;
}

/** Buys the quote that an order was reserved at, under every check of a purchase. If that fails, it stays reserved. */
export function payReserved<Output>(
  call: Call<Output>,
  commerce: Commerce,
  id: string,
  asked: Purchase<Output>,
): Promise<Output> {
  return purchase(call, commerce, {
    ...asked,
    session: {
      owns: async ({ db }, checkoutId) => (await db.checkout.count({ where: { id: checkoutId, orderId: id } })) === 1,
      check: async () => undefined,
      async take(unit, checkoutId) {
        const order = readOrder(await unit.db.order.findUniqueOrThrow({ where: { id } }));
        const change = booking(call, checkoutId, order.items);
        if (order.state !== 'reserved' || !(await beginChange(unit, asked.seller, order, change)))
          throw conflict(order, 'is not awaiting payment');
      },
    },
    change: async () => id,
  });
}

async function lapse(unit: UnitOfWork, commerce: Commerce, id: string): Promise<void> {
  const row = await unit.db.order.findFirst({ where: { id, payBy: { lte: unit.now }, change: null } });
  if (!row?.payBy) return;
  const order = readOrder(row);
  const { items, merchantId, cleared } = order;
  const lapsed = afterEvent(order, 'lapsed', row.payBy, 'It was not paid for in time.');
  await unit.db.order.updateMany({ where: { id }, data: { ...lapsed, state: 'cancelled', payBy: null } });
  if (!cleared) await sellerOf(commerce, merchantId).release?.(unit, items, []);
  unit.record('order.lapsed', { order_id: id, merchant_id: merchantId });
}

/** Cancels each reserved order whose time is up, in one sandbox or in all. One that is being paid for is left to its payment. */
export async function lapseOrders(core: Core, commerce: Commerce, only?: string): Promise<void> {
  const reserved = await core.store.read.order.findMany({
    where: { sandboxId: only, payBy: { not: null }, change: null },
    select: { id: true, sandboxId: true, payBy: true, correlationId: true, sandbox: { select: CLOCK_COLUMNS } },
  });
  for (const { id, sandboxId, payBy, correlationId, sandbox } of reserved) {
    if (payBy && payBy <= sandboxTime(sandbox, core.clock()))
      await commitRecorded(core, sandboxId, (unit) => lapse(unit, commerce, id), correlationId);
  }
}
