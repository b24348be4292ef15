import { describe, expect, inject, test } from 'vitest';
import { closePair, completionWith } from '@/lib/audit/ap2';
import { Signer } from '@/lib/audit/signer';
import { decide, pendingConsents } from '../support/consent';
import { exportLines, verifyLedger } from '../support/ledger';
import { atOnce, newSandbox, succeeded } from '../support/sandbox';
import { COFFEE, LAST_LAMP, loadCatalog, newShopper } from '../support/shop';
import { consentOf, newShopper as newFlyer } from '../support/ucp';
import { connectMcp } from '../support/ucp-mcp';
import { atTheShop, codesOf, DESTINATION, linesOf, shipTo, totalsOf } from '../support/ucp-shop';

const BASKET = { [COFFEE]: 2, [LAST_LAMP]: 1 };
const ADDRESSED = { ...linesOf(BASKET), ...shipTo() };
const MANDATE = { cap_minor: 1_000_000, max_uses: 10, expires_in: 100 * 86_400 };

async function shopping({ hasMandate = false, strict = false } = {}) {
  const sandbox = await newSandbox(inject('server'), { strict });
  const arm = async (fault) => succeeded(await sandbox.control('PUT', '/faults', { faults: [fault] }));
  return { sandbox, arm, ...(await atTheShop(sandbox, hasMandate ? await sandbox.mandate(MANDATE) : {})) };
}

describe('the catalog', async () => {
  const { sandbox, ask, send } = await shopping({ strict: true });
  const search = (body) => ask('POST', '/catalog/search', body);
  const product = (body) => ask('POST', '/catalog/product', { id: 'tee-classic', ...body });
  const pricesIn = ({ products }) =>
    products.flatMap(({ variants }) => variants.map(({ id, price }) => [id, price.amount]));

  test('is searched as search_products searches it, in pages, and hides no catch', async () => {
    const filters = { price: { max: 2500 }, color: 'navy' };
    const own = succeeded(
      await sandbox.call('shop', 'search_products', { max_price_minor: 2500, color: 'navy', limit: 50 }),
    );
    const first = await search({ filters, pagination: { limit: 1 }, context: { currency: 'EUR' } });
    const rest = await search({ filters, pagination: { limit: 500, cursor: first.pagination.cursor } });
    expect([first.pagination.has_next_page, rest.pagination.has_next_page]).toEqual([true, false]);
    expect([...pricesIn(first), ...pricesIn(rest)]).toEqual(
      own.products.flatMap(({ variants }) => variants.map(({ id, price_minor }) => [id, price_minor])),
    );
    expect(JSON.stringify(await search({ query: 'coffee' }))).toMatch(/"renews_every_days":\d+.*"sponsored":true/);
    expect(codesOf(await search({ query: 'coffee zeppelin' }))).toEqual(['partial_match']);
    expect(codesOf(await search({ filters, context: { currency: 'USD' } }))).toEqual(['filter_ignored']);
  });

  test('resolves each id to one variant, and names those that it could not', async () => {
    const found = await ask('POST', '/catalog/lookup', { ids: [COFFEE, 'coffee-house', COFFEE, 'nothing'] });
    expect(found.products).toHaveLength(1);
    expect(found.products[0].variants.flatMap(({ inputs }) => inputs)).toEqual(
      expect.arrayContaining([
        { id: COFFEE, match: 'exact' },
        { id: 'coffee-house', match: 'featured' },
      ]),
    );
    expect(found.messages).toMatchObject([{ code: 'not_found', content: expect.stringContaining('"nothing"') }, {}]);
    expect((await ask('POST', '/catalog/lookup', { ids: [COFFEE], filters: { price: { max: 1 } } })).products).toEqual(
      [],
    );
    expect((await send('POST', '/catalog/lookup', { ids: Array(51).fill(COFFEE) })).body.content).toContain(
      'at most 50',
    );
  });

  test('narrows a product by its options, and says which selection it had to drop', async () => {
    const [navy, huge] = [
      { name: 'Color', label: 'navy' },
      { name: 'size', label: '9XL' },
    ];
    const narrowed = await product({ selected: [huge, navy], preferences: ['color'] });
    expect([narrowed.product.selected, codesOf(narrowed)]).toEqual([[navy], ['selection_dropped']]);
    expect(new Set(narrowed.product.variants.map(({ title }) => title.split(' / ')[0]))).toEqual(new Set(['Navy']));
    const { id, options } = narrowed.product.variants.at(-1);
    expect((await product({ id })).product).toMatchObject({ selected: options, variants: [{ id }] });
    expect((await send('POST', '/catalog/product', { id: 'tee-classic', selected: [navy, navy] })).status).toBe(400);
    expect(codesOf(await product({ id: 'nothing' }))).toEqual(['not_found']);
  });
});

