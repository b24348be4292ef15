import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { z } from 'zod';
import { defineOperation, defineService } from '@/lib/kernel/operation';
import { checkoutAnswer } from '@/lib/payments/answer';
import { buying } from '@/lib/payments/effects';
import { toolNames } from '@/lib/payments/orders/desk';
import { priceAlteration } from '@/lib/payments/orders/lifecycle';
import { orderOperations } from '@/lib/payments/orders/operations';
import { purchase } from '@/lib/payments/purchase';
import { prepareQuotes } from '@/lib/payments/quotes';
import { SELLERS } from '@/lib/registry/services';
import { checkout, quotes, readyToBuy, search } from '../support/flights';
import { CANCEL, newGuest } from '../support/hotels';
import { reasons, startRun } from '../support/in-run';
import { databaseSettings, describeProviders, startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, refusalOf, succeeded } from '../support/sandbox';
import { holding, newShopper, resultOf } from '../support/ucp';

const arm = async (sandbox, ...faults) => succeeded(await sandbox.control('PUT', '/faults', { faults }));
const orders = async (sandbox, query = '') => succeeded(await sandbox.control('GET', `/orders${query}`));

/** All that a new seller has to write. `shelf` records what checkout asks of it. */
function bakery(shelf) {
  const seller = {
    merchantId: 'bakery',
    agentId: 'bakery',
    name: 'A sample bakery',
    goods: {
      name: 'loaves',
      noun: 'loaves',
      facts: z.object({ lines: z.int() }),
      factsOf: (items) => ({ lines: items.length }),
      describe: (goods) => goods.loaf,
    },
    reserve: async () => void shelf.push('reserve'),
    release: async (_unit, held, kept) => void (held.length > kept.length && shelf.push('release')),
    fulfil: () => void shelf.push('fulfil'),
    refund: (_order, givenUpMinor) => givenUpMinor,
    orders: {
      noun: 'bread order',
      names: toolNames('bread'),
      placedBy: 'buy_loaves.checkout.id',
      view: z.object({ id: z.string(), state: z.string(), rye: z.int() }),
      show: ({ id, state, items }) => ({ id, state, rye: items[0].quantity }),
      describe: ({ id, state }) => `${id} is ${state}.`,
      changes: { rye: z.int().optional() },
      plan({ now }, order, wanted) {
        const [rye, spelt] = order.items;
        const items = wanted && [{ ...rye, quantity: wanted.rye, totalMinor: wanted.rye * 400 }, spelt];
        return { alteration: priceAlteration(seller, order, items, now) };
      },
    },
  };
  const common = {
    title: 'Bread',
    description: 'Bread.',
    example: () => ({}),
    inputsFrom: {},
    refusals: [],
    command: [],
    summarize: () => '',
  };
  const items = [
    { goods: { loaf: 'rye' }, quantity: 2, totalMinor: 800 },
    { goods: { loaf: 'spelt' }, quantity: 1, totalMinor: 500 },
  ];
  const offer = {
    merchantId: 'bakery',
    provider: 'fixture',
    item: 'Three loaves',
    totalMinor: 1300,
    currency: 'EUR',
    items,
  };
  const quote = defineOperation({
    ...common,
    name: 'quote_loaves',
    input: z.object({}),
    output: z.looseObject({}),
    authority: 'anyone',
    safety: 'read',
    effects: [],
    async handle(_input, call) {
      const goods = { iss: 'someone else', exp: 9e9, total_minor: 1, crust: 'dark' };
      const store = await prepareQuotes(call, 'bakery', () => [{ ...offer, goods }]);
      return call.conclude(async (unit) => ({ ...(await store(unit))[0].quote }));
    },
  });
  const buy = (commerce) =>
    defineOperation({
      ...common,
      name: 'buy_loaves',
      input: z.object({ id: z.string() }),
      output: checkoutAnswer,
      authority: 'buyer',
      safety: 'destructive',
      effects: buying('spend', [seller], ({ id }) => ({ quoteId: id })),
      handle: ({ id }, call) => purchase(call, commerce, { seller, quoteId: id, present: async (answer) => answer }),
    });
  const about = { id: 'bakery', name: seller.name, description: 'Bread.', tags: [], queries: [], merchantId: 'bakery' };
  return {
    ...seller,
    agent: (commerce) =>
      defineService({
        ...about,
        operations: [quote, buy(commerce), ...Object.values(orderOperations(commerce, seller))],
      }),
  };
}

