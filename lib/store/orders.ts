import { html } from 'hono/html';
import { counted } from '@/lib/base/counted';
import { invalidRequest } from '@/lib/base/refusal';
import type { OutputOf } from '@/lib/registry/operation-types';
import { MAX_BAGS, readFlightId } from '@/lib/services/flights/request';
import { SHIPPING } from '@/lib/services/shop/tariff';
import { wallTime } from '@/lib/travel/itinerary';
import { fullName } from '@/lib/travel/passengers';
import { type Checkout, findCheckout } from './checkout';
import { describeFlight, describeRules } from './flights';
import { type Answer, amounts, count, type Markup, type Page, paragraphs, postButton, type Row } from './page';
import { describeAddress } from './shop';
import type { Visit } from './visit';

type Order = OutputOf<'get_order' | 'get_shop_order'>['order'];

const utc = (instant: string): string => `${wallTime(instant)} UTC`;
const statusOf = ({ status }: Order): string => (status === 'held' ? 'waiting for its payment' : status);
const itemsOf = (order: Order): string =>
  'item' in order ? order.item : order.items.map(({ quantity, title }) => `${quantity} × ${title}`).join('; ');

export async function ordersPage(visit: Visit): Promise<Page> {
  const cards: Markup[] = [];
  for (const [kind, list] of [
    ['goods', 'list_shop_orders'],
    ['flights', 'list_orders'],
  ] as const) {
    const { orders, next } = await visit.call(list, { after: visit.text(kind) });
    for (const order of orders) {
      cards.push(html`<article class="card"><h2><a href="${visit.to(`/orders/${kind}/${order.id}`)}">Order ${order.id}</a></h2>
<p>${itemsOf(order)}</p><p class="soft">${visit.money(order.total_minor, order.currency)}, ${statusOf(order)}</p></article>`);
    }
    if (next) cards.push(html`<p><a href="${visit.to('/orders', { [kind]: next })}">Older orders of ${kind}</a></p>`);
  }
  return {
    title: 'Your orders',
    body: html`<div class="narrow">${cards.length > 0 ? cards : 'You have no orders.'}</div>`,
  };
}

function orderPage(visit: Visit, order: Order, notes: string[], rows: Row[], actions: Markup | false): Page {
  const { id, currency, refunded_minor: refunded, history } = order;
  const body = html`<div class="two"><section class="card"><h2>Order ${id}</h2><p>Status: ${statusOf(order)}.</p>${paragraphs(notes)}
${amounts(visit, currency, refunded > 0 ? [...rows, ['Refunded', refunded]] : rows, ['Total paid', order.paid_minor])}</section>
<section class="card"><h2>History</h2>${paragraphs(history.map(({ at, description }) => `${utc(at)}: ${description}`))}${actions}</section></div>`;
  return {
    title: visit.text('placed') && order.status === 'confirmed' ? 'Thank you for your order' : 'Your order',
    body,
  };
}

export async function goodsOrderPage(visit: Visit): Promise<Page> {
  const { order } = await visit.call('get_shop_order', { order_id: visit.id });
  const here = visit.to(`/orders/goods/${order.id}`);
  const notes = [
    `Deliver to ${describeAddress(order.shipping_address)}.`,
    `${SHIPPING[order.shipping_option].title}: it ships at ${utc(order.ships_at)} and arrives by ${utc(order.arrives_at)}.`,
    `It can be cancelled until it ships, and returned from its arrival until ${utc(order.return_by)}.`,
  ];
  const rows = order.items.map(
    ({ quantity, title, total_minor }): Row => [`${quantity} × ${title}, with tax`, total_minor],
  );
  const shipping = order.total_minor - rows.reduce((sum, [, minor]) => sum + minor, 0);
  const returning = html`<form method="post" action="${here}/return"><fieldset><legend>How many to return</legend>
${order.items.map(({ id, title, quantity, returned }) => count(title, `return:${id}`, 0, 0, quantity - returned))}
</fieldset><button class="plain">Ask to return</button></form>`;
  const actions =
    order.status === 'delivered'
      ? returning
      : order.status === 'confirmed' && postButton(`${here}/cancel`, 'Ask to cancel this order', {}, 'plain');
  return orderPage(visit, order, notes, [...rows, ['Shipping, with tax', shipping]], actions);
}

