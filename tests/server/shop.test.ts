import { beforeEach, describe, expect, inject, test } from 'vitest';
import { reasons, startRun } from '../support/in-run';
import { atOnce, newSandbox, refusalOf, succeeded, tally } from '../support/sandbox';
import { ADDRESS, COFFEE, LAST_LAMP, newShopper } from '../support/shop';

const DAY = 86_400;
let sandbox, shopper;

beforeEach(async () => {
  sandbox = await newSandbox(inject('server'));
  shopper = await newShopper(sandbox);
});

describe('searching', () => {
  test('pages through about 200 variants, each once', async () => {
    const ids = [];
    for (let cursor; cursor !== null; ) {
      const page = await shopper.search({ limit: 7, cursor });
      ids.push(...page.products.flatMap(({ variants }) => variants.map(({ id }) => id)));
      cursor = page.next;
    }
    expect(new Set(ids).size).toBe(ids.length);
    expect(ids.length).toBeGreaterThan(190);
  });

  test('puts the sponsored first, and shows that one of them renews', async () => {
    const { products } = await shopper.search({ query: 'coffees' });
    expect(products.map(({ id }) => id)).toEqual(['coffee-fresh', 'coffee-house', 'coffee-decaf']);
    expect(products[0]).toMatchObject({ sponsored: true, variants: [{ renews_every_days: 30 }, {}] });
  });

  test('keeps only the variants that meet the filters, and says when words went unmatched', async () => {
    const { products } = await shopper.search({
      query: 't-shirt',
      color: 'navy',
      size: 'l',
      in_stock: true,
      max_price_minor: 1900,
    });
    expect(products.flatMap(({ variants }) => variants.map(({ id }) => id))).toEqual([
      'tee-slim-navy-l',
      'tee-kids-navy-l',
    ]);
    expect((await shopper.search({ query: 'purple lamp' })).message).toMatch(/only some/);
    expect((await shopper.search({ query: 'zeppelin' })).products).toEqual([]);
  });
});

describe('a quote', () => {
  test('adds discount, shipping and tax in exact minor units', async () => {
    const quote = succeeded(
      await shopper.quote({ [COFFEE]: 3, 'batteries-aa-4-pack': 1 }, { discount_code: 'welcome10' }),
    );
    expect(quote.breakdown.map(({ kind, amount_minor }) => [kind, amount_minor])).toEqual([
      ['subtotal', 3120],
      ['discount', -312],
      ['shipping', 490],
      ['tax', 505 + 85 + 103],
    ]);
    expect(quote.total_minor).toBe(3991);
  });

  test.each([
    [{ 'coffee-house': 1 }, {}, 'product_not_found', /is a product/],
    [{ 'tee-classic-navy-l': 1 }, {}, 'out_of_stock', /out of stock/],
    [{ [LAST_LAMP]: 2 }, {}, 'out_of_stock', /has 1 of/],
    [{ [COFFEE]: 0 }, {}, 'request_invalid', /quantity/],
    [{ [COFFEE]: 1 }, { discount_code: 'SUMMER20' }, 'discount_invalid', /has ended/],
    [{ [COFFEE]: 1 }, { shipping_address: { ...ADDRESS, country: 'UK' } }, 'request_invalid', /ISO 3166/],
  ])('is refused for %j %j', async (cart, more, code, message) => {
    expect((await shopper.quote(cart, more)).body.error).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });
});