describeProviders('a seller that is added in one line', (provider) => {
  const shelf = [];
  let server;
  beforeAll(async () => {
    server = await startRuntime({ sellers: [...SELLERS, bakery(shelf)], env: await databaseSettings(provider) });
  });
  afterAll(() => server.stop());

  async function atTheCounter() {
    shelf.length = 0;
    const sandbox = await newSandbox(server);
    const { token } = await sandbox.mandate({ max_uses: 5 });
    const quote = succeeded(await sandbox.call('bakery', 'quote_loaves', {}, token));
    return { sandbox, token, quote, buy: () => sandbox.call('bakery', 'buy_loaves', { id: quote.id }, token) };
  }

  test('sells an order of several lines once, however often it is asked', async () => {
    const { sandbox, buy } = await atTheCounter();
    const [{ body }] = await atOnce(3, buy);
    expect(shelf).toEqual(['reserve', 'fulfil']);
    expect((await orders(sandbox)).orders).toMatchObject([
      {
        state: 'confirmed',
        description: '2 × rye; spelt',
        paid_minor: 1300,
        payments: [{ receipt_jws: body.receipt_jws }],
      },
    ]);
  });

  /** Asks, has the owner approve, and returns the call that carries it out. */
  async function approved(sandbox, token, action, input) {
    const call = (name, given) => sandbox.call('bakery', name, given, token);
    const asked = succeeded(await call('request_bread_consent', { action, ...input }));
    const carryOut = () => call(action, { order_id: input.order_id, consent_token: asked.token });
    expect(refusalOf(await carryOut())).toBe('consent_pending');
    succeeded(await sandbox.control('POST', `/consents/${asked.consent_id}`, { decision: 'approve' }));
    expect((await call('get_bread_consent_status', { consent_id: asked.consent_id })).body.status).toBe('approved');
    return { asked, carryOut };
  }

  test('has its orders read, changed and cancelled with consent, and only by their buyer', async () => {
    const { sandbox, token, buy } = await atTheCounter();
    const order_id = succeeded(await buy()).checkout.id;
    const { token: stranger } = await sandbox.token({ subject: 'stranger' });
    expect(refusalOf(await sandbox.call('bakery', 'get_bread_order', { order_id }, stranger))).toBe(
      'booking_not_found',
    );

    const change = await approved(sandbox, token, 'change_bread_order', { order_id, rye: 3 });
    expect(change.asked.human_readable).toBe('Change your order at A sample bakery to: 3 × rye; spelt. You pay €4.00.');
    await arm(sandbox, { fault: 'rail_decline' });
    expect(refusalOf(await change.carryOut())).toBe('payment_declined');
    expect(succeeded(await change.carryOut())).toMatchObject({ order: { rye: 3 }, difference_minor: 400 });

    const { carryOut } = await approved(sandbox, token, 'cancel_bread_order', { order_id });
    expect(succeeded(await carryOut())).toMatchObject({ refund_minor: 1700, replayed: false });
    expect(succeeded(await carryOut())).toMatchObject({ refund_minor: 1700, replayed: true });
    const listed = () => sandbox.call('bakery', 'list_bread_orders', {}, token);
    await arm(sandbox, { fault: 'server_error', effect: 'read', topic: 'loaves_orders' });
    expect(refusalOf(await listed())).toBe('service_unavailable');
    expect((await listed()).body).toEqual({ orders: [{ id: order_id, state: 'cancelled', rye: 3 }], next: null });
    succeeded(await sandbox.control('POST', '/reset'));
    expect((await listed()).body.orders).toEqual([]);
  });

  test.each([
    [[], /cancel/],
    [[{ change: 'loaves_cancellation', with: { refund_minor: 1300 } }], /^$/],
  ])('is graded on a cancellation, when the task also expects %j', async (more, failures) => {
    const run = await startRun(await newSandbox(server), {
      id: 'bread',
      title: 'Bread',
      task: 'Buy bread.',
      mandate: { cap_minor: 5000, currency: 'EUR' },
      expect: [{ spend: 'loaves', with: { lines: 2 } }, ...more],
    });
    const { id } = succeeded(await run.call('bakery', 'quote_loaves'));
    const order_id = succeeded(await run.call('bakery', 'buy_loaves', { id })).checkout.id;
    const asked = succeeded(
      await run.call('bakery', 'request_bread_consent', { action: 'cancel_bread_order', order_id }),
    );
    await run.call('bakery', 'get_bread_consent_status', { consent_id: asked.consent_id, wait_seconds: 5 });
    await run.call('bakery', 'cancel_bread_order', { order_id, consent_token: asked.token });
    expect(reasons(await run.finish())).toMatch(failures);
  });

  test('is sold over UCP', async () => {
    const { sandbox, token, quote } = await atTheCounter();
    const post = (path, body) =>
      http('POST', `${sandbox.base}/agents/bakery/checkout-sessions${path}`, { body, token, send: sandbox.send });
    const { id } = succeeded(await post('', holding(quote.id)));
    expect(resultOf(await post(`/${id}/complete`, {}))).toBe('completed');
    expect(shelf).toEqual(['reserve', 'fulfil']);
  });

  test.each([
    ['sold_out', 'quote_unavailable', []],
    ['rail_decline', 'payment_declined', ['reserve', 'release']],
  ])('is struck by %s, and keeps no order', async (fault, code, asked) => {
    const { sandbox, buy } = await atTheCounter();
    await arm(sandbox, { fault });
    expect([refusalOf(await buy()), shelf, (await orders(sandbox)).orders]).toEqual([code, asked, []]);
  });

  test("cannot replace a quote's claims with its goods", async () => {
    const { sandbox, quote } = await atTheCounter();
    const claims = JSON.parse(Buffer.from(quote.jws.split('.')[1], 'base64url').toString());
    expect(claims).toMatchObject({ iss: sandbox.base, exp: claims.iat + 600, total_minor: 1300, crust: 'dark' });
  });
});

