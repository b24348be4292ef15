import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { nodeSuite } from '@/lib/crypto/node-suite';
import { startFareground } from '@/lib/harness';
import { verifyExport } from '@/lib/ledger/verify/verify-export';
import { openReleased, pinned, pinnedPath } from '../released/open';
import { checkout } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { describeProviders } from '../support/runtime';
import { succeeded } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';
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
    expect(succeeded(await sandbox.control('GET', `/runs/${kept.finishedRun.id}`))).toMatchObject(kept.finishedRun);
  });

  test('its chains verify after all of that', async () => {
    for (const one of [sandbox, server.sandbox(kept.forints.sandbox)])
      expect(await verifyLedger(one)).toMatchObject({ ok: true });
    expect(server.reported).toEqual([]);
  });
});
