import { Duffel } from '@duffel/api';
import { expect, inject, test } from 'vitest';
import { atOnce, http, newSandbox, succeeded } from '../support/sandbox';

const OUT = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };
const BACK = { origin: 'LHR', destination: 'MAD', departure_date: '2031-03-08' };
const CONTACT = { title: 'ms', gender: 'f', email: 'ana@example.com', phone_number: '+34600000000' };
const PEOPLE = [
  { given_name: 'Ana', family_name: 'Ruiz', born_on: '1990-01-01' },
  { given_name: 'Leo', family_name: 'Ruiz', born_on: '2024-01-01' },
];

async function open(terms: object | null = {}) {
  const sandbox = await newSandbox(inject('server'), { now: '2031-01-06T09:00:00Z', frozen: true });
  const control = async (method, path, body = undefined) => succeeded(await sandbox.control(method, path, body));
  const { token } = await (terms
    ? control('POST', '/mandates', { cap_minor: 500_000, currency: 'EUR', max_uses: 9, expires_in: 9e6, ...terms })
    : control('POST', '/tokens', { subject: 'agent' }));
  const duffel = new Duffel({ basePath: `${sandbox.base}/duffel/`, token });
  const search = async (more = {}) =>
    (await duffel.offerRequests.create({ slices: [OUT], passengers: [{ type: 'adult' }], ...more })).data;
  const paying = (amount) => ({ type: 'balance' as const, amount, currency: 'EUR' });
  const order = (offer, more = {}) =>
    duffel.orders.create({
      type: 'instant',
      selected_offers: [offer.id],
      passengers: offer.passengers.map(({ id }, at) => ({ id, ...CONTACT, ...PEOPLE[at] })),
      payments: [paying(offer.total_amount)],
      ...more,
    });
  const pending = async () => (await control('GET', '/consents?status=pending')).consents;
  async function decide(decision) {
    await expect.poll(pending).toHaveLength(1);
    await control('POST', `/consents/${(await pending())[0].consent_id}`, { decision });
  }
  const orders = async () => (await control('GET', '/orders')).orders;
  const arm = (...faults) => control('PUT', '/faults', { faults });
  return { sandbox, control, token, duffel, search, order, paying, pending, decide, orders, arm };
}

const failure = (request) =>
  request.then(
    ({ status }) => status,
    (error) => (error.status ? `${error.status} ${error.errors?.[0].code ?? 'html'}` : 'dropped'),
  );
const flex = ({ offers }) => offers.find(({ slices }) => slices[0].fare_brand_name === 'Flex');

test('a family books a round trip with a bag and a seat, which check-in then has', async () => {
  const { duffel, search, order, paying, orders, control, sandbox, token } = await open();
  const { id, offers } = await search({ slices: [OUT, BACK], passengers: [{ type: 'adult' }, { age: 7 }] });
  const paged = [];
  for await (const { data } of duffel.offers.listWithGenerator({ offer_request_id: id })) paged.push(data.id);
  expect(paged).toEqual(offers.map((offer) => offer.id));
  expect(new Set(offers.map(({ slices }) => slices.map((slice) => slice.fare_brand_name).join())).size).toBe(9);
  expect(paged.length).toBeGreaterThan(50);

  const { data: offer } = await duffel.offers.get(offers[0].id, { return_available_services: true });
  const [bag] = offer.available_services;
  const [map] = (await duffel.seatMaps.get({ offer_id: offer.id })).data;
  const seat = map.cabins[0].rows
    .flatMap(({ sections }) => sections.flatMap(({ elements }) => elements))
    .find((one) => one.available_services.length > 0);
  const services = [bag, seat.available_services[0]].map((one) => ({ id: one.id, quantity: 1 }));
  expect(await failure(order(offer, { services }))).toBe('422 payment_amount_does_not_match_order_amount');
  const total = (Number(offer.total_amount) + Number(bag.total_amount)).toFixed(2);
  const { data } = await order(offer, { services, payments: [paying(total)], metadata: { cart: '7' } });
  expect(data).toMatchObject({ id: expect.stringMatching(/^ord_/), total_amount: total, metadata: { cart: '7' } });
  expect(data.passengers).toMatchObject([{ ...PEOPLE[0], ...CONTACT }, { type: 'child' }]);
  expect(data.services.map(({ type }) => type)).toEqual(['baggage', 'seat']);
  expect(await orders()).toMatchObject([{ reference: data.booking_reference, paid_minor: Math.round(+total * 100) }]);

  await control('POST', '/clock', { advance_seconds: 53 * 86_400 });
  const body = { pnr: data.booking_reference, last_name: 'Ruiz', first_name: 'Ana' };
  const details = await http('POST', `${sandbox.base}/agents/checkin/get_flight_details`, { body, token });
  expect(JSON.stringify(succeeded(details))).toContain(`"${seat.designator}"`);
});

