import { expect, onTestFinished, test } from 'vitest';
import { keepHouse } from '@/lib/runtime/housekeeping';
import { buyFlight, checkout, quotes, readyToBuy, SEARCH_COMMAND, search } from '../support/flights';
import { databaseSettings, describeProviders, manualClock, startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, refusalOf, succeeded } from '../support/sandbox';

const DAY = 86_400;

async function ageing(provider) {
  const clock = manualClock();
  const server = await startRuntime({ clock, env: await databaseSettings(provider) });
  onTestFinished(() => server.stop());
  const { kernel, pages } = server.runtime;
  async function pass(seconds) {
    clock.advance(seconds);
    await keepHouse(kernel);
    expect(server.reported).toEqual([]);
  }
  return { server, pages, pass, read: kernel.store.read };
}

describeProviders('pruning', (provider) => {
  test('takes expired quotes that nobody tried to buy, and leaves the rest and the ledger', async () => {
    const { server, pass, read } = await ageing(provider);
    const [sandbox, frozen] = [await newSandbox(server, { frozen: false }), await newSandbox(server)];
    const bought = await buyFlight(sandbox, { max_uses: 2 });
    await sandbox.control('PUT', '/faults', { faults: [{ fault: 'rail_decline' }] });
    expect(refusalOf(await checkout(sandbox, bought.dearer, bought.token))).toBe('payment_declined');
    const [[untried]] = await atOnce(120, () => quotes(sandbox, bought.token));
    const waiting = await readyToBuy(frozen);
    const ledger = await sandbox.entries();

    await pass(DAY - 60);
    expect(await read.quote.count({ where: { id: untried.id } })).toBe(1);
    await pass(120);
    const left = await read.quote.findMany({ where: { sandboxId: sandbox.id } });
    expect(left.map(({ id }) => id).sort()).toEqual([bought.quote.id, bought.dearer.id].sort());
    expect(await sandbox.entries()).toEqual(ledger);
    expect(succeeded(await checkout(sandbox, bought.quote, bought.token)).receipt_jws).toBe(bought.answer.receipt_jws);
    expect((await checkout(frozen, waiting.quote, waiting.token)).status).toBe(200);
  });

  test("takes week-old tasks, past months' counts and idle guests", async () => {
    const { server, pages, pass, read } = await ageing(provider);
    const sandbox = await newSandbox(server, { frozen: false });
    const { person: guest } = await pages.signInGuest('127.0.0.1');
    const message = { parts: [{ kind: 'text', text: SEARCH_COMMAND }] };
    await http('POST', `${sandbox.base}/a2a`, {
      body: { jsonrpc: '2.0', id: 1, method: 'message/send', params: { message } },
      send: server.send,
    });
    const held = async () => [
      await read.task.count(),
      await read.sandbox.count({ where: { id: guest } }),
      (await read.counter.count()) > 0,
    ];

    await pass(6 * DAY);
    expect(await held()).toEqual([1, 1, true]);
    await pass(2 * DAY);
    expect(await held()).toEqual([0, 0, true]);
    await pass(30 * DAY);
    expect(await held()).toEqual([0, 0, false]);
    expect((await search(sandbox)).status).toBe(200);
  });
});
