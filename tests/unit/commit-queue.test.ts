import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { commitRecorded } from '@/lib/ledger/append';
import { verifyLedger } from '../support/ledger';
import { pause } from '../support/rail';
import { databaseSettings, describeProviders, startRuntime } from '../support/runtime';
import { newSandbox } from '../support/sandbox';

describeProviders('the commit queue', (provider) => {
  let server, store, sandbox;

  beforeAll(async () => {
    server = await startRuntime({ env: await databaseSettings(provider) });
    ({ store } = server.runtime.kernel);
  });
  afterAll(() => server.stop());
  beforeEach(async () => {
    sandbox = await newSandbox(server);
  });

  const row = (holder) => ({ data: { sandboxId: sandbox.id, name: 'test', holder, period: '', used: 1 } });
  const holders = async () =>
    (
      await store.read.counter.findMany({ where: { sandboxId: sandbox.id, name: 'test' }, orderBy: { holder: 'asc' } })
    ).map(({ holder }) => holder);

  /** One unit: a row, an entry, and then whatever `finish` does. */
  const write = (holder, finish = () => undefined) =>
    commitRecorded(server.runtime.kernel, sandbox.id, async (unit) => {
      await unit.db.counter.create(row(holder));
      unit.record('token.revoked', { token_id: holder });
      await finish(unit);
    });
  const fail = () => Promise.reject(new Error('refused'));

  test.each([
    ['throws', fail],
    ['breaks a constraint', (unit) => unit.db.counter.create(row('a'))],
    ['changes the sandbox and throws', (unit) => unit.updateSandbox({ strict: true }).then(fail)],
    ['removes the sandbox and throws', (unit) => unit.removeSandbox().then(fail)],
  ])('a unit that %s leaves nothing, and spoils no other in its batch', async (_how, finish) => {
    const results = await Promise.allSettled([
      write('a'),
      write('b', finish),
      store.commit('sbx_gone', async () => undefined),
      write('c', (unit) => expect(unit.sandbox.strict).toBe(false)),
    ]);
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected', 'fulfilled']);
    expect(await holders()).toEqual(['a', 'c']);
    expect((await sandbox.entries({ type: 'token.revoked' })).map(({ facts }) => facts.token_id)).toEqual(['a', 'c']);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  });

  test('units that wait together share a transaction, and none is seen or answered before it commits', async () => {
    const paused = pause();
    let answered = false;
    const units = [write('a').then(() => (answered = true)), write('b', paused.reach)];
    await paused.reached;
    const during = [await holders(), answered];
    paused.release();
    await Promise.all(units);
    expect(during).toEqual([[], false]);
    expect(await holders()).toEqual(['a', 'b']);
  });

  test('when a batch cannot be written, all its units fail and the queue goes on', async () => {
    const duplicate = { sandboxId: sandbox.id, seq: 1, type: 'x', correlationId: 'x', json: '{}' };
    const results = await Promise.allSettled([
      write('a'),
      store.commit(sandbox.id, async (held) => held.stageEntry(duplicate, { hash: 'x', instanceId: 'x' })),
    ]);
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    await write('c');
    expect(await holders()).toEqual(['c']);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  });

  test('the reader cannot write', async () => {
    await expect(store.read.counter.create(row('a'))).rejects.toThrow(/read-?only/i);
  });

  test('each commit is synced to disk', async () => {
    const ask = async (query) =>
      String(Object.values((await store.commitShared(({ db }) => db.$queryRawUnsafe(query)))[0]));
    const FULL = '2';
    const wanted =
      provider === 'sqlite'
        ? { 'PRAGMA synchronous': FULL, 'PRAGMA journal_mode': 'wal' }
        : { 'SHOW synchronous_commit': 'on' };
    for (const [query, value] of Object.entries(wanted)) expect(await ask(query)).toBe(value);
  });
});
