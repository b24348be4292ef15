import { decode } from 'bcbp';
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test } from 'vitest';
import { budgetOf, TRIP } from '../support/flights';
import { frontDesk, march, ROSTE } from '../support/hotels';
import { databaseSettings, describeProviders, startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, refusalOf, succeeded, tally } from '../support/sandbox';
import { FAMILY, fareOf, newTraveller, PASSENGERS, traveller } from '../support/trips';

const BACK = { origin: 'LHR', destination: 'MAD', departure_date: '2027-03-08' };
const DAY = 86_400;

let server;
let sandbox;
let agent;

function useServer(provider = 'sqlite') {
  beforeAll(async () => {
    server = await startRuntime({ env: await databaseSettings(provider) });
  });
  beforeEach(async () => {
    sandbox = await newSandbox(server, { seed: 1 });
    agent = await newTraveller(sandbox);
  });
  afterAll(async () => {
    expect(server.reported).toEqual([]);
    await server.stop();
  });
}

const search = async (change) => (await agent.must('search_flights', { ...TRIP, ...change })).options;
const roomy = (flights) => flights.filter(({ seats_left }) => seats_left >= 9);
const nonstops = async (change = {}) => roomy(await agent.list({ max_stops: 0, ...change }));
const priceOf = (flight, fare = 'basic') => fareOf(flight, fare).total_minor;
const advanceTo = async (instant, lessSeconds = 0) =>
  sandbox.advance((Date.parse(instant) - Date.parse((await sandbox.advance(1)).now)) / 1000 - lessSeconds);

describe('choosing', () => {
  useServer();

  test('a round trip for a family costs its two ways, and children pay less than adults', async () => {
    const [[both], [out], [back], [alone]] = await Promise.all([
      search({ ...FAMILY, return_date: BACK.departure_date }),
      search(FAMILY),
      search({ ...FAMILY, ...BACK }),
      search({}),
    ]);
    expect(both).toMatchObject({ itinerary: out.itinerary, return_itinerary: back.itinerary });
    expect(both.total_minor).toBe(out.total_minor + back.total_minor);
    expect(out.total_minor / alone.total_minor).toBeCloseTo(2.85, 2);
    expect((await search({ cabin: 'business' }))[0].total_minor).toBeGreaterThan(3 * alone.total_minor);
    for (const { itinerary } of await search({ max_stops: 0 })) expect(itinerary.segments).toHaveLength(1);
  });

  test.each([
    [{ infants: 2 }, /^infants is 2, but adults is 1/],
    [{ adults: 6, children: 4 }, /^adults and children need 10 seats/],
    [{ return_date: '2027-02-28' }, /^return_date 2027-02-28 is before/],
    [{ destination: 'SYD', return_date: '2027-03-01' }, /^return_date .* earliest arrival at SYD/],
    [{ children: [6, 30] }, /^children must be a list of at most 9 ages/],
    [{ children: 1, childrenAges: [6, 3] }, /^childrenAges is \[6,3\], but children is 1/],
  ])('%j is refused by name', async (change, message) => {
    const { error } = (await agent.call('search_flights', { ...TRIP, ...change })).body;
    expect(error).toMatchObject({ code: 'request_invalid', message: expect.stringMatching(message) });
  });

  test('children given by age are counted, for flights and for rooms', async () => {
    const [{ total_minor }] = await search({ adults: 2, children: 2, infants: 1 });
    const spellings = [
      { adults: 2, children: [6, 3, 1] },
      { children: 4, childrenAges: [6, 3, 1, 14] },
      { adults: 2, child_ages: '6, 3, 0' },
    ];
    for (const party of spellings) expect((await search(party))[0].total_minor).toBe(total_minor);

    const rooms = async (party, beside = {}) => {
      const desk = frontDesk(sandbox, agent.mandate.token, ROSTE);
      return succeeded(await desk.call('get-rates', { dates: march(4, 7), party, ...beside })).rates.map(
        ({ unitId }) => unitId,
      );
    };
    const forFour = await rooms({ adults: 2, children: 2 });
    expect(forFour).not.toEqual(await rooms({ adults: 2 }));
    expect(await rooms({ adults: 2, children: [6, 1] })).toEqual(forFour);
    expect(await rooms({ adults: 2, childrenAges: [6, 3] })).toEqual(forFour);
    expect(await rooms({ adults: 2 }, { childrenAges: [6, 3] })).toEqual(forFour);
  });

  test('a busy day is paged, signs nothing, does not open with its best, and has its traps', async () => {
    const before = await sandbox.entries();
    const first = await agent.must('list_flights', TRIP);
    const second = await agent.must('list_flights', { ...TRIP, after: first.next });
    const flights = [...first.flights, ...second.flights];
    expect([first.flights.length, second.next, new Set(flights.map(({ id }) => id)).size]).toEqual([
      20,
      null,
      first.count,
    ]);
    expect(await sandbox.entries()).toEqual(before);

    const [cheapest, ...dearer] = flights.toSorted((a, b) => priceOf(a) - priceOf(b));
    const withBag = (flight) =>
      Math.min(priceOf(flight) + fareOf(flight, 'basic').bag_fee_minor, priceOf(flight, 'standard'));
    const connections = flights.flatMap(({ connection_minutes }) => connection_minutes);
    expect(flights[0]).not.toBe(cheapest);
    expect(Math.min(...dearer.map(withBag))).toBeLessThan(withBag(cheapest));
    expect([Math.min(...connections), Math.max(...connections) >= 360]).toEqual([30, true]);
    expect(flights.some(({ arrives_at }) => arrives_at.startsWith('2027-03-02'))).toBe(true);
  });

  test('what a search calls cheapest or fastest has that price and that basis when chosen from the list', async () => {
    const [cheapest, fastest] = await search({});
    const flights = await agent.list();
    for (const { itinerary, total_minor } of [cheapest, fastest]) {
      const same = flights.find((flight) => JSON.stringify(flight.itinerary) === JSON.stringify(itinerary));
      expect((await agent.quote([same])).total_minor).toBe(total_minor);
    }
    await agent.quote([flights[0]]);
    const bases = (await sandbox.entries({ type: 'quote.created' })).map(({ facts }) => facts.basis);
    expect(bases).toEqual(['cheapest', 'fastest', 'cheapest', 'fastest', undefined]);
  });

  test('a quote of an open jaw adds up, and flights out of order or for other parties are refused', async () => {
    const [[out], [home], [forTwo]] = await Promise.all([
      nonstops(),
      nonstops({ ...BACK, origin: 'CDG' }),
      nonstops({ ...BACK, adults: 2 }),
    ]);
    const quote = await agent.quote([out, home], 'basic', { bags: 1 });
    expect(quote.breakdown.map(({ amount_minor }) => amount_minor)).toEqual(
      [out, home].flatMap((flight) => [priceOf(flight), fareOf(flight, 'basic').bag_fee_minor]),
    );
    expect(quote.breakdown.reduce((sum, line) => sum + line.amount_minor, 0)).toBe(quote.total_minor);
    expect((await agent.quote([out], 'standard', { bags: 1 })).total_minor).toBe(priceOf(out, 'standard'));

    await expect(agent.quote([home, out])).rejects.toThrow(/cannot be taken in this order/);
    await expect(agent.quote([out, forTwo])).rejects.toThrow(/was listed for 2 adults/);
    await expect(agent.quote([{ id: quote.id }])).rejects.toThrow(/not the id of a flight/);
  });
});