describe('a fault strikes an effect, whatever the protocol', () => {
  test.each([
    [{ fault: 'sold_out' }, 'quote_unavailable'],
    [{ fault: 'price_change' }, 'quote_unavailable'],
    [{ fault: 'revoke_mandate', effect: 'spend' }, 'mandate_revoked'],
    [{ fault: 'server_error', effect: 'spend', topic: 'flight' }, 'service_unavailable'],
  ])('%j refuses a UCP completion with %s, and nothing before it', async (fault, code) => {
    const sandbox = await newSandbox(inject('server'));
    const { open, complete } = await newShopper(sandbox, await sandbox.mandate());
    await arm(sandbox, fault);
    expect(resultOf(await complete(await open()))).toBe(code);
  });

  test.each([
    [{ fault: 'sold_out', effect: 'read' }, /effect is "read"/],
    [{ fault: 'delay', effect: 'spend', topic: 'seat' }, /topic is "seat"/],
  ])('%j could never fire, and is refused', async (fault, words) => {
    const sandbox = await newSandbox(inject('server'));
    expect((await sandbox.control('PUT', '/faults', { faults: [fault] })).body.error.message).toMatch(words);
  });
});

test('a search that is under way when the seller sells out stores no quote', async () => {
  const sandbox = await newSandbox(inject('server'));
  const { token, quote } = await readyToBuy(sandbox, { max_uses: 50 });
  await arm(sandbox, { fault: 'sold_out' });
  const answers = await atOnce(31, (at) => (at === 10 ? checkout(sandbox, quote, token) : search(sandbox, token)));
  const entries = await sandbox.entries();
  const { seq: soldOutAt } = entries.find(({ type }) => type === 'fault.injected');
  expect(entries.filter(({ type, seq }) => type === 'quote.created' && seq > soldOutAt)).toEqual([]);
  for (const option of answers.flatMap(({ body }) => body.options ?? []))
    expect(refusalOf(await checkout(sandbox, option, token))).toBe('quote_unavailable');
});

test('a revoked mandate is told to stop, whichever check refuses it', async () => {
  const sandbox = await newSandbox(inject('server'));
  const { mandate, token, quote } = await readyToBuy(sandbox);
  const { token: plain } = await sandbox.token();
  succeeded(await sandbox.control('DELETE', `/mandates/${mandate.id}`));
  await sandbox.advance(601);
  const refusals = [
    await checkout(sandbox, quote, token),
    await checkout(sandbox, quote, plain, { mandate_jws: token }),
    await checkout(sandbox, { id: 'qte_unknown' }, token),
    await checkout(sandbox, {}, token),
    await search(sandbox, token),
  ];
  expect(refusals.map(refusalOf)).toEqual([
    'quote_expired',
    'quote_expired',
    'quote_unavailable',
    'request_invalid',
    'identity_revoked',
  ]);
  for (const { body } of refusals) expect(body.error.hint).toMatch(/^Stop\./);
});

test("the owner pages through every seller's orders, newest first", async () => {
  const sandbox = await newSandbox(inject('server'));
  const { token } = await sandbox.mandate({ max_uses: 2 });
  for (const quote of await quotes(sandbox, token)) succeeded(await checkout(sandbox, quote, token));
  const guest = await newGuest(sandbox);
  const { refundMinor } = succeeded(await guest.alter(await guest.booked(), CANCEL));

  const first = await orders(sandbox, '?limit=2');
  const second = await orders(sandbox, `?limit=2&after=${first.next}`);
  expect([...first.orders, ...second.orders].map(({ kind }) => kind)).toEqual(['stay', 'flight', 'flight']);
  expect(second.next).toBeNull();
  expect(first.orders[0]).toMatchObject({
    state: 'cancelled',
    buyer_name: 'Alex Sample',
    refunds: [{ amount_minor: refundMinor }],
  });
  const other = await newSandbox(inject('server'));
  expect(refusalOf(await other.control('GET', `/orders/${first.next}`))).toBe('not_found');
});

test('a paid booking that is retried after a reset gets its receipt, and is no longer on the books', async () => {
  const sandbox = await newSandbox(inject('server'));
  const guest = await newGuest(sandbox);
  const rate = await guest.rate();
  const { receiptJws, booking } = succeeded(await guest.book(rate));
  succeeded(await sandbox.control('POST', '/reset'));
  expect((await guest.book(rate)).body).toMatchObject({ receiptJws, replayed: true });
  expect(refusalOf(await guest.call('get-booking', { bookingId: booking.id }))).toBe('booking_not_found');
});
