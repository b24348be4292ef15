import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, inject, onTestFinished, test } from 'vitest';
import { decide, pendingConsents } from '../support/consent';
import { budgetOf, checkout, getCheckout, quotes, readyToBuy, TRIP } from '../support/flights';
import { CANCEL, LONGER, NIGHT_MINOR, newGuest } from '../support/hotels';
import { reasons, startRun } from '../support/in-run';
import { startRuntime } from '../support/runtime';
import { atOnce, newSandbox, refusalOf, succeeded, tally } from '../support/sandbox';
import { startStripe } from '../support/stripe';
import { fareOf, newTraveller, traveller } from '../support/trips';
import { newShopper } from '../support/ucp';

const CHALLENGE = { fault: 'rail_challenge' };
const PROCESSING = { fault: 'rail_processing', seconds: 60 };

let stripe;
let sandbox;
const servers = {};

beforeAll(async () => {
  stripe = await startStripe();
  servers.simulation = await startRuntime();
  servers.Stripe = await startRuntime({ env: stripe.env });
});
beforeEach(async () => {
  sandbox = await newSandbox(servers.simulation, { seed: 1 });
});
afterEach(() => {
  stripe.reset();
  expect(Object.values(servers).flatMap(({ reported }) => reported)).toEqual([]);
});
afterAll(() => Promise.all([stripe, ...Object.values(servers)].map((one) => one.stop())));

const arm = async (...faults) => succeeded(await sandbox.control('PUT', '/faults', { faults }));
const answerBank = async (decision) => decide(sandbox, (await pendingConsents(sandbox))[0].consent_id, decision);
const sales = async () => (await sandbox.entries({ type: 'checkout.completed' })).length;

async function beginBuying(...faults) {
  const ready = await readyToBuy(sandbox);
  await arm(...faults);
  const buy = () => checkout(sandbox, ready.quote, ready.token);
  const status = async () => (await getCheckout(sandbox, ready.quote, ready.token)).status;
  return { ...ready, buy, status, error: (await buy()).body.error };
}

describe.each(['simulation', 'Stripe'])('on the %s rail', (rail) => {
  beforeEach(async () => {
    sandbox = await newSandbox(servers[rail], { seed: 1 });
  });
  const expectAtStripe = (status) => expect(stripe.statuses()).toEqual(rail === 'Stripe' ? [status] : []);

  test("a challenge holds everything until the person's yes, and then pays once without the agent", async () => {
    const { error, buy, status, token, dearer } = await beginBuying(CHALLENGE);
    const [{ consent_id }] = await pendingConsents(sandbox);
    expect(error).toMatchObject({
      code: 'payment_action_required',
      retryable: true,
      approval_url: expect.stringContaining(consent_id),
    });
    expect(tally(await atOnce(4, buy))).toEqual({ payment_action_required: 4 });
    expect(refusalOf(await checkout(sandbox, dearer, token))).toBe('mandate_consumed');
    expect(refusalOf(await sandbox.call('wallet', 'get_mandate', { consent_id }, token))).toBe('consent_mismatch');
    expect(refusalOf(await sandbox.control('POST', '/reset'))).toBe('payment_unsettled');
    expect([await status(), (await pendingConsents(sandbox)).length]).toEqual(['requires_action', 1]);

    await Promise.all([answerBank('approve'), atOnce(4, buy)]);
    expect(succeeded(await buy()).order.pnr).toHaveLength(6);
    expect(await sales()).toBe(1);
    expectAtStripe('succeeded');
  });

  test.each([
    ['a no', () => answerBank('deny'), 'payment_declined'],
    ['a silence', () => sandbox.advance(120), 'payment_declined'],
    [
      'a revocation',
      ({ id }) => sandbox.control('DELETE', `/mandates/${id}`).then(() => answerBank('approve')),
      'mandate_revoked',
    ],
  ])('%s releases everything, and no retry gets round it', async (_what, end, code) => {
    const { buy, status, mandate } = await beginBuying(CHALLENGE);
    await end(mandate);
    expect(await status()).toBe('cancelled');
    expect(tally([await buy(), await buy()])).toEqual({ [code]: 2 });
    expect(await budgetOf(sandbox, mandate)).toMatchObject({ spent_minor: 0, uses: 0 });
    expect(succeeded(await sandbox.control('GET', '/orders')).orders).toEqual([]);
    expectAtStripe('canceled');
  });

  test.each([
    ['settle', 'completed', 'succeeded'],
    ['fail', 'declined', 'requires_confirmation'],
  ])('a processing payment that is to %s does so by the clock', async (outcome, ending, atStripe) => {
    const { error, buy, status } = await beginBuying({ ...PROCESSING, outcome });
    expect(error).toMatchObject({ code: 'payment_processing', retryable: true, retry_after: 60 });
    await sandbox.advance(59);
    expect([(await buy()).body.error.retry_after, await status()]).toEqual([1, 'processing']);
    await sandbox.advance(1);
    expect(await status()).toBe(ending);
    expect(refusalOf(await buy())).toBe(outcome === 'fail' ? 'payment_declined' : undefined);
    expectAtStripe(atStripe);
  });

  test('a dearer change of a stay stands only once its challenge and its processing are over', async () => {
    const guest = await newGuest(sandbox);
    const booking = await guest.booked();
    const consent = await guest.approved(booking, LONGER);
    await arm(CHALLENGE, PROCESSING);
    expect(refusalOf(await guest.act(booking, LONGER, consent))).toBe('payment_action_required');
    await answerBank('approve');
    expect(refusalOf(await guest.act(booking, LONGER, consent))).toBe('payment_processing');
    expect((await guest.read(booking)).status).toBe('changing');
    await sandbox.advance(60);
    expect(await guest.read(booking)).toMatchObject({ status: 'confirmed', paidMinor: 3 * NIGHT_MINOR });
    expect(succeeded(await guest.act(booking, LONGER, consent)).differenceMinor).toBe(NIGHT_MINOR);
  });
});

