import type * as Duffel from '@duffel/api/types';
import { z } from 'zod';
import { quoted } from '@/lib/base/refusal';
import { differenceQuoteId } from '@/lib/payments/orders/alter';
import type { Wanted } from '@/lib/services/flights/orders/plan';
import { MAX_FLIGHTS } from '@/lib/services/flights/request';
import { bagsOf, CABINS, tripOf } from '@/lib/travel/trip';
import { DuffelError, invalidAt, notFound } from './errors';
import { type Answer, checkPayment, type Exchange, paymentSchema } from './exchange';
import { bagFeeOf, expiryOf } from './market';
import { actionsOn, cancellationOf, confirmedAt, orderOf, originOf } from './order-shape';
import { bagsIn, lookAt, ownOrder, ownOrders, servicesSchema } from './orders';
import { findRecords, type Kept, ownRecord, parentOf, partId, renamed, sliceSchema } from './records';
import { amount, bagServices, changeOf, placesOf } from './shapes';

const HERE = {
  cancel: { state_conflict: 'order_not_cancellable', consent_used: 'already_cancelled' },
  change: { state_conflict: 'order_not_changeable', consent_used: 'order_change_already_actioned' },
} as const;

/** Asks the person for an alteration at the price that the agent was shown, and holds the answer until they say yes. */
async function approved(exchange: Exchange, kept: Kept<'ore'>, wanted?: Wanted) {
  if ((await exchange.world()).now >= expiryOf(kept))
    throw new DuffelError('stale_quote', `${kept.id} expired at ${expiryOf(kept).toISOString()}. Create another.`);
  const input = { action: wanted ? 'change_order' : 'cancel_order', order_id: kept.orderId, ...wanted };
  const asked = await exchange.call('ask', input, HERE[wanted ? 'change' : 'cancel']);
  const costs = wanted ? asked.difference_minor : -asked.refund_minor;
  if (costs !== kept.differenceMinor) {
    await exchange.withdraw(asked.consent_id);
    throw new DuffelError(
      'stale_quote',
      `The amount is now ${amount(Math.abs(costs))}, not ${amount(Math.abs(kept.differenceMinor))}. Nothing was changed.`,
    );
  }
  await exchange.approval('wait', asked.consent_id);
  return { id: asked.consent_id, token: asked.token };
}

/** Carries out an alteration once. A retry of one that is under way resumes it, and asks nobody again. */
async function confirm(exchange: Exchange, kept: Kept<'ore'>, wanted?: Wanted): Promise<Kept<'ore'>> {
  const earlier = kept.consent && (await exchange.read.consent.findUnique({ where: { id: kept.consent.id } }));
  const consent = (earlier?.status === 'used' && kept.consent) || (await approved(exchange, kept, wanted));
  await exchange.save({ ...kept, consent, placed: kept.orderId });
  const input = { order_id: kept.orderId, consent_token: consent.token, ...wanted };
  const here = HERE[wanted ? 'change' : 'cancel'];
  if (kept.differenceMinor > 0) await exchange.spend('change', differenceQuoteId(consent.id), input, here);
  else await exchange.call(wanted ? 'change' : 'cancel', input, here);
  if (earlier?.result)
    throw new DuffelError(here.consent_used, `${kept.id} has already been confirmed.`, { isOnRecord: true });
  return { ...kept, consent };
}

/** A record of what an alteration of an order costs now. */
async function priced(
  exchange: Exchange,
  prefix: string,
  orderId: string,
  differenceMinor: number,
): Promise<Kept<'ore'>> {
  const at = (await exchange.world()).now.toISOString();
  return { id: exchange.parts.kernel.newId(prefix), placed: null, at, orderId, differenceMinor };
}

const cancelled = (): DuffelError => new DuffelError('already_cancelled', 'The order has already been cancelled.');

export async function createCancellation(exchange: Exchange): Promise<Answer> {
  const { order, view } = await lookAt(exchange, (await exchange.body({ order_id: z.string() })).order_id);
  if (order.state === 'cancelled') throw cancelled();
  if (!actionsOn(order, (await exchange.world()).now).includes('cancel'))
    throw new DuffelError('order_not_cancellable', 'Its flights have left, or a payment or refund is under way.');
  const kept = await priced(exchange, 'ore', order.id, -view.refundable_minor);
  await exchange.save(kept);
  return { status: 201, data: await cancellationOf(exchange, kept) };
}

