import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { budgetOf, checkout, quotes, readyToBuy } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { databaseSettings, describeProviders } from '../support/runtime';
import { atOnce, newSandbox, sandboxAt, tally } from '../support/sandbox';
import { scratchFolder, startServer } from '../support/server';

// Two processes share each database, so that no lock in one process's memory can make these pass.
describeProviders('50 simultaneous checkouts through two servers', (provider) => {
  const dataDir = scratchFolder();
  let servers = [];

  beforeAll(async () => {
    const env = await databaseSettings(provider);
    servers = await atOnce(2, () => startServer({ env, dataDir }));
  });
  afterAll(async () => {
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(dataDir, { recursive: true });
  });

  async function arena() {
    const sandbox = await newSandbox(servers[0]);
    const doors = servers.map(({ url }) => sandboxAt(`${url}/s/${sandbox.id}`, sandbox.ownerKey));
    return { sandbox, race: (run) => atOnce(50, (index) => run(doors[index % 2], index)) };
  }

  async function expectPaid(sandbox, count) {
    expect(await sandbox.entries({ type: 'payment_intent.created' })).toHaveLength(count);
    expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(count);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  }

  test('of different quotes under one single-use mandate pay once', async () => {
    const { sandbox, race } = await arena();
    const mandate = await sandbox.mandate();
    const offered = (await atOnce(25, () => quotes(sandbox, mandate.token))).flat();
    const answers = await race((door, index) => checkout(door, offered[index], mandate.token));

    expect(tally(answers)).toEqual({ ok: 1, mandate_consumed: 49 });
    const { total_minor } = answers.find(({ status }) => status === 200).body.checkout;
    expect(await budgetOf(sandbox, mandate)).toMatchObject({ uses: 1, spent_minor: total_minor, reserved_minor: 0 });
    await expectPaid(sandbox, 1);
  });

  test('that retry one checkout pay once, and all get that receipt', async () => {
    const { sandbox, race } = await arena();
    const { mandate, token, quote } = await readyToBuy(sandbox);
    const answers = await race((door) => checkout(door, quote, token));

    expect(tally(answers)).toEqual({ ok: 50 });
    expect(new Set(answers.map(({ body }) => body.receipt_jws)).size).toBe(1);
    expect(answers.filter(({ body }) => !body.replayed)).toHaveLength(1);
    expect(await budgetOf(sandbox, mandate)).toMatchObject({ uses: 1, spent_minor: quote.total_minor });
    await expectPaid(sandbox, 1);
  });

  test('under one budget buy exactly what fits', async () => {
    const { sandbox, race } = await arena();
    const { token } = await sandbox.token();
    const offered = await race(async (door) => (await quotes(door, token))[0]);
    const price = offered[0].total_minor;
    const mandate = await sandbox.mandate({ cap_minor: 8 * price - 1, max_uses: 50 });

    expect(tally(await race((door, index) => checkout(door, offered[index], mandate.token)))).toEqual({
      ok: 7,
      budget_exhausted: 43,
    });
    expect(await budgetOf(sandbox, mandate)).toMatchObject({ uses: 7, spent_minor: 7 * price, reserved_minor: 0 });
    await expectPaid(sandbox, 7);
  });

  test('of one quote under different mandates sell it once', async () => {
    const { sandbox, race } = await arena();
    const [quote] = await quotes(sandbox);
    const mandates = await race((door) => door.mandate());

    expect(tally(await race((door, index) => checkout(door, quote, mandates[index].token)))).toEqual({
      ok: 1,
      quote_unavailable: 49,
    });
    await expectPaid(sandbox, 1);
  });
});