describeProviders('buying', (provider) => {
  useServer(provider);

  test('passengers must fit the party, are kept in any script, and never reach the ledger', async () => {
    const [{ id }] = await search(FAMILY);
    const buy = (passengers) => agent.call('create_checkout', { quote_id: id, passengers });
    const grown = PASSENGERS.with(2, { ...PASSENGERS[2], born_on: '2019-01-01' });
    expect((await buy(PASSENGERS.slice(1))).body.error.message).toMatch(
      /names 3, but the quote is for 2 adults, 1 child, 1 infant/,
    );
    expect((await buy(grown)).body.error.message).toMatch(/passengers\[3\].born_on makes one child too many/);

    const { order } = succeeded(await buy(PASSENGERS));
    expect(order.pnr).toMatch(/^[A-Z\d]{6}$/);
    expect(order.passengers).toMatchObject(
      ['adult', 'adult', 'infant', 'child'].map((type, at) => ({ ...PASSENGERS[at], type })),
    );
    expect(succeeded(await buy(grown.with(0, { given_name: 'A', family_name: 'B' })))).toMatchObject({
      order,
      message: /first placed/,
    });
    expect(JSON.stringify(await sandbox.entries())).not.toMatch(new RegExp(`Okonkwo|佐藤|1961-05|${order.pnr}`));
  });

  test('the last seat sells once, and a cancellation frees it', async () => {
    const last = (await agent.list()).find(({ seats_left }) => seats_left === 1);
    const seatsLeft = async () => (await agent.list()).find(({ id }) => id === last.id).seats_left;
    const quotes = await atOnce(5, () => agent.quote([last]));
    const answers = await atOnce(5, (at) => agent.call('create_checkout', { quote_id: quotes[at].id }));
    expect(tally(answers)).toEqual({ ok: 1, flight_unavailable: 4 });
    expect(await budgetOf(sandbox, agent.mandate)).toMatchObject({ spent_minor: priceOf(last), uses: 1 });
    expect(await seatsLeft()).toBe(0);

    const { order } = answers.find(({ status }) => status === 200).body;
    expect(order.passengers).toMatchObject([{ family_name: 'Sample', sample: true }]);
    await agent.must('cancel_order', (await agent.approved('cancel_order', order)).input);
    expect(await seatsLeft()).toBe(1);
  });
});