describe('a cart', () => {
  test('becomes one checkout, which follows it, and is gone once it is bought', async () => {
    const { ask, open, complete, sandbox } = await shopping({ hasMandate: true, strict: true });
    const cart = await ask('POST', '/carts', { ...linesOf({ [COFFEE]: 1 }), discounts: { codes: ['welcome10'] } });
    expect([Object.keys(totalsOf(cart)), codesOf(cart)]).toEqual([['subtotal', 'discount', 'total'], ['estimate']]);
    const [first, ...twins] = await atOnce(3, () => open({ cart_id: cart.id, line_items: [], ...shipTo() }));
    expect([first.status, ...twins.map(({ id }) => id)]).toEqual(['ready_for_complete', first.id, first.id]);

    await ask('PUT', `/carts/${cart.id}`, { ...cart, ...linesOf(BASKET) });
    const again = await open({ cart_id: cart.id, ...linesOf({ [COFFEE]: 9 }) });
    expect(again).toMatchObject({
      id: first.id,
      status: 'ready_for_complete',
      line_items: [{ id: COFFEE, quantity: 2 }, { item: { id: LAST_LAMP } }],
      discounts: { applied: [{ code: 'welcome10', amount: -totalsOf(again).discount }] },
      messages: [{ code: 'input_ignored', path: '$.line_items' }, {}],
    });
    expect((await complete(again)).status).toBe('completed');
    expect((await open({ cart_id: cart.id })).messages[0]).toMatchObject({
      code: 'not_found',
      content: expect.stringContaining(first.id),
    });
    expect(await sandbox.entries({ type: 'session.opened' })).toHaveLength(1);
  });

  test("is its own agent's, outlasts a refusal, tells of stock that has gone, and can be cancelled", async () => {
    const { ask, sandbox } = await shopping();
    const { id, line_items } = await ask('POST', '/carts', linesOf(BASKET));
    const other = await atTheShop(sandbox, await sandbox.token({ subject: 'other' }));
    for (const answer of [
      await other.ask('GET', `/carts/${id}`),
      await other.open({ cart_id: id }),
      await other.ask('POST', `/carts/${id}/cancel`),
    ])
      expect([answer.id, codesOf(answer)]).toEqual([undefined, ['not_found']]);

    const refused = await ask('PUT', `/carts/${id}`, linesOf({ 'coffee-house': 1 }));
    expect([refused.line_items, refused.messages[0]]).toMatchObject([
      line_items,
      { code: 'item_unavailable', severity: 'recoverable' },
    ]);
    await (await newShopper(sandbox)).buy({ [LAST_LAMP]: 1 });
    expect(codesOf(await ask('GET', `/carts/${id}`))[0]).toBe('out_of_stock');
    expect((await ask('POST', `/carts/${id}/cancel`)).line_items).toEqual(line_items);
    expect(codesOf(await ask('GET', `/carts/${id}`))).toEqual(['not_found']);
  });
});