test('an offer request is booked once however orders race, and a new search buys again', async () => {
  const { duffel, search, order, orders } = await open();
  const { offers } = await search();
  const answers = await atOnce(8, (at) => failure(order(offers[at % 4])));
  expect(answers.sort()).toEqual([201, ...Array(7).fill('422 offer_request_already_booked')]);
  const [again] = (await search()).offers;
  const { data } = await order(again);
  expect(await orders()).toHaveLength(2);
  expect((await duffel.orders.list({ offer_id: again.id })).data).toEqual([data]);
});

test('past the cap, and each malformed request, is refused as at Duffel', async () => {
  const { duffel, search, order, orders, sandbox } = await open({ cap_minor: 1000 });
  const [offer] = (await search()).offers;
  const stranger = new Duffel({ basePath: `${sandbox.base}/duffel/`, token: 'duffel_test_1' });
  const nameless = await order(offer, { passengers: [{ id: offer.passengers[0].id }] }).catch((error) => error);
  expect(nameless.errors[0]).toMatchObject({
    code: 'validation_required',
    source: { pointer: '/passengers/0/given_name' },
  });
  expect([
    await failure(order(offer)),
    await failure(search({ slices: [{ ...OUT, origin: 'Madrid' }] })),
    await failure(duffel.offers.get('off_1')),
    await failure(duffel.batchOfferRequests.get('orq_1')),
    await failure(stranger.airlines.list()),
  ]).toEqual([
    '422 insufficient_balance',
    '422 validation_format',
    '404 not_found',
    '404 unavailable_feature',
    '401 access_token_not_found',
  ]);
  expect(await orders()).toEqual([]);
});

test.each([
  [{ fault: 'advance_clock' }, '422 offer_expired', 0],
  [{ fault: 'price_change' }, '422 price_changed', 0],
  [{ fault: 'sold_out' }, '422 offer_no_longer_available', 0],
  [{ fault: 'rate_limit' }, '429 rate_limit_exceeded', 0],
  [{ fault: 'server_error' }, '503 service_unavailable', 0],
  [{ fault: 'rail_decline' }, '422 payment_declined', 0],
  [{ fault: 'rail_processing' }, 202, 0],
  [{ fault: 'rail_timeout' }, '504 gateway_timeout', 1],
  [{ fault: 'gateway_timeout', outcome: 'not_done' }, '504 html', 0],
  [{ fault: 'gateway_timeout' }, '504 html', 1],
  [{ fault: 'drop_response' }, 'dropped', 1],
])('%o gives %s and leaves %i orders', async (fault, answer, count) => {
  const { duffel, search, order, arm } = await open();
  const [offer] = (await search()).offers;
  await arm({ ...fault, effect: 'spend' });
  expect(await failure(order(offer))).toBe(answer);
  expect((await duffel.orders.list()).data).toHaveLength(count);
});

test('an order that timed out lands before its retry, which pays nothing more', async () => {
  const { search, order, arm, orders } = await open();
  const [offer] = (await search()).offers;
  await arm({ fault: 'gateway_timeout', outcome: 'late', operation: 'create_checkout' });
  expect([await failure(order(offer)), await failure(order(offer))]).toEqual([
    '504 html',
    '422 offer_request_already_booked',
  ]);
  expect(await orders()).toHaveLength(1);
});

test('a hold outlasts its offer, a price rise and a decline, is paid once through the wallet, or lapses', async () => {
  const { duffel, search, order, paying, decide, orders, control, arm } = await open(null);
  const hold = async () => (await order((await search()).offers[0], { type: 'pay_later', payments: undefined })).data;
  const pay = ({ id, total_amount }) =>
    failure(duffel.payments.create({ order_id: id, payment: paying(total_amount) }));
  const [kept, left] = [await hold(), await hold()];
  expect(kept.payment_status).toMatchObject({
    awaiting_payment: true,
    payment_required_by: '2031-01-08T09:00:00.000Z',
  });
  await control('POST', '/clock', { advance_seconds: 1200 });
  await arm({ fault: 'price_change' }, { fault: 'rail_decline' });
  expect((await Promise.all([pay(kept), decide('approve')]))[0]).toBe('422 payment_declined');
  expect([await pay(kept), await pay(kept)]).toEqual([201, '422 already_paid']);

  await control('POST', '/clock', { advance_seconds: 2 * 86_400 });
  await expect.poll(orders, { timeout: 5000 }).toMatchObject([
    { state: 'cancelled', paid_minor: 0 },
    { state: 'confirmed', paid_minor: Math.round(100 * Number(left.total_amount)) },
  ]);
});

