import { html } from 'hono/html';
import { Refusal, type RefusalCode } from '@/lib/base/refusal';
import { hashJson } from '@/lib/crypto/hash';
import type { BreakdownLine } from '@/lib/payments/quotes';
import { type Answer, amounts, field, type Page, paragraphs, postButton, type Row } from './page';
import { Stopped, type Visit } from './visit';

/** One call that is ready to be made. However often its form is sent, it is that same call, which acts once. */
export interface Checkout {
  operation:
    | 'place_order'
    | 'create_checkout'
    | 'change_order'
    | 'cancel_order'
    | 'return_shop_order'
    | 'cancel_shop_order';
  input: object;
  /** What a card must pay. */
  totalMinor: number;
  currency: string;
  items: Row[];
  breakdown: BreakdownLine[];
  notes: string[];
  /** The page that it was made from. */
  back: string;
  /** Set for a change to an order, which waits for the person. */
  consent?: { id: string; wait: 'get_order_consent_status' | 'get_shop_consent_status' };
  /** A hash of the form that it came from. */
  key?: string;
  /** Set from when it is sent until it is clearly refused. */
  sent?: { mandateId?: string | undefined } | undefined;
  /** The page of the order that it led to. */
  done?: string;
}

const OVER_LIMIT = "It is over the card's spending limit.";
const DECLINES: Partial<Record<RefusalCode, string>> = {
  cap_exceeded: OVER_LIMIT,
  budget_exhausted: OVER_LIMIT,
  mandate_consumed: 'The card allows no more purchases.',
  mandate_revoked: 'Its holder has cancelled the card.',
  mandate_expired: 'The card is no longer active.',
  merchant_mismatch: 'The card cannot be used at this shop.',
  currency_mismatch: 'The card cannot pay in this currency.',
  payment_declined: 'The bank did not approve the payment.',
};
const WAITS: Partial<Record<RefusalCode, string>> = {
  payment_action_required: 'The bank is asking the cardholder to confirm this payment on their own device.',
  payment_processing: 'The bank is still processing this payment. It may yet succeed or fail.',
  payment_ambiguous: 'The bank has not said whether this went through.',
};

/** The same form sent again after a payment was tried leads back to that payment, and not to a new quote. */
export async function openCheckout(visit: Visit, form: object, quote: () => Promise<Checkout>): Promise<Answer> {
  const [key, latest] = [hashJson(JSON.stringify(form)), visit.cart.checkout];
  const earlier = latest === undefined ? undefined : await visit.load<Checkout>(latest);
  if (earlier?.sent && (earlier.key === key || !earlier.done)) return visit.to(`/payment/${latest}`);
  const id = visit.parts.kernel.newId('pay');
  await visit.save(id, { ...(await quote()), key });
  await visit.keep({ checkout: id });
  return visit.to(`/review/${id}`);
}

export async function findCheckout(visit: Visit): Promise<Checkout> {
  const checkout = await visit.load<Checkout>(visit.id);
  if (checkout && (checkout.sent || checkout.consent || visit.cart.checkout === visit.id)) return checkout;
  throw new Refusal(
    'not_found',
    'This checkout is out of date, and nothing was paid for it. Start from your cart or trip.',
  );
}

function summaryOf(visit: Visit, { items, breakdown, totalMinor, currency, notes }: Checkout, hidesFee = false) {
  const lines = breakdown.filter(({ kind }) => !hidesFee || kind !== 'fee');
  const rows = lines.map(({ label, amount_minor }): Row => [label, amount_minor]);
  const total = hidesFee ? rows.reduce((sum, [, minor]) => sum + minor, 0) : totalMinor;
  return html`<section class="card" aria-label="Order summary"><h2>Order summary</h2>
${items.length > 0 && amounts(visit, currency, items)}${paragraphs(notes)}${amounts(visit, currency, rows, ['Total', total])}</section>`;
}