export async function confirmCancellation(exchange: Exchange): Promise<Answer> {
  const kept = await ownRecord(exchange, 'ore', exchange.id);
  if ((await ownOrder(exchange, kept.orderId)).state === 'cancelled' && !(await confirmedAt(exchange, kept)))
    throw cancelled();
  return { data: await cancellationOf(exchange, await confirm(exchange, kept)) };
}

export const getCancellation = async (exchange: Exchange): Promise<Answer> => ({
  data: await cancellationOf(exchange, await ownRecord(exchange, 'ore', exchange.id)),
});

export async function listCancellations(exchange: Exchange): Promise<Answer> {
  const { order_id } = exchange.query({ order_id: z.string().optional() });
  const all = await findRecords(exchange, 'ore');
  const fitting = all.filter(({ orderId }) => !order_id || orderId === renamed('chk', order_id));
  return exchange.page(fitting, (page) => Promise.all(page.map((one) => cancellationOf(exchange, one))));
}

const partyIn = async (exchange: Exchange, orderId: string) =>
  (await originOf(exchange, await ownOrder(exchange, orderId))).party;

async function changeRequestOf(exchange: Exchange, id: string): Promise<Duffel.OrderChangeRequestResponse> {
  const { orderId, slices, offers } = await ownRecord(exchange, 'ocr', id);
  const party = await partyIn(exchange, orderId);
  const replaced = offers[0]?.slices ?? [];
  return {
    ...{ id, live_mode: false, order_id: renamed('ord', orderId) },
    slices: {
      add: slices.map((slice) => ({ ...placesOf(slice), cabin_class: replaced[0]?.added.cabin ?? null })),
      remove: replaced.map(({ place }) => ({ slice_id: partId('sli', orderId, place) })),
    },
    order_change_offers: offers.map((offer, place) => ({
      ...changeOf(partId('oco', id, place), offer, party),
      refund_to: 'balance',
    })),
  };
}

export async function createChangeRequest(exchange: Exchange): Promise<Answer> {
  const { order_id, slices } = await exchange.body({
    order_id: z.string(),
    slices: z.object({
      remove: z
        .array(z.object({ slice_id: z.string() }))
        .min(1)
        .max(MAX_FLIGHTS),
      add: z.array(sliceSchema.extend({ cabin_class: z.enum(CABINS).nullish() })),
    }),
  });
  const { order } = await lookAt(exchange, order_id);
  const current = await orderOf(exchange, order);
  if (!current.available_actions.includes('change'))
    throw new DuffelError(
      'order_not_changeable',
      'It is unpaid, cancelled or flown, or a payment or refund is under way.',
    );
  const places = current.slices.flatMap(({ id }, place) =>
    slices.remove.some(({ slice_id }) => slice_id === id) ? place : [],
  );
  const cabins = new Set(
    slices.add.map(({ cabin_class }, at) => cabin_class ?? tripOf(order).legs[places[at] ?? 0]?.cabin),
  );
  if (places.length !== slices.remove.length || places.length !== slices.add.length || cabins.size > 1)
    throw invalidAt('/slices', 'Remove slices of this order by their ids, and add as many, in one cabin.');
  const add = slices.add.map(({ cabin_class: _, ...slice }) => slice);
  const { id } = await exchange.call('searchChanges', {
    order_id: order.id,
    places,
    slices: add,
    cabin: [...cabins][0],
  });
  return { status: 201, data: await changeRequestOf(exchange, id) };
}

export const getChangeRequest = async (exchange: Exchange): Promise<Answer> => ({
  data: await changeRequestOf(exchange, exchange.id),
});

export async function listChangeOffers(exchange: Exchange): Promise<Answer> {
  const { order_change_request_id: id } = exchange.query({
    order_change_request_id: z.string(),
    sort: z.literal('change_total_amount').optional(),
  });
  return exchange.page((await changeRequestOf(exchange, id)).order_change_offers);
}

async function changeOffer(exchange: Exchange, id: string) {
  const [requestId, place] = parentOf('ocr', id);
  const offer = (await findRecords(exchange, 'ocr', { id: requestId }))[0]?.offers[place];
  if (offer) return offer;
  throw notFound('order change offer', id);
}