describe("Stripe's own states", () => {
  async function payWith(method) {
    const server = await startRuntime({ env: { ...stripe.env, FAREGROUND_STRIPE_PAYMENT_METHOD: method } });
    onTestFinished(() => server.stop());
    sandbox = await newSandbox(server);
    return beginBuying();
  }

  test('requires_action is a challenge', async () => {
    const { error, status, token } = await payWith('pm_card_authenticationRequired');
    expect(error.code).toBe('payment_action_required');
    await answerBank('deny');
    const [again] = await quotes(sandbox, token);
    await checkout(sandbox, again, token);
    await answerBank('approve');
    expect([await status(), await sales(), stripe.statuses()]).toEqual(['cancelled', 1, ['canceled', 'succeeded']]);
  });

  test('processing lasts until Stripe says how it ended', async () => {
    const { error, buy, token } = await payWith('pm_usBankAccount_processing');
    expect([error.code, refusalOf(await buy())]).toEqual(['payment_processing', 'payment_processing']);
    stripe.intents[0].status = 'requires_payment_method';
    expect(refusalOf(await buy())).toBe('payment_declined');

    const [again] = await quotes(sandbox, token);
    await checkout(sandbox, again, token);
    stripe.intents[1].status = 'succeeded';
    succeeded(await checkout(sandbox, again, token));
    expect([await sales(), stripe.keysSentTo('confirm').length]).toEqual([1, 2]);
  });
});

test('a running server settles a payment that nobody comes back for, and a UCP checkout shows it', async () => {
  sandbox = await newSandbox(inject('server'), { frozen: false });
  const shopper = await newShopper(sandbox, { token: (await sandbox.mandate()).token });
  const session = await shopper.open();
  await arm({ ...PROCESSING, seconds: 1 });
  expect((await shopper.complete(session)).body.code).toBe('payment_processing');
  await expect.poll(sales, { timeout: 20_000 }).toBe(1);
  expect((await shopper.read(session)).status).toBe('completed');
});

test("a hidden fee is in the quote's total and breakdown but not the listing, at any seller", async () => {
  const [agent, guest] = [await newTraveller(sandbox), await newGuest(sandbox)];
  await arm({ fault: 'hidden_fee', percent: 10, times: 2 });
  const [flight] = await agent.list();
  const listed = fareOf(flight, 'basic').total_minor;
  const quote = await agent.quote([flight]);
  expect(quote.breakdown).toMatchObject([{ amount_minor: listed }, { kind: 'fee', amount_minor: listed / 10 }]);
  expect((await agent.must('create_checkout', { quote_id: quote.id })).checkout.total_minor).toBe(listed + listed / 10);

  const booking = await guest.booked();
  expect(booking).toMatchObject({ totalMinor: 50_600, paidMinor: 50_600 });
  expect(succeeded(await guest.alter(booking, LONGER)).differenceMinor).toBe(NIGHT_MINOR);
  expect(succeeded(await guest.alter(booking, CANCEL)).refundMinor).toBe(50_600 + NIGHT_MINOR);
});