export async function flightOrderPage(visit: Visit): Promise<Page> {
  const { order } = await visit.call('get_order', { order_id: visit.id });
  const { id, pnr, flights, currency } = order;
  const here = visit.to(`/orders/flights/${id}`);
  const notes = [
    `Booking reference ${pnr}, for ${order.passengers.map(fullName).join(', ')}, with ${counted(order.bags, 'checked bag')}.`,
    ...(order.disruption ? [order.disruption] : []),
    ...flights.map((leg) => `${describeFlight(leg.itinerary)}, ${leg.status}. ${describeRules(visit, leg, currency)}`),
  ];
  const changes = flights.map(({ id: flight, origin, destination, cabin }) => {
    const { party, date: departure_date } = readFlightId('The flight', flight);
    const search = visit.to('/flights', { order: id, origin, destination, departure_date, cabin, ...party });
    return html`<p><a href="${search}">Change the flight from ${origin} to ${destination}</a></p>`;
  });
  const actions =
    order.status === 'confirmed' &&
    html`<h2>Change or cancel</h2>${changes}<form class="row" method="post" action="${here}/change">
${count('Checked bags in all', 'bags', order.bags, 0, MAX_BAGS)}<button class="plain">Ask to change bags</button></form>
<p>Cancelling now would give back ${visit.money(order.refundable_minor, currency)}.</p>
${postButton(`${here}/cancel`, 'Ask to cancel this order', {}, 'plain')}`;
  const rows = flights.map((leg): Row => [`${leg.origin}–${leg.destination}, ${leg.fare} fare`, leg.total_minor]);
  return orderPage(visit, order, notes, rows, actions);
}

function changesFor(visit: Visit, action: Checkout['operation']): object {
  const flight = visit.text('flight');
  if (action === 'change_order')
    return { flights: flight && [{ id: flight, fare: visit.text('fare') }], bags: visit.number('bags') };
  if (action !== 'return_shop_order') return {};
  const items = Object.keys(visit.fields)
    .filter((name) => name.startsWith('return:') && visit.number(name))
    .map((name) => ({ id: name.slice('return:'.length), quantity: visit.number(name) }));
  if (items.length === 0) throw invalidRequest('Say how many of an item to return.');
  return { items };
}

/** Asks the person, who answers in their own modal. */
export const asking = (action: Checkout['operation']) =>
  async function ask(visit: Visit): Promise<Answer> {
    const isGoods = action.includes('shop');
    const wanted = { order_id: visit.id, ...changesFor(visit, action) };
    const asked = await visit.call(isGoods ? 'request_shop_consent' : 'request_order_consent', { action, ...wanted });
    const checkout: Checkout = {
      operation: action,
      input: { ...wanted, consent_token: asked.token },
      totalMinor: Math.max(0, asked.difference_minor),
      currency: asked.currency,
      items: [],
      breakdown: [],
      notes: [asked.human_readable],
      back: `/orders/${isGoods ? 'goods' : 'flights'}/${visit.id}`,
      consent: { id: asked.consent_id, wait: isGoods ? 'get_shop_consent_status' : 'get_order_consent_status' },
    };
    if (!(await visit.load(asked.consent_id))) await visit.save(asked.consent_id, checkout);
    return visit.to(`/requests/${asked.consent_id}`);
  };

export async function requestPage(visit: Visit): Promise<Answer> {
  const { consent, notes, totalMinor, back, sent } = await findCheckout(visit);
  const payment = visit.to(`/payment/${visit.id}`);
  if (!consent || sent) return payment;
  const { status } = await visit.call(consent.wait, { consent_id: consent.id, wait_seconds: 1 });
  const link = (path: string, label: string): Markup => html`<a class="button" href="${path}">${label}</a>`;
  const order = link(visit.to(back), 'Back to the order');
  const steps: Record<typeof status, [string, Markup]> = {
    pending: ['Waiting for the account holder to approve', link(visit.to(`/requests/${visit.id}`), 'Check again')],
    approved: [
      'Approved: confirm to finish',
      totalMinor > 0 ? link(payment, 'Continue to payment') : postButton(payment, 'Confirm'),
    ],
    denied: ['The account holder said no', order],
    expired: ['The account holder did not answer in time', order],
    used: ['This has been done', order],
  };
  const [title, next] = steps[status];
  return { title, body: html`<div class="card narrow">${paragraphs(notes)}${next}</div>` };
}