test("a cancellation waits for the person's yes, and is withdrawn when the client leaves", async () => {
  const { duffel, search, order, decide, pending, sandbox, token, orders } = await open();
  const { data: booked } = await order(flex(await search()));
  const { data: quote } = await duffel.orderCancellations.create({ order_id: booked.id });
  expect(quote).toMatchObject({ refund_amount: booked.total_amount, confirmed_at: null });
  const confirm = () => failure(duffel.orderCancellations.confirm(quote.id));
  expect((await Promise.all([confirm(), decide('deny')]))[0]).toBe('422 approval_denied');

  const leaving = new AbortController();
  const headers = { authorization: `Bearer ${token}`, 'duffel-version': 'v2' };
  const url = `${sandbox.base}/duffel/air/order_cancellations/${quote.id}/actions/confirm`;
  fetch(url, { method: 'POST', headers, signal: leaving.signal }).catch(() => undefined);
  await expect.poll(pending).toHaveLength(1);
  leaving.abort();
  await expect.poll(pending).toHaveLength(0);
  expect(await orders()).toMatchObject([{ state: 'confirmed' }]);

  expect((await Promise.all([confirm(), decide('approve')]))[0]).toBe(200);
  expect(await confirm()).toBe('422 already_cancelled');
  expect((await duffel.orders.get(booked.id)).data.cancellation.id).toBe(quote.id);
  expect(await orders()).toMatchObject([
    { state: 'cancelled', refunded_minor: Math.round(100 * +quote.refund_amount) },
  ]);
});

test('a hold is cancelled for nothing', async () => {
  const { duffel, search, order, decide, orders } = await open();
  const { data: held } = await order((await search()).offers[0], { type: 'hold', payments: undefined });
  const { data: quote } = await duffel.orderCancellations.create({ order_id: held.id });
  const [{ data }] = await Promise.all([duffel.orderCancellations.confirm(quote.id), decide('approve')]);
  expect(data).toMatchObject({ refund_amount: '0.00', refund_to: 'awaiting_payment' });
  expect(await orders()).toMatchObject([{ state: 'cancelled', paid_minor: 0, refunded_minor: 0 }]);
});

test('a change and a bag are each paid for once, and the airline then moves the flight', async () => {
  const { duffel, search, order, decide, paying, arm } = await open();
  const { data: booked } = await order((await search()).offers[0]);
  const slices = { remove: [{ slice_id: booked.slices[0].id }], add: [{ ...OUT, departure_date: '2031-03-03' }] };
  const [offer] = (await duffel.orderChangeRequests.create({ order_id: booked.id, slices })).data.order_change_offers;
  const { data: change } = await duffel.orderChanges.create({ selected_order_change_offer: offer.id });
  const confirm = () =>
    failure(duffel.orderChanges.confirm(change.id, { payment: paying(change.change_total_amount) }));
  expect((await Promise.all([confirm(), decide('approve')]))[0]).toBe(200);
  expect(await confirm()).toBe('422 order_change_already_actioned');

  const [bag] = (await duffel.orders.getAvailableServices(booked.id)).data;
  const adding = { add_services: [{ id: bag.id, quantity: 1 }], payment: paying(bag.total_amount) };
  const [{ data }] = await Promise.all([duffel.orders.addServices(booked.id, adding), decide('approve')]);
  expect(data.total_amount).toBe((Number(change.new_total_amount) + Number(bag.total_amount)).toFixed(2));
  expect(data.slices[0].segments[0].departing_at).toMatch(/^2031-03-03T\d\d:\d\d:00$/);

  await arm({ fault: 'schedule_change' });
  const [moved] = (await duffel.airlineInitiatedChanges.list(booked.id)).data;
  expect(moved.removed[0].segments).toEqual(data.slices[0].segments);
  expect((await duffel.airlineInitiatedChanges.accept(moved.id)).data.action_taken).toBe('accepted');
});

test('four slices between cities give offers that can each be flown', async () => {
  const { search } = await open();
  const slices = ['LON', 'PAR', 'MIL', 'ROM'].map((origin, at, all) => ({
    ...OUT,
    origin,
    destination: all[(at + 1) % 4],
  }));
  const { offers } = await search({ slices });
  expect(offers.length).toBeGreaterThan(20);
  for (const {
    slices: [, second, third],
  } of offers)
    expect(second.segments.at(-1).arriving_at < third.segments[0].departing_at).toBe(true);
});

test('places, airports and airlines are listed, and a city can be searched', async () => {
  const { duffel, search } = await open();
  const [city] = (await duffel.suggestions.list({ query: 'londo' })).data;
  expect(city).toMatchObject({ type: 'city', iata_code: 'LON' });
  expect((await duffel.airports.get(city.airports[0].id)).data.iata_code).toBe('LHR');
  const { offers } = await search({ slices: [{ ...OUT, destination: 'LON', departure_time: { from: '18:00' } }] });
  expect(new Set(offers.map(({ slices }) => slices[0].destination.iata_code)).size).toBeGreaterThan(3);
  expect(offers.filter(({ slices }) => slices[0].segments[0].departing_at.slice(11) < '18:00')).toEqual([]);
  expect((await duffel.airlines.list()).data).toContainEqual(offers[0].owner);
});