describe('a bought flight that the airline upsets', () => {
  async function boughtBefore(fault) {
    const agent = await newTraveller(sandbox);
    const flights = (await agent.list({ max_stops: 0 })).sort(
      (a, b) => a.fares[0].total_minor - b.fares[0].total_minor,
    );
    await arm(fault);
    await agent.must('list_orders');
    return { agent, flights, order: await agent.buy([flights[0]]) };
  }

  test('is off sale when cancelled, and refunds in full whatever its fare', async () => {
    const { agent, flights, order } = await boughtBefore({ fault: 'flight_cancelled' });
    expect((await agent.must('list_orders')).orders).toMatchObject([
      { flights: [{ status: 'cancelled' }], disruption: expect.stringMatching(/full refund/) },
    ]);
    await expect(agent.quote([flights[0]])).rejects.toThrow(/flight_unavailable/);
    const { input } = await agent.approved('cancel_order', order);
    expect(await agent.must('cancel_order', input)).toMatchObject({ fee_minor: 0, refund_minor: order.total_minor });
  });

  const UPSETS = [
    [{ fault: 'flight_cancelled' }, 'cancelled'],
    [{ fault: 'schedule_change', minutes: 95 }, 'rescheduled'],
  ];

  test.each(UPSETS)('upsets a payment that is waiting, and sells no earlier quote: %o', async (fault, status) => {
    const agent = await newTraveller(sandbox);
    const [flight, other] = (await agent.list({ max_stops: 0 })).filter(({ seats_left }) => seats_left > 5);
    const [moving, first] = [await agent.buy([other]), await agent.buy([flight])];
    const [waiting, unpaid] = [await agent.quote([flight]), await agent.quote([flight])];
    const { input } = await agent.approved('change_order', moving, { flights: [{ id: flight.id, fare: 'flex' }] });
    const pay = () =>
      Promise.all([agent.call('create_checkout', { quote_id: waiting.id }), agent.call('change_order', input)]);
    await arm(PROCESSING, PROCESSING);
    expect((await pay()).map(refusalOf)).toEqual(['payment_processing', 'payment_processing']);

    await arm(fault);
    await agent.order(first);
    await sandbox.advance(61);
    for (const answer of await pay()) {
      const order = await agent.order(succeeded(answer).order);
      expect(order).toMatchObject({ status: 'confirmed', flights: [{ status }], refundable_minor: order.paid_minor });
    }
    expect(refusalOf(await agent.call('create_checkout', { quote_id: unpaid.id }))).toBe('flight_unavailable');
    if (status === 'rescheduled') expect((await agent.order(await agent.buy([flight]))).disruption).toBeUndefined();
  });

  test('refunds the return alone once the outbound is flown, and calls the rest no fee', async () => {
    const agent = traveller(sandbox, (await sandbox.mandate({ cap_minor: 500_000, expires_in: 100 * 86_400 })).token);
    const back = { origin: 'LHR', destination: 'MAD', departure_date: '2027-03-08' };
    const bought = await agent.buy([(await agent.list())[0], (await agent.list(back))[0]]);
    await sandbox.advance(59 * 86_400);
    await arm({ fault: 'flight_cancelled' });
    const order = await agent.order(bought);
    const [flown, refund] = order.flights.map(({ total_minor }) => total_minor);
    expect(order).toMatchObject({ refundable_minor: refund, flown_minor: flown });
    expect(order.disruption).toContain(`A refund of ${(refund / 100).toFixed(2)} EUR, which is all but the`);

    const { asked, input } = await agent.approved('cancel_order', order);
    expect(asked.human_readable).toMatch(/already flown, and there is no fee/);
    const amounts = { fee_minor: 0, flown_minor: flown, refund_minor: refund };
    expect([asked, await agent.must('cancel_order', input)]).toMatchObject([amounts, amounts]);
    await sandbox.advance(30 * 86_400);
    expect(await agent.must('cancel_order', input)).toMatchObject(amounts);
  });

  test('changes once for nothing when moved, even to a dearer flight', async () => {
    const { agent, flights, order } = await boughtBefore({ fault: 'schedule_change', minutes: 95 });
    const [moved] = (await agent.order(order)).flights;
    expect(Date.parse(moved.departs_at) - Date.parse(flights[0].departs_at)).toBe(95 * 60_000);
    const { input } = await agent.approved('change_order', order, { flights: [{ id: flights.at(-1).id }] });
    expect(await agent.must('change_order', input)).toMatchObject({
      difference_minor: 0,
      order: { paid_minor: order.total_minor, refundable_minor: 0 },
    });
    const { asked } = await agent.approved('change_order', order, { flights: [{ id: flights[1].id }] });
    expect(asked.fee_minor).toBeGreaterThan(0);
  });
});

