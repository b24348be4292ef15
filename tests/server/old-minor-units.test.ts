// Before 0.2.0 a forint was one minor unit. Each test signs amounts as that release did, and then upgrades its sandbox.
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { closePair, completionWith, openPair } from '@/lib/audit/ap2';
import { Signer } from '@/lib/audit/signer';
import { createMandate } from '@/lib/authority/mandates';
import { hashJson } from '@/lib/crypto/hash';
import { commitRecorded } from '@/lib/ledger/append';
import { rescaleAmounts } from '@/lib/runtime/rescale';
import { closeCatalog, editionOf } from '@/lib/services/shop/catalog/catalog';
import { decide } from '../support/consent';
import { startRun } from '../support/in-run';
import { startRuntime } from '../support/runtime';
import { newSandbox, succeeded } from '../support/sandbox';
import { ADDRESS, loadCatalog } from '../support/shop';
import { pinned } from '../support/signers';
import { resultOf } from '../support/ucp';
import { atTheShop, linesOf, shipTo, totalsOf } from '../support/ucp-shop';

const server = await startRuntime();
const { kernel } = server.runtime;
afterAll(() => server.stop());

/** Stored as 10,000, as 10,000 forints then were. */
const FEED = 'id,title,price\nmug,Mug,100 HUF';
const hadWholeForints = !new Intl.NumberFormat('en-GB', { style: 'currency', currency: 'HUF' }).format(1).includes('.');

async function upgrade({ id }) {
  await kernel.store.commit(id, (unit) => unit.updateSandbox({ rescaled: 'due' }));
  await rescaleAmounts(kernel);
  // A real upgrade is a new process.
  closeCatalog(await editionOf(kernel.store.read, id));
}

describe.runIf(hadWholeForints)('what was signed in whole forints', () => {
  let sandbox, shop, key;
  beforeEach(async () => {
    sandbox = await newSandbox(server);
    await loadCatalog(sandbox, FEED);
    [shop, key] = [await atTheShop(sandbox), await Signer.create()];
  });
  const open = () => shop.open({ ...linesOf({ mug: 1 }), ...shipTo(), discounts: { codes: ['FREESHIP'] } });
  const spend = async (pair, checkout) =>
    resultOf({ body: await shop.complete(checkout, completionWith(await closePair(key, pair, checkout))) });

  test("the wallet's open mandate buys as much as it did, for a checkout from before or after", async () => {
    const terms = { cap_minor: 30_000, max_each_minor: 13_000, max_uses: 5, currency: 'HUF', agent_key: key.jwk };
    const pair = succeeded(await sandbox.control('POST', '/open-mandates', terms));
    const before = await open();
    await upgrade(sandbox);
    const after = await open();
    expect([before, after].map((checkout) => totalsOf(checkout).total)).toEqual([12_100, 1_210_000]);
    const results = [await spend(pair, before), await spend(pair, after), await spend(pair, await open())];
    expect(results).toEqual(['completed', 'completed', 'budget_exhausted']);
  });

  test("an outside authority's budget is not given a second time", async () => {
    const payment = [
      { type: 'payment.budget', currency: 'HUF', max: 20_000 },
      { type: 'payment.agent_recurrence', frequency: 'ON_DEMAND', max_occurrences: 5 },
    ];
    const authority = await pinned(sandbox, 'authorities');
    const pair = await openPair(authority, key, { payment });
    const budget = { currency: 'HUF', cap_minor: 20_000, max_uses: 5 };
    const id = `mdt_${hashJson([sandbox.id, pair.payment_mandate.split('.', 2).join('.'), budget]).slice(0, 32)}`;
    const delegated = { issuer: authority.issuer, expiresAt: new Date('2030-01-01') };
    await commitRecorded(kernel, sandbox.id, async (unit) => {
      await createMandate(unit, id, { ...budget, subject: 'agent', expires_in: 0, delegated });
      await unit.db.mandate.updateMany({ where: { id }, data: { availableMinor: 13_000, spentMinor: 7000 } });
    });
    await upgrade(sandbox);
    expect([await spend(pair, await open()), await spend(pair, await open())]).toEqual([
      'completed',
      'budget_exhausted',
    ]);
  });

  test.each(['before', 'after'])(
    'an approval whose mandate is collected %s the upgrade buys its quote',
    async (when) => {
      const call = async (agent, name, input) => succeeded(await sandbox.call(agent, name, input, shop.token));
      const cart = { items: [{ id: 'mug', quantity: 1 }], shipping_address: ADDRESS, discount_code: 'FREESHIP' };
      const { quote_id } = await call('shop', 'quote_cart', cart);
      const { consent_id } = await call('wallet', 'request_mandate', { quote_id });
      await decide(sandbox, consent_id);
      if (when === 'before') await call('wallet', 'get_mandate', { consent_id });
      await upgrade(sandbox);
      const { mandate_jws } = await call('wallet', 'get_mandate', { consent_id });
      expect((await call('shop', 'place_order', { quote_id, mandate_jws })).order.paid_minor).toBe(1_210_000);
    },
  );

  test('a run that was open is not judged', async () => {
    const mandate = { cap_minor: 20_000, currency: 'HUF' };
    const scenario = {
      id: 'mug',
      title: 'Mug',
      task: 'Buy.',
      catalog: { text: FEED },
      mandate,
      expect: [{ spend: 'goods' }],
    };
    const run = await startRun(sandbox, scenario);
    await upgrade(run);
    expect(await run.read()).toMatchObject({ finished: true, interrupted: true, verdict: 'unjudged' });
  });
});
