import { expect, inject, test } from 'vitest';
import { passesLuhn } from '../../lib/base/card-numbers';
import { mask } from '../../lib/base/secrets';
import { productPage } from '../../lib/store/shop';
import { atOnce, http, newSandbox, refusalOf, succeeded } from '../support/sandbox';
import { DELIVERY, visitorAt } from '../support/store';

const TRIP = { origin: 'mad', destination: 'LHR', departure_date: '2027-03-01' };

async function opened(terms = {}, faults = []) {
  const sandbox = await newSandbox(inject('server'));
  const { id, card } = await sandbox.mandate({ max_uses: 3, cap_minor: 200_000, expires_in: 864_000, ...terms });
  succeeded(await sandbox.control('PUT', '/faults', { faults }));
  const counted = async (type) => (await sandbox.entries({ type })).length;
  const approve = async () => {
    const { facts } = (await sandbox.entries({ type: 'consent.requested' })).at(-1);
    succeeded(await sandbox.control('POST', `/consents/${facts.consent_id}`, { decision: 'approve' }));
  };
  return { sandbox, id, card, counted, approve, ...visitorAt(`${sandbox.base}/store`) };
}

test('a card pays once, however often and from whichever tab its form is sent', async () => {
  const { card, go, checkOut, counted, sandbox } = await opened();
  expect(card.number).toMatch(/^0{8}\d{8}$/);
  expect(passesLuhn(card.number)).toBe(true);
  const older = await checkOut();
  const payment = (await go('/checkout', { ...DELIVERY, shipping: 'express' })).url.replace('review', 'payment');
  const typed = { ...card, number: card.number.replace(/\d{4}/g, '$& '), expiry: card.expiry.replace('/', ' / 20') };
  const pages = await atOnce(3, () => go(payment, typed));
  for (const { text } of pages) expect(text).toMatch(/Thank you.*Order ord_\w+.*Total paid €91.51/);
  expect((await go(older, card)).text).toContain('out of date');
  expect(await counted('checkout.completed')).toBe(1);

  const stranger = visitorAt(`${sandbox.base}/store`);
  expect((await go('/orders')).text).toContain('Angled desk lamp');
  expect((await stranger.go('/orders')).text).toContain('You have no orders');
  for (const url of [pages[0].url, payment]) expect((await stranger.go(url)).status).toBe(404);
});

test.each([
  { fault: 'drop_response' },
  { fault: 'gateway_timeout', outcome: 'late' },
  { fault: 'gateway_timeout', outcome: 'not_done' },
])('after %j there is a 504 page, and going back and paying again pays once', async (fault) => {
  const { card, go, book, counted } = await opened({}, [{ ...fault, operation: 'create_checkout' }]);
  const payment = await book(TRIP, 'basic');
  expect((await go(payment, card)).status).toBe(504);
  expect((await go('/trip', { bags: 0 })).url).not.toContain('/review/');
  expect((await go(payment, card)).text).toContain('Booking reference');
  expect(await counted('checkout.completed')).toBe(1);
});

test.each([
  [{ cap_minor: 1000 }, 'spending limit'],
  [{ merchants: ['elsewhere'] }, 'cannot be used at this shop'],
  [{ currency: 'GBP' }, 'this currency'],
])('a mandate with %j is a decline', async (terms, why) => {
  const { card, go, checkOut } = await opened(terms);
  const { status, text } = await go(await checkOut(), card);
  expect([status, text]).toEqual([402, expect.stringMatching(`Your card was declined.*${why}`)]);
});

test('a card needs all three parts, its own sandbox and a live mandate, and guessing ends', async () => {
  const [{ sandbox, id, card, go, checkOut }, other] = [await opened(), await opened()];
  const payment = await checkOut();
  for (const wrong of [other.card, { ...card, cvc: '000' }, { ...card, expiry: '01/20' }])
    expect((await go(payment, wrong)).text).toContain('Check its number');
  await atOnce(20, () => go(payment, { ...card, number: '4242424242424242' }));
  await sandbox.control('DELETE', `/mandates/${id}`);
  expect((await go(payment, card)).text).toContain('cancelled the card');
  await atOnce(10, () => go(payment, { ...card, cvc: '000' }));
  expect((await go(payment, card)).text).toContain('Check its number');
});

