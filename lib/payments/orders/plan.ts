import type { ConsentRequest } from '@/lib/authority/consent/request';
import { consentOfToken } from '@/lib/authority/consent/token';
import type { ConsentDetail } from '@/lib/authority/consent/view';
import type { JsonObject } from '@/lib/base/json';
import { formatMoney } from '@/lib/base/money';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import type { Seller, SellerWithOrders } from '@/lib/payments/seller';
import type { Asked, OrderDesk, Plan, World } from './desk';
import { describeItems } from './lifecycle';
import { findOrder, type Order, type WhichOrder } from './order';

/** A booking reference names an order too. */
export const namedBy = ({ givesReference }: Seller, id: string): WhichOrder =>
  givesReference && /^[a-z\d]{6}$/.test(id) ? { reference: id.toUpperCase() } : { id };

export const anyonesOrder = ({ read, sandbox }: Pick<World, 'read' | 'sandbox'>, seller: Seller, id: string) =>
  findOrder(read, { ...namedBy(seller, id), sandboxId: sandbox.id, merchantId: seller.merchantId });

/** Another agent's order looks the same as one that doesn't exist. */
export async function ownOrder(call: Call, read: Reader, seller: SellerWithOrders, id: string): Promise<Order> {
  const order = await anyonesOrder({ read, sandbox: call.sandbox }, seller, id);
  if (order?.actor === identified(call).actor) return order;
  const { missing = 'booking_not_found', noun, names } = seller.orders;
  throw new Refusal(missing, `You have no ${noun} ${quoted(id)} at ${seller.name}.`, {
    hint: `${names.list} gives yours. Only the agent that bought can open one, and a reset removes it.`,
  });
}

/** What the call asks to have changed and, for the rest, what its token was asked for. */
export async function wantedBy(call: Call, desk: OrderDesk, asked: Asked): Promise<JsonObject> {
  const consent = asked.consent_token && !desk.stated && (await consentOfToken(call, call.read, asked.consent_token));
  const approved = consent ? (JSON.parse(consent.parameters) as JsonObject) : {};
  const wanted = Object.keys(desk.changes).map((field) => [field, asked[field] ?? approved[field]]);
  return Object.fromEntries(wanted.filter(([, value]) => value !== undefined));
}

export const conflict = ({ id }: Order, why: string, hint = 'Tell your person.'): Refusal =>
  new Refusal('state_conflict', `Order ${id} ${why}.`, { hint });

export const changedRow = (label: string, before: string, value: string): ConsentDetail => ({
  label,
  value,
  ...(before !== value && { before }),
});

export const CANCELLED_ROW = changedRow('Status', 'Confirmed', 'Cancelled');

/** A reserved order is given up for nothing, whatever its seller's terms. */
const releasing = ({ items }: Order): Plan => ({
  alteration: {
    kind: 'cancel',
    items: items.map((item) => ({ ...item, totalMinor: 0 })),
    differenceMinor: 0,
    refundMinor: 0,
  },
});

/** The seller's plan, with the request that binds the order's version and the exact amounts. */
export async function planFor(
  world: World,
  seller: SellerWithOrders,
  order: Order,
  wanted: JsonObject | undefined,
): Promise<Plan & { request: ConsentRequest }> {
  if (order.state === 'cancelled') throw conflict(order, 'is already cancelled');
  if (order.change)
    throw conflict(order, 'has a payment or refund under way', 'Retry the call that began it, then read it again.');
  const { names, idTerm = 'order_id' } = seller.orders;
  const isUnpaid = order.state === 'reserved';
  if (isUnpaid && wanted) throw conflict(order, 'has not been paid for', 'Pay for it first, or cancel it.');
  const plan = isUnpaid ? releasing(order) : await seller.orders.plan(world, order, wanted);
  const { kind, items, differenceMinor, refundMinor } = plan.alteration;
  const { id, version, currency } = order;
  const isDearer = differenceMinor > 0;
  const amount = formatMoney(isDearer ? differenceMinor : refundMinor, currency);
  const asking = wanted ? `Change your order at ${seller.name} to` : `Cancel your order at ${seller.name}`;
  const {
    terms = wanted,
    sentence = `${asking}: ${describeItems(seller, items)}. You ${isDearer ? 'pay' : 'get back'} ${amount}.`,
    details = [{ label: 'Order', value: id }],
  } = plan;
  const request = {
    agentId: seller.agentId,
    action: names[kind],
    parameters: { [idTerm]: id, version, ...terms, ...(isDearer && { differenceMinor }), refundMinor, currency },
    humanReadable: sentence,
    details: [...details, { label: isDearer ? 'To pay' : 'Refund', value: amount }],
  };
  return { ...plan, request };
}