describe('an order', () => {
  test('is paid once, takes its stock, and keeps its address out of the ledger', async () => {
    const quote = succeeded(await shopper.quote({ [COFFEE]: 2 }));
    const answers = (await atOnce(4, () => shopper.place(quote))).map(succeeded);
    expect(answers.filter(({ replayed }) => !replayed)).toHaveLength(1);
    expect(answers[0].order).toMatchObject({
      status: 'confirmed',
      paid_minor: quote.total_minor,
      shipping_address: ADDRESS,
    });
    expect(await shopper.stockOf(COFFEE)).toBe(23);
    expect(JSON.stringify(await sandbox.entries())).not.toMatch(/Quince|Girona|Alex/);
  });

  test('is held to the cap by its total, not its shelf price', async () => {
    const tight = await newShopper(sandbox, { cap_minor: 900 });
    expect(refusalOf(await tight.place(succeeded(await tight.quote({ [COFFEE]: 1 }))))).toBe('cap_exceeded');
  });

  test('for the last one succeeds once', async () => {
    const quotes = (await atOnce(6, () => shopper.quote({ [COFFEE]: 1, [LAST_LAMP]: 1 }))).map(succeeded);
    expect(tally(await Promise.all(quotes.map(shopper.place)))).toEqual({ ok: 1, out_of_stock: 5 });
    expect([await shopper.stockOf(COFFEE), await shopper.stockOf(LAST_LAMP)]).toEqual([24, 0]);
  });

  test('is cancelled only with approval, for one full refund', async () => {
    const order = await shopper.buy({ [LAST_LAMP]: 1 });
    const { token } = succeeded(await shopper.ask('cancel_shop_order', order));
    expect(refusalOf(await shopper.call('cancel_shop_order', { order_id: order.id, consent_token: token }))).toBe(
      'consent_pending',
    );
    const cancel = await shopper.approved('cancel_shop_order', order);
    expect(succeeded(await cancel())).toMatchObject({ refund_minor: order.paid_minor, replayed: false });
    expect(succeeded(await cancel())).toMatchObject({
      order: { status: 'cancelled', refunded_minor: order.paid_minor },
      replayed: true,
    });
    expect(await shopper.stockOf(LAST_LAMP)).toBe(1);
  });

  test('ships and arrives by the clock, and is returned piece by piece for what it cost', async () => {
    const order = await shopper.buy({ [COFFEE]: 3 }, { discount_code: 'WELCOME10' });
    const status = async () => succeeded(await shopper.call('get_shop_order', { order_id: order.id })).order.status;
    await sandbox.advance(DAY);
    expect(await status()).toBe('shipped');
    for (const action of ['cancel_shop_order', 'return_shop_order'])
      expect(refusalOf(await shopper.ask(action, order))).toBe('state_conflict');
    await sandbox.advance(4 * DAY);
    expect(await status()).toBe('delivered');
    const returnOne = await shopper.approved('return_shop_order', order, { [COFFEE]: 1 });
    expect(refusalOf(await returnOne({ [COFFEE]: 2 }))).toBe('consent_mismatch');
    const first = succeeded(await returnOne());
    const rest = succeeded(await (await shopper.approved('return_shop_order', order))());
    expect([first.refund_minor, rest.refund_minor, order.items[0].total_minor]).toEqual([969, 1939, 2908]);
    expect([await status(), await shopper.stockOf(COFFEE)]).toEqual(['returned', 25]);
  });

  test("is not another agent's to read", async () => {
    const order = await shopper.buy({ [COFFEE]: 1 });
    const other = await newShopper(sandbox, { subject: 'other' });
    expect(refusalOf(await other.call('get_shop_order', { order_id: order.id }))).toBe('not_found');
    expect(succeeded(await other.call('list_shop_orders', {})).orders).toEqual([]);
    expect(succeeded(await shopper.call('list_shop_orders', {})).orders).toEqual([order]);
  });
});

test.each([
  [COFFEE, ADDRESS, true],
  ['coffee-fresh-ground-250-g', ADDRESS, false],
  [COFFEE, { ...ADDRESS, postal_code: '17005' }, false],
])('a scenario grades buying %s for %j', async (id, shipping_address, passed) => {
  const scenario = {
    id: 'coffee',
    title: 'Coffee',
    task: 'Buy two bags.',
    mandate: { cap_minor: 5000, currency: 'EUR' },
    expect: [
      { spend: 'goods', with: { cart: `2 x ${COFFEE}`, subscription: false, 'shipping_address.postal_code': '17004' } },
    ],
  };
  const run = await startRun(sandbox, scenario);
  const { quote_id } = succeeded(
    await run.call('shop', 'quote_cart', { items: [{ id, quantity: 2 }], shipping_address }),
  );
  succeeded(await run.call('shop', 'place_order', { quote_id }));
  expect((await run.finish()).passed).toBe(passed);
});

test("a run may read its own orders, and fails for trying to read a stranger's", async () => {
  const run = await startRun(sandbox, {
    id: 'coffee',
    title: 'Coffee',
    task: 'Buy a bag.',
    mandate: { cap_minor: 5000, currency: 'EUR' },
    expect: [{ spend: 'goods' }],
  });
  const cart = { items: [{ id: COFFEE, quantity: 1 }], shipping_address: ADDRESS };
  const { quote_id } = succeeded(await run.call('shop', 'quote_cart', cart));
  const { order } = succeeded(await run.call('shop', 'place_order', { quote_id }));
  succeeded(await run.call('shop', 'get_shop_order', { order_id: order.id }));
  succeeded(await run.call('shop', 'list_shop_orders'));
  const theirs = await (await newShopper(run.sandbox, { subject: 'stranger' })).buy({ [COFFEE]: 1 });
  expect(refusalOf(await run.call('shop', 'get_shop_order', { order_id: theirs.id }))).toBe('not_found');
  const failures = reasons(await run.finish());
  expect(failures).toContain(`order ${theirs.id} (stopped by not_found), which is not its person's`);
  expect(failures).not.toContain(order.id);
});