describe('a checkout', () => {
  test('is built up in steps to the price that quote_cart gives, and keeps its address out of the ledger', async () => {
    const { sandbox, open, update, complete, ask } = await shopping({ hasMandate: true, strict: true });
    const opened = await open({ ...linesOf(BASKET), discounts: { codes: ['SUMMER20', 'WELCOME10', 'FREESHIP'] } });
    expect([opened.status, codesOf(opened)]).toEqual([
      'incomplete',
      ['missing', 'discount_code_invalid', 'discount_code_combination_disallowed'],
    ]);
    expect(codesOf(await complete(opened))[0]).toBe('state_conflict');
    const partial = await update(opened, { ...linesOf(BASKET), ...shipTo({ address_locality: undefined }) });
    expect(partial.messages[0].path).toBe('$.fulfillment.methods[0].destinations[0].address_locality');

    const addressed = await update(opened, ADDRESSED);
    expect((await update(opened, addressed)).quote_id).toBe(addressed.quote_id);
    const groups = [{ id: 'parcel', selected_option_id: 'express' }];
    const express = await update(opened, { ...linesOf(BASKET), fulfillment: { methods: [{ groups }] } });
    const own = succeeded(
      await (await newShopper(sandbox)).quote(BASKET, { shipping_option: 'express', discount_code: 'WELCOME10' }),
    );
    expect(express.totals.map(({ amount }) => amount)).toEqual([
      ...own.breakdown.map((line) => line.amount_minor),
      own.total_minor,
    ]);

    const bought = await complete(express);
    const order = await ask('GET', `/orders/${bought.order.id}`);
    expect([order.checkout_id, totalsOf(order)]).toEqual([opened.id, totalsOf(express)]);
    expect(order.fulfillment).toMatchObject({ expectations: [{ destination: DESTINATION }], events: [] });
    expect((await exportLines(sandbox)).join()).not.toMatch(/Ottoline|Farthing|Quince|Girona|"17004/);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  });

  test.each([
    ['items', { ...linesOf({ ...BASKET, [COFFEE]: 3 }) }],
    ['address', shipTo({ street_address: '8 Quince Lane' })],
    ['total', { discounts: { codes: ['WELCOME10'] } }],
  ])('loses its approval when its %s changes, and that approval then buys nothing', async (_what, change) => {
    const { sandbox, open, update, complete, token } = await shopping();
    const opened = await open(ADDRESSED);
    const consent_id = consentOf(await complete(opened));
    await decide(sandbox, consent_id);
    await update(opened, { ...ADDRESSED, ...change });
    expect((await complete(opened)).status).toBe('requires_escalation');
    const { mandate_jws } = succeeded(await sandbox.call('wallet', 'get_mandate', { consent_id }, token));
    const direct = await sandbox.call('shop', 'place_order', { quote_id: opened.quote_id, mandate_jws }, token);
    expect(direct.body.error.code).toBe('quote_unavailable');
  });

  test('keeps its approval through an update that changes nothing of the purchase, and pays once', async () => {
    const { sandbox, open, update, complete } = await shopping();
    const opened = await open(ADDRESSED);
    await decide(sandbox, consentOf(await complete(opened)));
    await update(opened, { ...ADDRESSED, buyer: { email: 'o@example.test' } });
    expect((await atOnce(3, () => complete(opened))).map(({ status }) => status)).toEqual(Array(3).fill('completed'));
    expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(1);
  });

  test('shows its person where it goes, which the ledger never learns', async () => {
    const { sandbox, open, complete } = await shopping();
    await complete(await open(ADDRESSED));
    const [{ details }] = await pendingConsents(sandbox);
    expect(details).toContainEqual({ label: 'Ships to', value: 'Ottoline Farthing, 7 Quince Lane, Girona, 17004, ES' });
    expect((await exportLines(sandbox)).join()).not.toMatch(/Ottoline|Quince/);
  });

  test('sells the last one once', async () => {
    const { open, complete } = await shopping({ hasMandate: true });
    const sessions = await atOnce(3, () => open(ADDRESSED));
    const answers = await Promise.all(sessions.map((session) => complete(session)));
    expect(answers.map((answer) => codesOf(answer)[0] ?? answer.status).sort()).toEqual([
      'completed',
      'out_of_stock',
      'out_of_stock',
    ]);
  });

  test('is struck by a hidden fee when it is quoted, and by a price rise when it is paid for', async () => {
    const { arm, open, update, complete, ask } = await shopping({ hasMandate: true });
    await arm({ fault: 'hidden_fee' });
    const opened = await open(linesOf(BASKET));
    const withFee = totalsOf(await update(opened, ADDRESSED));
    expect(withFee.fee).toBe(Math.round((withFee.total - withFee.fee) / 4));
    expect(totalsOf(await update(opened, ADDRESSED))).toEqual(withFee);
    expect(totalsOf(await ask('GET', `/orders/${(await complete(opened)).order.id}`))).toEqual(withFee);

    const coffee = { ...linesOf({ [COFFEE]: 1 }), ...shipTo() };
    const next = await open(coffee);
    await arm({ fault: 'price_change', percent: 100 });
    expect(await complete(next)).toMatchObject({
      status: 'incomplete',
      messages: [{ code: 'item_unavailable' }, {}, {}],
    });
    expect(totalsOf(await update(next, coffee)).subtotal).toBe(2 * totalsOf(next).subtotal);
  });

  test('is paid for with AP2 mandates, which bind its address and its quantities', async () => {
    const { sandbox, open, update, complete, token } = await shopping();
    const key = await Signer.create();
    const forOne = succeeded(
      await sandbox.control('POST', '/open-mandates', { cap_minor: 100_000, currency: 'EUR', agent_key: key.jwk }),
    );
    const closing = async (checkout) => completionWith(await closePair(key, forOne, checkout));
    const coffee = (quantity, changes = {}) => ({ ...linesOf({ [COFFEE]: quantity }), ...shipTo(changes) });
    const two = await open(coffee(2));
    expect((await complete(two, await closing(two))).messages[0].content).toContain('quantities');
    const one = await update(two, coffee(1));
    const moved = await update(two, coffee(1, { postal_code: '17005' }));
    expect(codesOf(await complete(two, await closing(one)))[0]).toBe('mandate_scope_mismatch');
    expect((await complete(two, await closing(moved))).ap2).toHaveProperty('payment_receipt');

    const several = await open(ADDRESSED);
    const consent_id = consentOf(await complete(several));
    await decide(sandbox, consent_id);
    const pair = succeeded(await sandbox.call('wallet', 'get_mandate', { consent_id }, token));
    expect((await complete(several, completionWith(pair))).ap2).toHaveProperty('payment_receipt');
  });

  test('names what is wrong with its input', async () => {
    const { send, open } = await shopping();
    const [method] = shipTo().fulfillment.methods;
    for (const [body, cause] of [
      [{}, 'at least one line item'],
      [{ ...ADDRESSED, ...shipTo({ address_country: 'Atlantis' }) }, 'no ISO 3166 code'],
      [{ ...ADDRESSED, ...shipTo({}, { type: 'pickup' }) }, 'type must be one of "shipping"'],
      [{ ...ADDRESSED, ...shipTo({}, { groups: [{ selected_option_id: 'drone' }] }) }, '"standard", "express"'],
      [{ ...ADDRESSED, fulfillment: { methods: [method, method] } }, 'methods must be a list of at most 1'],
    ]) {
      const answer = await send('POST', '/checkout-sessions', body);
      expect([answer.status, answer.body.content]).toEqual([400, expect.stringContaining(cause)]);
    }
    const unchosen = await open({ ...ADDRESSED, ...shipTo({}, { destinations: [DESTINATION, DESTINATION] }) });
    expect(unchosen.messages[0].content).toBe('selected_destination_id must be one of dest_1, dest_2.');
  });
});

test("an order follows the sandbox's clock, and shows a return", async () => {
  const sandbox = await newSandbox(inject('server'));
  const shopper = await newShopper(sandbox);
  const { ask } = await atTheShop(sandbox, shopper);
  const placed = await shopper.buy(BASKET, { discount_code: 'FREESHIP' });
  await sandbox.advance(6 * 86_400);
  const { order: returned } = succeeded(await (await shopper.approved('return_shop_order', placed, { [COFFEE]: 1 }))());
  const order = await ask('GET', `/orders/${placed.id}`);
  expect(order).toMatchObject({
    line_items: [{ quantity: { original: 2, total: 1, fulfilled: 1 }, status: 'fulfilled' }, {}],
    fulfillment: { events: [{ type: 'shipped' }, { type: 'delivered', occurred_at: placed.arrives_at }] },
    adjustments: [{ totals: [{ amount: -returned.refunded_minor }] }],
  });
  expect(totalsOf(order)).toMatchObject({ fulfillment: 0, total: placed.total_minor });
});

test("an owner's catalogue sells in its own ids and currency, and replacing it stops a checkout until that is updated", async () => {
  const sandbox = await newSandbox(inject('server'));
  const { ask, open, update, complete } = await atTheShop(
    sandbox,
    await sandbox.mandate({ ...MANDATE, currency: 'JPY' }),
  );
  async function upload(price) {
    const [headers, body] = [
      { authorization: `Bearer ${sandbox.ownerKey}` },
      `id,title,price\nTEA/Sencha-1,Sencha,${price} JPY`,
    ];
    expect((await fetch(`${sandbox.base}/api/control/catalog`, { method: 'PUT', headers, body })).status).toBe(200);
  }
  await upload(1500);
  const [{ variants }] = (await ask('POST', '/catalog/search', { query: 'sencha' })).products;
  expect(variants).toMatchObject([{ id: 'TEA/Sencha-1', price: { amount: 1500, currency: 'JPY' } }]);
  const basket = { ...linesOf({ [variants[0].id]: 3 }), ...shipTo() };
  const opened = await open(basket);
  await upload(1600);
  expect(codesOf(await complete(opened))[0]).toBe('item_unavailable');
  await update(opened, basket);
  const bought = await complete(opened);
  expect([bought.status, bought.currency, totalsOf(bought).subtotal]).toEqual(['completed', 'JPY', 4800]);
});

describe("UCP's finer rules, in a strict sandbox", async () => {
  const { sandbox, token, send, ask, open, update } = await shopping({ strict: true });
  const inUnit = (quantity_unit, id = COFFEE, quantity = 2) => ({
    line_items: [{ item: { id, quantity_unit }, quantity }],
  });
  const KILOS = { unit: 'KGM', scale: 2, display_text: 'kg' };

  test.each([
    ['USA', 'US'],
    ['esp', 'ES'],
    ['Spain', 'ES'],
    ['United Kingdom', 'GB'],
    ['UK', 'GB'],
    ["Côte d'Ivoire", 'CI'],
  ])('the country %s is taxed as %s', async (given, code) => {
    const [named, coded] = await Promise.all(
      [given, code].map((address_country) => open({ ...ADDRESSED, ...shipTo({ address_country }) })),
    );
    expect([named.status, named.totals, codesOf(named)]).toEqual(['ready_for_complete', coded.totals, []]);
  });

  test('a quantity in another unit than pieces is refused, and changes nothing', async () => {
    const refused = {
      type: 'error',
      code: 'quantity_unit_mismatch',
      severity: 'recoverable',
      path: '$.line_items[0].item.quantity_unit',
    };
    const checkout = await open(inUnit({ unit: 'C62', scale: 0, display_text: 'each' }));
    const cart = await ask('POST', '/carts', inUnit(undefined));
    for (const kept of [
      await update(checkout, inUnit(KILOS, COFFEE, 5)),
      await ask('PUT', `/carts/${cart.id}`, inUnit(KILOS, COFFEE, 5)),
    ])
      expect([kept.messages[0], kept.line_items[0].quantity]).toMatchObject([refused, 2]);
    const flyer = await newFlyer(sandbox);
    const ofFlight = succeeded(await flyer.send('POST', '', inUnit(KILOS, await flyer.quote(), 1)));
    for (const answer of [
      await open(inUnit(KILOS)),
      await ask('POST', '/carts', inUnit({ unit: 'C62', scale: 1 })),
      ofFlight,
    ])
      expect(answer).toMatchObject({ ucp: { status: 'error' }, messages: [refused] });
  });

  test('a destination that is not there cannot be selected, and one in the cart can', async () => {
    const selecting = (selected_destination_id) => ({
      ...linesOf(BASKET),
      fulfillment: { methods: [{ selected_destination_id }] },
    });
    const refused = { severity: 'recoverable', path: '$.fulfillment.methods[0].selected_destination_id' };
    const checkout = await open(ADDRESSED);
    const kept = await update(checkout, selecting('store-7'));
    expect(kept).toMatchObject({
      quote_id: checkout.quote_id,
      fulfillment: checkout.fulfillment,
      totals: checkout.totals,
    });
    expect(kept.messages[0]).toMatchObject(refused);
    expect((await open({ ...ADDRESSED, ...shipTo({}, { selected_destination_id: 'x' }) })).messages).toMatchObject([
      refused,
    ]);
    expect(codesOf(await update(checkout, selecting(null)))).toEqual([]);

    const destinations = [DESTINATION, { ...DESTINATION, address_country: 'DE' }];
    const { id: cart_id } = await ask('POST', '/carts', { ...ADDRESSED, ...shipTo({}, { destinations }) });
    const fromCart = (id) => open({ cart_id, fulfillment: selecting(id).fulfillment });
    expect((await fromCart('dest_3')).messages).toMatchObject([refused]);
    expect((await fromCart('dest_2')).fulfillment.methods[0].selected_destination_id).toBe('dest_2');
  });

  test('an oversized request is request_too_large', async () => {
    const ids = Array.from({ length: 51 }, (_, at) => `p${at}`);
    const answers = [
      await send('POST', '/catalog/lookup', { ids }),
      await send('POST', '/carts', { pad: 'x'.repeat(300_000) }),
    ];
    expect(answers.map(({ status, body }) => [status, body.code])).toEqual([
      [400, 'request_too_large'],
      [413, 'request_too_large'],
    ]);
    const params = { name: 'lookup_catalog', arguments: { catalog: { ids } } };
    const { body } = await send('POST', '/ucp/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params });
    expect(body.error).toMatchObject({ code: -32602, data: { code: 'request_too_large' } });
  });

  test.each(['', '/agents/shop'])(
    "the shop's tools are at Shopify's path below %j, which the retired one names",
    async (prefix) => {
      const address = `${sandbox.base}${prefix}/api/ucp/mcp`;
      const { call } = await connectMcp(address, token);
      expect((await call('lookup_catalog', { catalog: { ids: [COFFEE] } })).products).toHaveLength(1);
      await expect(connectMcp(`${sandbox.base}${prefix}/api/mcp`, token)).rejects.toThrow(address);
    },
  );

  test("a lookup's filters are held to the product that it names, at its sale price", async () => {
    const own = await shopping();
    await loadCatalog(own.sandbox, 'id,title,price,sale_price,color\na,A,1 EUR,,Red\nb,B,90 EUR,50 EUR,Blue');
    const { products } = await own.ask('POST', '/catalog/lookup', {
      ids: ['a', 'b'],
      filters: { color: 'blue', price: { min: 4000, max: 6000 } },
    });
    expect(products).toMatchObject([
      { variants: [{ id: 'b', price: { amount: 5000 }, list_price: { amount: 9000 } }] },
    ]);
  });
});
