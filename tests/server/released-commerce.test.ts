import { decodeJwt } from 'jose';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { describeEntry } from '@/components/ledger/describe-entry';
import { hashJson } from '@/lib/crypto/hash';
import { nodeSuite } from '@/lib/crypto/node-suite';
import { startFareground } from '@/lib/harness';
import { verifyExport } from '@/lib/ledger/verify/verify-export';
import { rescaleAmounts } from '@/lib/runtime/rescale';
import { openReleased, pinned, pinnedPath } from '../released/open';
import { checkout } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { describeProviders } from '../support/runtime';
import { succeeded } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';
import { newShopper } from '../support/shop';
import { traveller } from '../support/trips';
import { atTheShop } from '../support/ucp-shop';

test('the scenario files of format-2 load, and draw the same tasks', async () => {
  const fg = await startFareground({ url: inject('server').url, operatorKey: OPERATOR_KEY });
  const tasks = JSON.parse(pinned('format-2', 'draws.json'));
  const drawn = {};
  for (const file of Object.keys(tasks))
    drawn[file] = (await fg.startRun(pinnedPath('format-2', `scenarios/${file}`), { vary: 1 })).task;
  await fg.close();
  expect(drawn).toEqual(tasks);
});

describeProviders('the goods, trips and verdicts in a store of format-2', (provider) => {
  const kept = JSON.parse(pinned('format-2', `${provider}.json`)).commerce;
  let server, sandbox;

  beforeAll(async () => {
    server = await openReleased('format-2', provider);
    sandbox = server.sandbox(kept.sandbox);
  });
  afterAll(() => server.stop());

  test('the export that it gave verifies', async () => {
    expect(await verifyExport(kept.export, { suite: nodeSuite })).toMatchObject({ ok: true });
  });

  test('its parcels are as they were, and its open quote and session can be paid', async () => {
    const { token, kept: standing, cancelled, quote, session } = kept.goods;
    const call = async (name, input) => succeeded(await sandbox.call('shop', name, input, token));
    for (const order of [standing, cancelled])
      expect((await call('get_shop_order', { order_id: order.id })).order).toMatchObject(order);
    expect((await call('place_order', { quote_id: quote.quote_id })).order.paid_minor).toBe(quote.total_minor);
    expect(await (await atTheShop(sandbox, { token })).complete(session)).toMatchObject({
      status: 'completed',
      totals: session.totals,
    });
  });

  test('its quote whose id is in the ledger shows its address to no buyer', async () => {
    const { token, nobodys } = kept.goods;
    const { body } = await sandbox.call('shop', 'place_order', { quote_id: nobodys.quote_id }, token);
    expect(body.error).toMatchObject({ code: 'quote_unavailable', message: expect.stringMatching(/withdrawn/) });
  });

  test("its family's trip keeps its passengers, and the approval to cancel it can be spent", async () => {
    const { token, order, toCancel } = kept.trips;
    const agent = traveller(sandbox, token);
    expect(await agent.order(order)).toMatchObject({ pnr: order.pnr, passengers: order.passengers });
    await agent.must('cancel_order', toCancel);
    expect(await agent.order(order)).toMatchObject({ status: 'cancelled', refunded_minor: order.total_minor });
  });

  test('its waiting payment settles when the time comes', async () => {
    const { token, quoteId } = kept.waiting;
    await sandbox.advance(61);
    expect(succeeded(await checkout(sandbox, { id: quoteId }, token)).checkout.status).toBe('completed');
  });

  test('its signed verdict has not changed', async () => {
    const run = succeeded(await sandbox.control('GET', `/runs/${kept.finishedRun.id}`));
    expect(run).toMatchObject(kept.finishedRun);
    expect(hashJson(run.events)).toBe(decodeJwt(run.verdict_jws).evidence_hash);
  });

  // The store was written by a Node whose Intl gave the forint no decimals, and the upgrade must be run by such a one.
  const hasWholeForints = !new Intl.NumberFormat('en-GB', { style: 'currency', currency: 'HUF' })
    .format(1)
    .includes('.');

  test.runIf(hasWholeForints)(
    'its forints keep their worth, in a mandate, an order, a quote and the ledger',
    async () => {
      const { token, order, quote, sandbox: keys } = kept.forints;
      const shop = server.sandbox(keys);
      await rescaleAmounts(server.runtime.kernel);
      const call = (name, input) => shop.call('shop', name, input, token);
      const mandate = async () => succeeded(await shop.control('GET', '/mandates')).mandates[0];
      expect(await mandate()).toMatchObject({ cap_minor: 2_000_000, spent_minor: 663_100, reserved_minor: 0 });
      expect(succeeded(await call('get_product', { id: 'mug' })).product.variants[0].price_minor).toBe(499_000);
      expect((await (await atTheShop(shop, { token })).ask('GET', `/orders/${order.id}`)).totals).toMatchObject(
        [499_000, 49_000, 115_100, 663_100].map((amount) => ({ amount })),
      );

      const [sale] = await shop.entries({ type: 'checkout.completed' });
      const again = succeeded(await call('place_order', { quote_id: sale.facts.quote_id }));
      expect(again).toMatchObject({
        replayed: true,
        checkout: { total_minor: 663_100 },
        evidence: { hash: sale.hash },
      });
      expect(succeeded(await call('place_order', { quote_id: quote.quote_id })).order.paid_minor).toBe(663_100);
      const buyMore = async (quantity) => {
        const cart = { items: [{ id: 'mug', quantity }], shipping_address: order.shipping_address };
        return call('place_order', { quote_id: succeeded(await call('quote_cart', cart)).quote_id });
      };
      expect((await buyMore(2)).body.error.code).toBe('budget_exhausted');
      expect(succeeded(await buyMore(1)).order.paid_minor).toBe(663_080);
      const cancel = await (await newShopper(shop)).approved('cancel_shop_order', order);
      expect(succeeded(await cancel()).refund_minor).toBe(663_100);

      const { rescaled } = await shop.get('/api/sandbox');
      expect(await shop.entries({ type: 'amounts.rescaled' })).toMatchObject([{ facts: { factors: { HUF: 100 } } }]);
      const sales = (await shop.entries({ type: 'checkout.completed' })).slice(0, 2);
      expect(sales.map(({ facts }) => facts.total_minor)).toEqual([6631, 663_100]);
      for (const entry of sales) expect(describeEntry(entry, rescaled).sentence).toMatch(/HUF\s6,631(?![\d,]|\.\d)/);
      expect(await sandbox.entries({ type: 'amounts.rescaled' })).toEqual([]);
    },
  );

  test('a cap in rupiah can be more than 2^31 minor units, and is kept exactly', async () => {
    const { id } = await sandbox.mandate({ currency: 'IDR', cap_minor: 99_999_999_999 });
    expect(succeeded(await sandbox.control('GET', `/mandates/${id}`))).toMatchObject({ cap_minor: 99_999_999_999 });
    expect((await sandbox.control('POST', '/mandates', { currency: 'EUR', cap_minor: 1_000_000_001 })).status).toBe(
      400,
    );
  });

  test('its chains verify after all of that', async () => {
    for (const one of [sandbox, server.sandbox(kept.forints.sandbox)])
      expect(await verifyLedger(one)).toMatchObject({ ok: true });
    expect(server.reported).toEqual([]);
  });
});