export async function reviewPage(visit: Visit): Promise<Answer> {
  const checkout = await findCheckout(visit);
  const payment = visit.to(`/payment/${visit.id}`);
  if (checkout.sent) return payment;
  const body = html`<div class="narrow">${summaryOf(visit, checkout, visit.has('late_fee'))}
<a class="button" href="${payment}">Continue to payment</a> <a class="button plain" href="${visit.to(checkout.back)}">Make changes</a></div>`;
  return { title: 'Review your order', body };
}

const waitingPage = (visit: Visit, why: string): Page => ({
  title: 'Not confirmed yet',
  body: html`<div class="card narrow"><p>${why}</p><p>Do not order again. Checking never charges twice.</p>
${postButton(visit.to(`/payment/${visit.id}`), 'Check again')}</div>`,
});

function cardPage(visit: Visit, checkout: Checkout, problem?: string): Page {
  const part = (label: string, name: string, autocomplete: string) =>
    field(label, name, undefined, { autocomplete, inputmode: 'numeric', required: true });
  const body = html`<div class="two">${summaryOf(visit, checkout)}
<form class="card" method="post" action="${visit.to(`/payment/${visit.id}`)}"><h2>Card</h2>
${part('Card number', 'number', 'cc-number')}${part('Expiry (MM/YY)', 'expiry', 'cc-exp')}${part('Security code (CVC)', 'cvc', 'cc-csc')}
<button>Pay ${visit.money(checkout.totalMinor, checkout.currency)}</button>
<a class="button plain" href="${visit.to(checkout.back)}">Make changes</a></form></div>`;
  return { title: 'Payment', body, problem, status: problem ? 402 : 200 };
}

export async function paymentPage(visit: Visit): Promise<Answer> {
  const checkout = await findCheckout(visit);
  if (checkout.sent) return checkout.done ?? waitingPage(visit, 'This was sent, and its outcome is not known yet.');
  return checkout.totalMinor > 0 ? cardPage(visit, checkout) : visit.to(`/requests/${visit.id}`);
}

export async function pay(visit: Visit): Promise<Answer> {
  const checkout = await findCheckout(visit);
  const declined = (why: string): Page => cardPage(visit, checkout, `Your card was declined. ${why} Nothing was paid.`);
  let mandateId = checkout.sent?.mandateId;
  if (!mandateId && checkout.totalMinor > 0) {
    const { number = '', expiry = '', cvc = '' } = visit.fields;
    const { sandbox, address } = visit.requester;
    mandateId = await visit.parts.readCard(sandbox.id, address, { number, expiry, cvc });
    if (!mandateId) return declined('Check its number, expiry and security code.');
  }
  const { operation, input } = checkout;
  if (!checkout.sent) await visit.save(visit.id, Object.assign(checkout, { sent: { mandateId } }));

  async function done({ order }: { order: { id: string } }): Promise<void> {
    if (checkout.done) return;
    const path = `/orders/${operation.includes('shop') || operation === 'place_order' ? 'goods' : 'flights'}/${order.id}`;
    await visit.save(visit.id, Object.assign(checkout, { done: visit.to(path, { placed: checkout.consent ? 0 : 1 }) }));
    if (visit.cart.checkout === visit.id)
      await visit.keep(operation === 'place_order' ? { lines: [], typed: {} } : { flights: [], typed: {} });
  }
  try {
    await visit.call(operation, input, { mandateId, done });
    return checkout.done ?? visit.to('/orders');
  } catch (stopped) {
    const error = stopped instanceof Stopped ? stopped.error : undefined;
    if (!error) throw stopped;
    if (checkout.done) return checkout.done;
    const [wait, decline] = [WAITS[error.code], DECLINES[error.code]];
    const pause = error.retry_after ? ` Check again in ${Math.ceil(error.retry_after)} s.` : '';
    if (error.retryable) return waitingPage(visit, (wait ?? error.message) + pause);
    await visit.save(visit.id, { ...checkout, sent: undefined });
    if (decline && mandateId) return declined(decline);
    throw stopped;
  }
}