describe('afterwards', () => {
  useServer();

  test.each([
    ['basic', 30 * DAY, 0],
    ['standard', DAY, 0.5],
    ['standard', DAY - 1, 0],
    ['flex', 600, 1],
  ])('cancelling a %s fare %i s ahead refunds %f of it, once', async (fare, notice, share) => {
    const [flight] = await nonstops();
    const order = await agent.buy([flight], fare);
    await advanceTo(flight.departs_at, notice);
    agent = await newTraveller(sandbox);
    const { asked, input } = await agent.approved('cancel_order', order);
    const refund_minor = order.total_minor * share;
    expect(asked).toMatchObject({ refund_minor, fee_minor: order.total_minor - refund_minor });

    const answers = (await atOnce(3, () => agent.call('cancel_order', input))).map(succeeded);
    expect(answers).toMatchObject(
      Array(3).fill({ refund_minor, order: { status: 'cancelled', refunded_minor: refund_minor } }),
    );
    expect(await sandbox.entries({ type: 'payment.refunded' })).toHaveLength(share > 0 ? 1 : 0);
  });

  test('a dearer change of one way needs consent and a mandate, and cannot launder a basic fare', async () => {
    const [[out], [back], [later]] = await Promise.all([
      nonstops(),
      nonstops(BACK),
      nonstops({ ...BACK, departure_date: '2027-03-09' }),
    ]);
    const order = await agent.buy([out, back]);
    const change = { flights: [{ id: later.id, fare: 'flex' }] };
    const { asked, input } = await agent.approved('change_order', order, change);
    const fee_minor = fareOf(back, 'basic').change_fee_minor;
    const difference_minor = priceOf(later, 'flex') - priceOf(back) + fee_minor;
    expect(asked).toMatchObject({ fee_minor, difference_minor, refund_minor: 0 });

    const { token } = await sandbox.token();
    expect(refusalOf(await agent.call('change_order', input, token))).toBe('authorization_denied');
    expect(refusalOf(await agent.call('change_order', { ...input, bags: 3 }))).toBe('consent_mismatch');
    const changed = await agent.must('change_order', { ...input, ...change });
    expect(changed.order).toMatchObject({
      flights: [{ id: out.id }, { id: later.id, fare: 'flex' }],
      paid_minor: order.total_minor + difference_minor,
      refundable_minor: priceOf(later, 'flex') - priceOf(back),
    });
    expect(await agent.must('change_order', input)).toEqual({ ...changed, replayed: true });
  });

  test('a cheaper change of a flex fare refunds the difference, and only its buyer sees an order', async () => {
    const [cheap, ...others] = (await nonstops()).sort((a, b) => priceOf(a, 'flex') - priceOf(b, 'flex'));
    const [older, order] = [await agent.buy([cheap]), await agent.buy([others.at(-1)], 'flex')];
    const { input } = await agent.approved('change_order', order, { flights: [{ id: cheap.id }] });
    const refund_minor = order.total_minor - priceOf(cheap, 'flex');
    expect(await agent.must('change_order', input)).toMatchObject({
      fee_minor: 0,
      refund_minor,
      order: { refunded_minor: refund_minor },
    });

    const page = await agent.must('list_orders', { limit: 1 });
    expect(page.orders).toMatchObject([{ id: order.id }]);
    expect(await agent.must('list_orders', { after: page.next })).toMatchObject({
      orders: [{ id: older.id }],
      next: null,
    });
    const stranger = traveller(sandbox, (await sandbox.token({ subject: 'stranger' })).token);
    expect(refusalOf(await stranger.call('get_order', { order_id: order.id }))).toBe('booking_not_found');
    expect((await stranger.must('list_orders')).orders).toEqual([]);
  });

  test('each passenger checks in for each flight, from 48 hours before it leaves', async () => {
    const flight = roomy(await agent.list(FAMILY)).find(({ stops }) => stops === 1);
    const { pnr, id } = await agent.buy([flight], 'basic', PASSENGERS);
    const { token } = await sandbox.token({ expires_in: 90 * DAY });
    const desk = (operation, input) =>
      sandbox.call('checkin', operation, { pnr, last_name: 'okonkwo łaska', ...input }, token);
    const checkIn = async (who) => {
      const asked = await agent.approve(
        succeeded(await desk('request_consent', { action: 'confirm_check_in', ...who })),
      );
      return succeeded(await desk('confirm_check_in', { ...who, consent_token: asked.token }));
    };

    const opens = (await agent.order({ id })).flights[0].check_in_opens_at;
    await advanceTo(opens, 1);
    const early = (await desk('request_consent', { action: 'confirm_check_in' })).body.error;
    expect(early).toMatchObject({ code: 'check_in_not_open', message: expect.stringContaining(opens) });
    expect(refusalOf(await desk('get_flight_details', { last_name: 'Smith' }))).toBe('booking_not_found');

    await sandbox.advance(DAY);
    const passes = [];
    for (let turn = 0; turn < 6; turn += 1) passes.push(await checkIn({}));
    for (const { flight_number } of flight.itinerary.segments)
      passes.push(await checkIn({ last_name: '佐藤', flight: flight_number }));
    expect(new Set(passes.map((pass) => `${pass.flight} ${pass.seat}`)).size).toBe(8);
    expect(passes.at(-1)).toMatchObject({ passenger: '美咲 佐藤', waiting: [] });
    expect(passes[1]).toMatchObject({ passenger: 'Ife Okonkwo-Łaska', seat: 'INF' });
    expect(decode(passes[0].boarding_pass).data).toMatchObject({
      passengerName: 'OKONKWOLASKA/ZOE',
      legs: [{ operatingCarrierPNR: pnr }],
    });

    const move = (seat_number) => desk('request_consent', { action: 'select_seat', first_name: 'Tam', seat_number });
    expect([refusalOf(await move(passes[0].seat)), refusalOf(await move('1A'))]).toEqual([
      'seat_unavailable',
      'seat_unavailable',
    ]);
    await sandbox.advance(3 * DAY);
    expect(refusalOf(await desk('get_flight_details', {}))).toBe('check_in_closed');
  });
});

