import { afterAll, beforeAll, expect, test } from 'vitest';
import { commitRecorded } from '@/lib/ledger/append';
import { keepHouse } from '@/lib/runtime/housekeeping';
import { removeSandbox } from '@/lib/sandbox/sandboxes';
import { checkout, readyToBuy, search } from '../support/flights';
import { pause, scriptedRail } from '../support/rail';
import { databaseSettings, describeProviders, startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, sandboxAt, succeeded, tally } from '../support/sandbox';

describeProviders('removing a sandbox', (provider) => {
  const rail = scriptedRail();
  let server, kernel;

  beforeAll(async () => {
    server = await startRuntime({ rail, env: await databaseSettings(provider) });
    ({ kernel } = server.runtime);
  });
  afterAll(() => server.stop());

  const remove = (sandbox) => sandbox.control('DELETE', `/sandboxes/${sandbox.id}`);
  const entriesOf = (sandboxId) => kernel.store.read.entry.count({ where: { sandboxId } });

  async function withRun() {
    const parent = await newSandbox(server);
    const { id, base_url, token } = succeeded(await parent.control('POST', '/runs', { scenario: 'flight-basic' }));
    return { parent, token, run: { id, ...sandboxAt(base_url, parent.ownerKey, server.send) } };
  }

  async function withEntries(count) {
    const sandbox = await newSandbox(server);
    await commitRecorded(kernel, sandbox.id, async (unit) => {
      for (let at = 0; at < count; at += 1) unit.record('token.revoked', { token_id: String(at) });
    });
    return sandbox;
  }

  test('is refused while one of its runs has a payment in doubt', async () => {
    const { parent, run, token } = await withRun();
    const [quote] = succeeded(await search(run, token, { departure_date: '2031-03-01' })).options;
    const paused = pause();
    rail.script('confirmIntent', paused);
    const paying = checkout(run, quote, token);
    await paused.reached;
    expect(await remove(parent)).toMatchObject({ status: 409, body: { error: { code: 'payment_unsettled' } } });

    paused.release();
    succeeded(await paying);
    succeeded(await remove(parent));
    expect([await entriesOf(parent.id), await entriesOf(run.id)]).toEqual([0, 0]);
  });

  test('while its run is being called troubles no other sandbox', async () => {
    const { parent, run, token } = await withRun();
    const neighbour = await newSandbox(server);
    const bystander = await readyToBuy(neighbour);
    const [removed, inRun, beside] = await Promise.all([
      remove(parent),
      atOnce(20, () => search(run, token, { departure_date: '2031-03-01' })),
      atOnce(20, () => search(neighbour, bystander.token)),
    ]);
    expect([removed.status, tally(beside)]).toEqual([200, { ok: 20 }]);
    expect(inRun.filter(({ status }) => status >= 500)).toEqual([]);
    expect(await entriesOf(run.id)).toBe(0);
  });

  test('lets others write while its rows go', async () => {
    const [sandbox, neighbour] = [await withEntries(1500), await newSandbox(server)];
    const left = new Set();
    let isGone = false;
    const removing = remove(sandbox).then(() => (isGone = true));
    while (!isGone) left.add(await kernel.store.commit(neighbour.id, () => entriesOf(sandbox.id)));
    await removing;
    expect([...left].filter((count) => count > 0 && count < 1500)).not.toEqual([]);
  });

  test('that is cut short has still removed it, and housekeeping deletes the rest', async () => {
    const sandbox = await withEntries(10);
    await removeSandbox(kernel, sandbox.id, AbortSignal.abort());
    expect(await entriesOf(sandbox.id)).toBe(11);
    expect((await http('GET', `${sandbox.base}/api/ledger`, { send: server.send })).status).toBe(404);
    await expect(kernel.store.commit(sandbox.id, async () => undefined)).rejects.toMatchObject({ code: 'not_found' });
    await keepHouse(kernel);
    expect(await kernel.store.read.sandbox.count({ where: { id: sandbox.id } })).toBe(0);
  });
});