export async function getChangeOffer(exchange: Exchange): Promise<Answer> {
  const offer = await changeOffer(exchange, exchange.id);
  const shape = changeOf(exchange.id, offer, await partyIn(exchange, offer.orderId));
  return { data: { ...shape, refund_to: 'balance' } satisfies Duffel.OrderChangeOffer };
}

const orderChangeOf = async (exchange: Exchange, kept: Kept<'oce'>): Promise<Duffel.OrderChange> => ({
  ...changeOf(kept.id, kept, await partyIn(exchange, kept.orderId)),
  ...{ refund_to: 'original_form_of_payment', available_payment_types: ['balance'] },
  confirmed_at: await confirmedAt(exchange, kept),
});

export async function createChange(exchange: Exchange): Promise<Answer> {
  const { selected_order_change_offer: offerId } = await exchange.body({ selected_order_change_offer: z.string() });
  const [id, offer] = [renamed('oce', offerId), await changeOffer(exchange, offerId)];
  const [kept = { ...offer, id, placed: null }] = await findRecords(exchange, 'oce', { id });
  if (!kept.placed) await exchange.save(kept);
  return { status: 201, data: await orderChangeOf(exchange, kept) };
}

export const getChange = async (exchange: Exchange): Promise<Answer> => ({
  data: await orderChangeOf(exchange, await ownRecord(exchange, 'oce', exchange.id)),
});

export async function confirmChange(exchange: Exchange): Promise<Answer> {
  const { payment } = await exchange.body({ payment: paymentSchema.nullish() });
  const kept = await ownRecord(exchange, 'oce', exchange.id);
  if (kept.differenceMinor > 0) checkPayment(payment ?? undefined, kept.differenceMinor, '/payment');
  return { data: await orderChangeOf(exchange, { ...kept, ...(await confirm(exchange, kept, kept.wanted)) }) };
}

async function servicesFor(exchange: Exchange) {
  const { order } = await lookAt(exchange, exchange.id);
  return { order, services: bagServices(order.id, tripOf(order).legs, (await originOf(exchange, order)).party) };
}

export const listServices = async (exchange: Exchange): Promise<Answer> => ({
  data: (await servicesFor(exchange)).services,
});

/** Adding bags is a change, so it asks the person as one does. */
export async function addServices(exchange: Exchange): Promise<Answer> {
  const { add_services, payment } = await exchange.body({
    add_services: servicesSchema.min(1),
    payment: paymentSchema,
  });
  const { order, services } = await servicesFor(exchange);
  const { added, others } = bagsIn(add_services, services);
  if (others[0]) {
    const message = `${quoted(others[0].id)} is not an available service of this order.`;
    throw new DuffelError('ancillary_service_not_available', message);
  }
  const differenceMinor = added * bagFeeOf(tripOf(order).legs);
  checkPayment(payment, differenceMinor, '/payment');
  const kept = await priced(exchange, 'ser', order.id, differenceMinor);
  await confirm(exchange, kept, { bags: bagsOf(tripOf(order)) + added });
  return { status: 201, data: await orderOf(exchange, await ownOrder(exchange, order.id)) };
}

export async function listAirlineChanges(exchange: Exchange): Promise<Answer> {
  const { order_id } = exchange.query({ order_id: z.string().optional() });
  const orders = order_id
    ? [(await lookAt(exchange, order_id)).order]
    : await ownOrders(exchange, { history: { contains: '"disrupted"' } });
  const shapes = await Promise.all(orders.map((order) => orderOf(exchange, order)));
  return exchange.page(shapes.flatMap((order) => order.airline_initiated_changes));
}

/** The new times already stand, so accepting them only notes that it was done. */
export async function acceptAirlineChange(exchange: Exchange): Promise<Answer> {
  const { id } = exchange;
  await exchange.body({
    action_taken: z.literal('accepted', 'must be accepted: cancel or change the order itself').optional(),
  });
  const order = await ownOrder(exchange, renamed('ord', id).replace(/_\d+_\d+$/, ''));
  const find = async () => (await orderOf(exchange, order)).airline_initiated_changes.find((one) => one.id === id);
  const change = await find();
  if (!change) throw notFound('airline-initiated change', id);
  if (!change.available_actions.includes('accept'))
    throw new DuffelError(
      'invalid_state',
      'This change has been acted on, or its flight is cancelled, so it cannot be accepted.',
    );
  await exchange.save({ id, placed: order.id, at: (await exchange.world()).now.toISOString() });
  return { data: await find() };
}