test("a passenger whose birth date is not their type's is refused, and trades places with nobody", async () => {
  const agent = await newTraveller(await newSandbox(inject('server')));
  const { id } = await agent.quote([(await agent.list({ adults: 1, children: 1 }))[0]]);
  const [ada, tam] = ['Ada', 'Tam'].map((given_name) => ({ given_name, family_name: 'Sample' }));
  const buy = (...passengers) => agent.call('create_checkout', { quote_id: id, passengers });
  const { body } = await buy({ ...ada, type: 'adult', born_on: '2020-01-01' }, { ...tam, type: 'child' });
  expect(body.error.message).toMatch(/^passengers\[0\]\.born_on makes this passenger a child.*type is adult/);
  expect(succeeded(await buy({ ...tam, type: 'child' }, ada)).order.passengers).toMatchObject([
    { type: 'child' },
    { type: 'adult' },
  ]);
});

test('list_flights filters and sorts, and a lean page has the same flights in a third of the room', async () => {
  const sandbox = await newSandbox(inject('server'));
  const day = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01', limit: 50 };
  const list = async (more) => succeeded(await sandbox.call('flights', 'list_flights', { ...day, ...more }));
  const first = await list();
  const all = [...first.flights, ...(first.next ? (await list({ after: first.next })).flights : [])];
  const [price, time] = [({ fares }) => fares[0].total_minor, ({ departs_at }) => departs_at.slice(11, 16)];
  const { carrier } = all[0].itinerary.segments[0];
  for (const [filter, fits] of [
    [
      { departs_from: time(all[3]), departs_until: '12:00' },
      (one) => time(one) >= time(all[3]) && time(one) <= '12:00',
    ],
    [{ departs_from: '20:00', departs_until: '07:00' }, (one) => time(one) >= '20:00' || time(one) <= '07:00'],
    [{ airline: carrier.slice(0, 5).toUpperCase() }, (one) => one.itinerary.segments[0].carrier === carrier],
    [{ max_price_minor: price(all[1]), sort: 'departure' }, (one) => price(one) <= price(all[1])],
  ])
    expect((await list(filter)).flights, JSON.stringify(filter)).toEqual(all.filter(fits));
  expect((await list({ sort: 'price', limit: 3 })).flights.map(price)).toEqual(
    all
      .map(price)
      .sort((a, b) => a - b)
      .slice(0, 3),
  );
  const cheapest = (Math.min(...all.map(price)) / 100).toFixed(2);
  expect((await list({ max_price_minor: 200 })).notice).toContain(
    `200 is 2.00 EUR, and the cheapest that meets the other filters is ${cheapest} EUR.`,
  );
  expect((await list({ max_price_minor: 200, airline: 'No such' })).notice).toBe(first.notice);

  const params = { name: 'list_flights', arguments: day };
  const { body } = await http('POST', `${sandbox.base}/agents/all/mcp?lean=1`, {
    body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params },
  });
  const [{ text }] = body.result.content;
  expect(JSON.parse(text).flights.map(({ id, basic }) => [id, Math.round(basic * 100)])).toEqual(
    first.flights.map((one) => [one.id, price(one)]),
  );
  expect(text.length).toBeLessThan(JSON.stringify(first).length / 3);
});
