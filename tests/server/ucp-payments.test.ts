import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { closePair } from '@/lib/audit/ap2';
import { LIMITS } from '@/lib/base/limits';
import { keepHouse } from '@/lib/runtime/housekeeping';
import { budgetOf } from '../support/flights';
import { pause, scriptedRail } from '../support/rail';
import { databaseSettings, describeProviders, manualClock, startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, succeeded } from '../support/sandbox';
import { COFFEE } from '../support/shop';
import { holding, newShopper, priceOf, receiptsOf, resultOf, threeAccounts, told } from '../support/ucp';
import { atTheShop, codesOf, linesOf, shipTo } from '../support/ucp-shop';

const KEY = { 'idempotency-key': 'b1946ac9-2f2b-4c0e-9c57-1d1f0f5d7a11' };

describeProviders('paying for a session', (provider) => {
  const [rail, clock] = [scriptedRail(), manualClock()];
  let server;
  beforeAll(async () => {
    server = await startRuntime({ env: await databaseSettings(provider), rail, clock });
  });
  afterAll(() => server.stop());

  async function ready(terms = {}) {
    rail.forget();
    onTestFinished(() => expect(server.reported).toEqual([]));
    const sandbox = await newSandbox(server);
    const shopper = await newShopper(sandbox);
    return { ...shopper, sandbox, checkout: await shopper.open(), mandate: await shopper.allowance(terms) };
  }

  test('simultaneous completions pay once, under one key, several or none', async () => {
    const { checkout, mandate, key, complete } = await ready({ max_uses: 20 });
    const pair = await closePair(key, mandate, checkout);
    const answers = await atOnce(12, (at) =>
      complete(checkout, pair, [KEY, { 'idempotency-key': `k${at}` }, {}][at % 3]),
    );
    expect(new Set(answers.map(({ body }) => body.order.id)).size).toBe(1);
    expect(rail.taken()).toEqual([priceOf(checkout)]);
  });

  test('a key belongs to its first body from the moment that a payment begins', async () => {
    const { checkout, mandate, key, open, complete } = await ready({ max_uses: 9 });
    const [pair, other] = [await closePair(key, mandate, checkout), await open()];
    const completeOther = async () => complete(other, await closePair(key, mandate, other), KEY);
    const held = pause();
    rail.script('confirmIntent', held);
    const paying = complete(checkout, pair, KEY);
    await held.reached;
    const during = await completeOther();
    held.release();
    const { text } = await paying;
    expect([during.status, (await completeOther()).status, rail.taken().length]).toEqual([409, 409, 1]);
    expect((await complete(checkout, pair, KEY)).text).toBe(text);

    const racing = await Promise.all(
      (await atOnce(4, () => open())).map(async (one) =>
        complete(one, await closePair(key, mandate, one), { 'idempotency-key': 'shared' }),
      ),
    );
    expect([racing.map(({ status }) => status).sort(), rail.taken().length]).toEqual([[200, 409, 409, 409], 2]);
  });

  test('a key never repeats a decline once its twin has paid', async () => {
    const { sandbox, checkout, mandate, key, complete } = await ready();
    const pair = await closePair(key, mandate, checkout);
    const held = pause();
    rail.script('createIntent', held);
    rail.script('confirmIntent', 'decline');
    const twins = atOnce(2, () => complete(checkout, pair, KEY));
    await held.reached;
    // Units commit in order, so after this one the twin is waiting for the first payment.
    await sandbox.token();
    held.release();
    await twins;
    expect(resultOf(await complete(checkout, pair, KEY))).toBe(rail.taken().length ? 'completed' : 'payment_declined');
  });

  test('a wallet mandate that is younger than a restored backup is refused', async () => {
    const { sandbox, checkout, mandate, spend } = await ready();
    await server.runtime.kernel.store.commit(sandbox.id, ({ db }) => db.mandate.delete({ where: { id: mandate.id } }));
    expect(resultOf(await spend(checkout, mandate))).toBe('mandate_invalid');
  });

  test('simultaneous sessions never pass the budget, nor share a quote', async () => {
    const { sandbox, checkout, mandate, open, send, spend, allowance } = await ready({ max_uses: 9 });
    const twin = succeeded(await send('POST', '', holding(checkout.line_items[0].item.id)));
    const sharing = await Promise.all([checkout, twin].map((one) => spend(one, mandate)));
    expect(sharing.map(resultOf).sort()).toEqual(['completed', 'quote_unavailable']);

    const forTwo = await allowance({ cap_minor: 2 * priceOf(checkout), max_uses: 9 });
    const answers = await Promise.all((await atOnce(5, () => open())).map((one) => spend(one, forTwo)));
    expect(answers.map(resultOf).sort()).toEqual([...Array(3).fill('budget_exhausted'), 'completed', 'completed']);
    expect([rail.taken().length, (await budgetOf(sandbox, forTwo)).status]).toEqual([3, 'spent']);
  });

  test('it cannot be cancelled in mid-payment, and a decline frees it', async () => {
    const { sandbox, checkout, mandate, spend, send } = await ready();
    rail.script('confirmIntent', 'decline');
    expect(await threeAccounts(sandbox, await spend(checkout, mandate))).toEqual(
      told(11, 'payment_declined', 'invalid_mandate', 'payment_failed'),
    );

    const held = pause();
    rail.script('confirmIntent', held);
    const paying = spend(checkout, mandate);
    await held.reached;
    const { body } = await send('POST', `/${checkout.id}/cancel`);
    held.release();
    expect([body.status, body.messages[0].code, resultOf(await paying)]).toEqual([
      'complete_in_progress',
      'state_conflict',
      'completed',
    ]);
  });

  test('a silent rail gives no receipt, and reading the session finishes the payment, however late', async () => {
    const { sandbox, checkout, mandate, spend, read } = await ready();
    rail.script('confirmIntent', 'silent', 'silent', 'silent', 'silent');
    const { status, headers, body } = await spend(checkout, mandate);
    expect([status, body.code, headers.has('retry-after'), body.ap2]).toEqual([
      503,
      'payment_ambiguous',
      true,
      undefined,
    ]);
    expect((await read(checkout)).status).toBe('complete_in_progress');

    clock.advance(LIMITS.sessionHours * 3600 + 1);
    await keepHouse(server.runtime.kernel);
    expect(await receiptsOf(sandbox, await read(checkout))).toMatchObject([
      { status: 'Success' },
      { status: 'Success' },
    ]);
    expect(rail.taken()).toEqual([priceOf(checkout)]);
  });

  test('a cart is priced, converted and then pruned', async () => {
    const { ask, open } = await atTheShop((await ready()).sandbox);
    const { id } = await ask('POST', '/carts', { ...linesOf({ [COFFEE]: 1 }), ...shipTo() });
    expect((await open({ cart_id: id })).status).toBe('ready_for_complete');
    clock.advance(LIMITS.sessionHours * 3600 + 1);
    await keepHouse(server.runtime.kernel);
    expect(codesOf(await ask('GET', `/carts/${id}`))).toEqual(['not_found']);
  });

  test('it outlasts its quote, and is then pruned with its key, or removed with its sandbox', async () => {
    const { sandbox, mandate, open, read, spend, send } = await ready();
    const checkout = await open({}, KEY);
    const { kernel } = server.runtime;
    const where = { sandboxId: sandbox.id };
    const rows = () =>
      Promise.all(
        ['quote', 'checkoutSession', 'idempotencyKey'].map((model) => kernel.store.read[model].count({ where })),
      );
    const after = async (hours) => {
      clock.advance(hours * 3600 + 1);
      await keepHouse(kernel);
      return rows();
    };

    await sandbox.advance(601);
    expect(await after(LIMITS.quoteHours)).toEqual([0, 2, 1]);
    expect(await read(checkout)).toMatchObject({ status: 'canceled', line_items: checkout.line_items });
    expect(await threeAccounts(sandbox, await spend(checkout, mandate))).toEqual(
      told(7, 'quote_expired', 'invalid_mandate', 'item_unavailable'),
    );
    expect(await after(LIMITS.sessionHours - LIMITS.quoteHours)).toEqual([0, 0, 0]);
    expect(resultOf(await send('GET', `/${checkout.id}`))).toBe('not_found');

    expect(resultOf(await spend(await open({}, KEY), mandate))).toBe('completed');
    succeeded(
      await http('DELETE', `${server.url}/api/control/sandboxes/${sandbox.id}`, {
        token: sandbox.ownerKey,
        send: server.send,
      }),
    );
    expect(await rows()).toEqual([0, 0, 0]);
  });
});