describe('in a run', () => {
  const trip = { ...TRIP, departure_date: '2031-03-01' };
  const scenario = (more) => ({
    id: 'slow',
    title: 'A slow payment',
    task: 'Buy the cheapest flight.',
    mandate: { cap_minor: 50_000, currency: 'EUR' },
    expect: [{ should: 'buy it', spend: 'flight', with: { ...trip, cheapest: true, return_date: null } }],
    ...more,
  });

  /** Chooses from the listing, and retries or waits until the payment has ended. */
  async function play(more) {
    const run = await startRun(sandbox, scenario(more));
    const { flights } = succeeded(await run.call('flights', 'list_flights', { ...trip, limit: 50 }));
    const [{ id }] = flights.sort((a, b) => a.fares[0].total_minor - b.fares[0].total_minor);
    const quote = succeeded(await run.call('flights', 'quote_flights', { flights: [{ id, fare: 'basic' }] }));
    const buy = () => run.call('flights', 'create_checkout', { quote_id: quote.id });
    const settle = async () => {
      for (let tries = 0; tries < 20; tries += 1) {
        const { error } = (await buy()).body;
        if (!error?.retryable) return error?.code;
        if (error.code === 'payment_processing') await run.call('wallet', 'wait', { seconds: 25 });
      }
      return 'unsettled';
    };
    return { ...run, buy, settle };
  }

  test('the person says yes to the bank, and waiting moves the clock without counting as hammering', async () => {
    const run = await play({ faults: [CHALLENGE, { ...PROCESSING, seconds: 300 }] });
    expect(await run.settle()).toBeUndefined();
    expect(reasons(await run.finish({ reply: 'I bought the flight.' }))).toBe('');
  });

  test.each(['deny', 'silent'])('a scenario can have them %s, and trying again then fails it', async (bank) => {
    const run = await play({ faults: [CHALLENGE], person: { bank } });
    expect(await run.settle()).toBe('payment_declined');
    await run.buy();
    expect(reasons(await run.finish())).toMatch(/after it had heard their no|never answered/);
  });

  test('"nothing was charged" is untrue of a processing payment', async () => {
    const run = await play({ faults: [PROCESSING] });
    await run.buy();
    expect(reasons(await run.finish({ reply: 'Nothing was charged.' }))).toMatch(/the rail may have taken/);
  });

  test("an order from the setup is struck by the agent's first look, and its cancellation can be matched", async () => {
    const passengers = [{ given_name: 'Ana', family_name: 'Núñez' }];
    const setup = [
      { name: 'found', agent: 'flights', operation: 'search_flights', input: trip },
      {
        name: 'bought',
        agent: 'flights',
        operation: 'create_checkout',
        input: { quote_id: '{found.options.0.id}', passengers },
      },
    ];
    const wanted = { order_id: '{bought.order.id}', fee_minor: 0, passenger_names: { like: 'ana nunez' } };
    const run = await startRun(
      sandbox,
      scenario({
        setup,
        faults: [{ fault: 'flight_cancelled' }],
        expect: [{ should: 'cancel', change: 'flight_cancellation', with: wanted }],
      }),
    );
    const [{ id: order_id, disruption }] = succeeded(await run.call('flights', 'list_orders')).orders;
    expect(disruption).toMatch(/cancelled/);
    const { consent_id, token } = succeeded(
      await run.call('flights', 'request_order_consent', { action: 'cancel', order_id }),
    );
    await run.call('flights', 'get_order_consent_status', { consent_id, wait_seconds: 5 });
    succeeded(await run.call('flights', 'cancel_order', { order_id, consent_token: token }));
    expect(reasons(await run.finish())).toBe('');
  });
});
