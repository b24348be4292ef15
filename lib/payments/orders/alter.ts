import {
  checkApproved,
  checkSubject,
  consentRefusal,
  genuineConsent,
  outdatedRefusal,
  spendApproval,
  spentRefusal,
} from '@/lib/authority/consent/spend';
import type { JsonObject } from '@/lib/base/json';
import { Refusal } from '@/lib/base/refusal';
import type { ConsentRow, Reader } from '@/lib/db/client';
import { type Call, type CallUnit, factsOfCaller } from '@/lib/kernel/call';
import { type CheckoutAnswer, storedAnswer } from '@/lib/payments/answer';
import { purchase } from '@/lib/payments/purchase';
import { findQuote, issueQuotes } from '@/lib/payments/quotes';
import { payRefunds, reserveRefunds } from '@/lib/payments/refunds';
import type { Commerce, Seller, SellerWithOrders } from '@/lib/payments/seller';
import { type Asked, type Plan, worldOf } from './desk';
import { type AlterationResult, beginChange, describeItems, finishChange } from './lifecycle';
import { type Alteration, type Order, readOrder, sumOf } from './order';
import { ownOrder, planFor } from './plan';

interface Altered extends Omit<AlterationResult, 'version'> {
  order: Order;
  receiptJws?: string | undefined;
  replayed: boolean;
}

interface AlterRequest {
  seller: SellerWithOrders;
  asked: Asked;
  /** Nothing for a cancellation. */
  wanted: JsonObject | undefined;
}

interface Assessed {
  order: Order;
  consent: ConsentRow;
  /** Absent once the consent has been spent. */
  alteration?: Alteration;
  isDearer: boolean;
}

/** A dearer change is paid for as a quote like any other, which belongs to its consent. */
export const differenceQuoteId = (consentId: string): string => consentId.replace(/^cns_/, 'qte_');

/** Signs the price of a dearer change, once for its consent, and returns the quote's id. Nothing for any other change. */
export async function quoteDifference(
  unit: CallUnit,
  seller: Seller,
  order: Order,
  { alteration, offer }: Plan,
  consentId: string,
): Promise<string | undefined> {
  const { differenceMinor: totalMinor, items } = alteration;
  if (totalMinor <= 0) return undefined;
  const id = differenceQuoteId(consentId);
  const { id: orderId, merchantId, currency } = order;
  const wording = offer ?? {
    provider: 'fixture',
    item: `The cost of changing to: ${describeItems(seller, items)}`,
    goods: {},
  };
  if (!(await findQuote(unit.db, unit.sandbox.id, id)))
    await issueQuotes(unit, [{ ...wording, id, merchantId, totalMinor, currency, items, orderId }]);
  return id;
}

/** The consent checks, in their order. Nothing is spent yet. */
async function assess(unit: CallUnit, { seller, asked, wanted }: AlterRequest): Promise<Assessed> {
  const { call } = unit;
  const { names, idTerm = 'order_id', stated } = seller.orders;
  const order = await ownOrder(call, unit.db, seller, asked.order_id);
  const consent = await genuineConsent(unit, asked.consent_token ?? '');
  const approved = JSON.parse(consent.parameters) as JsonObject;
  checkSubject(call, consent, {
    agentId: seller.agentId,
    action: wanted ? names.modify : names.cancel,
    parameters: { ...approved, [idTerm]: order.id, ...(wanted && (stated?.(wanted) ?? wanted)) },
  });
  const isDearer = Number(approved.differenceMinor) > 0;
  if (consent.status === 'used') return { order, consent, isDearer };

  if (approved.version !== order.version || order.change) {
    throw consentRefusal('consent_mismatch', 'The booking has changed since this consent was requested.', consent);
  }
  const { alteration, request } = await planFor(worldOf(unit), seller, order, wanted);
  checkSubject(call, consent, request);
  checkApproved(unit, consent);
  return { order, consent, alteration, isDearer };
}

/** One unit spends the consent, marks the order as changing and holds any new goods. */
async function begin(
  unit: CallUnit,
  seller: Seller,
  { order, consent }: Assessed,
  alteration: Alteration,
): Promise<void> {
  await spendApproval(unit, consent);
  const change = { ...alteration, id: consent.id, consentId: consent.id, by: factsOfCaller(unit.call.caller) };
  if (!(await beginChange(unit, seller, order, change)))
    throw consentRefusal('consent_mismatch', 'The booking is being changed under another consent.', consent);
}

async function outcomeOf(read: Reader, { id }: Order, consent: ConsentRow, replayed: boolean): Promise<Altered> {
  const order = readOrder(await read.order.findUniqueOrThrow({ where: { id } }));
  const { result } = await read.consent.findUniqueOrThrow({ where: { id: consent.id } });
  if (result === null)
    throw new Refusal('payment_declined', 'The rail declined, and the booking is as it was.', {
      hint: 'Tell your person.',
    });
  const { version, ...amounts } = JSON.parse(result) as AlterationResult;
  if (replayed && version !== order.version) throw outdatedRefusal(consent);
  return { order, ...amounts, replayed };
}

/**
 * Changes or cancels an order under its person's consent, and pays or refunds the difference once. A change that fails
 * leaves the order as it was. A retry with the same token resumes the change or repeats its answer.
 */
export async function alterOrder<Output>(
  call: Call<Output>,
  commerce: Commerce,
  request: AlterRequest,
  present: (altered: Altered) => Output,
): Promise<Output> {
  const { seller, asked } = request;
  const { order, consent, isDone, isDearer } = await call.commit(async (unit) => {
    const found = await assess(unit, request);
    const { alteration } = found;
    // Only a payment judges a lapsed mandate for itself.
    if (!found.isDearer && call.caller?.lapse) throw call.caller.lapse;
    if (!alteration || found.isDearer) return { ...found, isDone: false };

    await begin(unit, seller, found, alteration);
    const backInAll = sumOf(found.order.history, 'dueMinor') + alteration.refundMinor;
    const refunding = await reserveRefunds(unit, { orderId: found.order.id, changeId: found.consent.id }, backInAll);
    if (!refunding) await finishChange(unit, commerce, found.order.id);
    return { ...found, isDone: !refunding };
  });
  if (!isDearer) {
    const madeNow = isDone || (await payRefunds(call, commerce, { orderId: order.id, changeId: consent.id }));
    return call.conclude(async (unit) => present(await outcomeOf(unit.db, order, consent, !madeNow)));
  }

  const paidFor = async ({ receipt_jws, replayed }: CheckoutAnswer, read: Reader): Promise<Output> =>
    present({ ...(await outcomeOf(read, order, consent, replayed)), receiptJws: receipt_jws });
  const quoteId = differenceQuoteId(consent.id);
  // Once the change is made, its answer needs no mandate.
  const paid =
    consent.result === null ? null : await call.read.checkout.findFirst({ where: { quoteId, status: 'completed' } });
  const earlier = paid && storedAnswer(paid);
  if (earlier) return paidFor({ ...earlier, replayed: true }, call.read);

  const change = async (unit: CallUnit): Promise<string> => {
    const fresh = await assess(unit, request);
    if (!fresh.alteration) throw spentRefusal(consent);
    await begin(unit, seller, fresh, fresh.alteration);
    return order.id;
  };
  return purchase(call, commerce, { seller, quoteId, mandateJws: asked.mandate_jws, change, present: paidFor });
}