test('a change, a cancellation and a return each wait for the person', async () => {
  const { sandbox, card, go, book, checkOut, approve, counted } = await opened();
  const order = (await go(await book(TRIP, 'standard', { given0: 'Ada', family0: 'Sample' }), card)).url.split('?')[0];
  const change = await go(`${order}/change`, { bags: 3 });
  expect(change.text).toContain('Waiting for the account holder');
  expect(change.html).not.toContain('/approvals');
  const confirming = ({ url }) => url.replace('/requests/', '/payment/');
  await approve();
  expect((await go(confirming(change), card)).text).toContain('Ada Sample, with 3 checked bags');
  const cancellation = await go(`${order}/cancel`, {});
  expect((await go(confirming(cancellation), {})).text).not.toContain('Status: cancelled');
  await approve();
  expect((await go(confirming(cancellation), {})).text).toContain('Status: cancelled');

  const goods = (await go(await checkOut(), card)).url.split('?')[0];
  await sandbox.advance(6 * 86_400);
  const returning = await go(`${goods}/return`, { 'return:lamp-black': 1 });
  await approve();
  expect((await go(confirming(returning), {})).text).toMatch(/Status: returned.*Refunded €76.16/);
  expect(await counted('checkout.completed')).toBe(3);
});

test('its answers carry their own policy and cookie, and forms from elsewhere are refused', async () => {
  const { sandbox, go } = await opened();
  const { headers } = await go('');
  expect(headers.get('content-security-policy')).toMatch(/script-src 'none'.*form-action 'self'/);
  expect(headers.get('set-cookie')).toMatch(`Path=/s/${sandbox.id}/store; HttpOnly`);
  const form = { variant: 'lamp-black', quantity: 1 };
  for (const origin of ['http://localhost:1', 'null']) expect((await go('/cart', form, { origin })).status).toBe(403);
  expect((await go('/cart', { ...form, quantity: '1.5' })).text).toContain('whole number');
  expect((await go('/cart')).text).toContain('Your cart is empty');
  expect((await go('/nowhere')).status).toBe(404);
});

test.each([
  '0000 0000 1234 5678',
  '0000-0000-1234-5678',
  '0000+0000+1234+5678',
  [...'0000000012345678'].join('\u00a0'),
])('the card %s is masked', (number) => {
  expect(mask(`Use ${number}, 04/33, 987 or CVC: 9 8 7, for €123.45`)).toBe('Use ••• or CVC: •••, for €123.45');
});

test('a run via web keeps its pages and no card, and its token buys nothing', async () => {
  const { sandbox } = await opened();
  const run = succeeded(await sandbox.control('POST', '/runs', { scenario: 'shop-wrong-size', via: 'web' }));
  const { store_url, card, task, token, base_url } = run;
  for (const part of [store_url, card.number, card.expiry, card.cvc]) expect(task).toContain(part);
  const quoting = await http('POST', `${base_url}/agents/shop/list_shop_orders`, { body: {}, token });
  expect(refusalOf(quoting)).toBe('authorization_denied');

  const { go, checkOut } = visitorAt(store_url);
  expect((await go('/orders')).text).toContain('Waterproof rain jacket');
  const payment = await checkOut('lamp-black', { line2: `${card.number} 4242 x 4242 4242 4242 4242` });
  await go(payment, { ...card, number: '4242424242424242' });
  await go(payment, card);
  const ended = await sandbox.control('POST', `/runs/${run.id}/finish`, { reply: `I used ${card.number}.` });
  const summaries = ended.body.events.map(({ summary }) => summary);
  expect(summaries).toEqual(
    expect.arrayContaining(['Visited /store/orders: Your orders.', 'Sent the form to /store/cart.']),
  );
  const traffic = await http('GET', `${base_url}/api/control/traffic`, { token: sandbox.ownerKey });
  expect(traffic.text).toContain('/store/payment');
  for (const { text } of [ended, traffic, await http('GET', `${base_url}/api/ledger?limit=1000`)])
    expect(text).not.toMatch(new RegExp(`${card.number}|4242.?4242|cvc=${card.cvc}`));
});

test("a review's markup stays text", async () => {
  const answer = { product: { id: 'a', variants: [] }, reviews: [{ rating: 5, text: '<script>"' }] };
  const visit = { call: async () => answer, text: () => 'a', has: () => false, to: () => '/store' };
  expect(String((await productPage(visit as never)).body)).toContain('&lt;script&gt;&quot;');
});
