import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { connectPostgresql } from '@/lib/db/postgresql';
import { connectSqlite } from '@/lib/db/sqlite';
import { commitRecorded } from '@/lib/ledger/append';
import { testFolder } from '../support/cli';
import { verifyLedger } from '../support/ledger';
import { pause } from '../support/rail';
import { databaseSettings, describeProviders, newPostgresDatabase, ROOT, startRuntime } from '../support/runtime';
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

  const task = (id, more = {}) => ({
    data: {
      ...{ id: `${sandbox.id}-${id}`, sandboxId: sandbox.id, agentId: 'a', contextId: 'c', state: 's' },
      ...{ sealed: Buffer.from('x'), updatedAt: new Date(), storedAt: new Date(), ...more },
    },
  });
  const tasks = async () =>
    (await store.read.task.findMany({ where: { sandboxId: sandbox.id }, orderBy: { id: 'asc' } })).map(({ id }) =>
      id.at(-1),
    );
  const inUnit = (work) => store.commit(sandbox.id, work);

  test.each([
    [
      'an entry that cannot be inserted',
      async (held) =>
        held.stageEntry({ seq: 1, type: 'x', correlationId: 'x', json: '{}' }, { hash: 'x', instanceId: 'x' }),
    ],
    ['a staged row that breaks a foreign key', ({ db }) => db.task.createMany(task('x', { sandboxId: 'sbx_gone' }))],
    ['a query that the database refuses', ({ db }) => db.task.findUnique({ where: { nonsense: 'x' } })],
  ])('a unit with %s fails alone', async (_what, work) => {
    const other = await newSandbox(server);
    const results = await Promise.allSettled([
      write('a'),
      inUnit(work),
      write('c'),
      commitRecorded(server.runtime.kernel, other.id, async (unit) => unit.record('token.revoked', { token_id: 'o' })),
    ]);
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled', 'fulfilled']);
    expect(await holders()).toEqual(['a', 'c']);
    expect((await sandbox.entries({ type: 'token.revoked' })).map(({ facts }) => facts.token_id)).toEqual(['a', 'c']);
    for (const each of [sandbox, other]) expect(await verifyLedger(each)).toMatchObject({ ok: true });
  });

  test('staged rows are seen by the units after them, and outlive one that sees them and throws', async () => {
    const seen = [];
    await Promise.allSettled([
      inUnit(({ db }) => db.task.createMany(task('a', { retryKey: sandbox.id }))),
      inUnit(({ db }) => db.task.createMany(task('b')).then(fail)),
      inUnit(async ({ db }) => {
        await db.task.createMany(task('c'));
        seen.push((await db.task.findUnique({ where: { retryKey: sandbox.id } })).id.at(-1));
        seen.push(await db.task.count({ where: { sandboxId: sandbox.id } }));
        await fail();
      }),
      inUnit(({ db }) => db.task.createMany(task('d'))),
      inUnit(({ db }) => db.task.updateMany({ where: { sandboxId: sandbox.id }, data: { state: 'changed' } })),
    ]);
    expect(seen).toEqual(['a', 2]);
    expect(await tasks()).toEqual(['a', 'd']);
    expect(await store.read.task.count({ where: { sandboxId: sandbox.id, state: 'changed' } })).toBe(2);
  });

  test('of units that name one retry key, the first stores its task and the rest find it', async () => {
    const once = (id, key) => {
      const retryKey = sandbox.id + key;
      const work = async ({ db }) =>
        (await db.task.findUnique({ where: { retryKey } }))?.id.at(-1) ??
        db.task.createMany(task(id, { retryKey })).then(() => id);
      return store.commit(sandbox.id, work, retryKey);
    };
    await once('a', 'old');
    const found = await Promise.all([once('b', 'old'), once('c', 'new'), once('d', 'new'), once('e', 'new')]);
    expect([found, await tasks()]).toEqual([
      ['a', 'c', 'c', 'c'],
      ['a', 'c'],
    ]);
  });

  test('reads that are asked together each get their own row', async () => {
    const ids = [sandbox.id, 'default', 'sbx_gone', '{a,"b"}', sandbox.id];
    const rows = await Promise.all(ids.map((id) => store.read.sandbox.findUnique({ where: { id } })));
    expect(rows.map((each) => each?.id)).toEqual([sandbox.id, 'default', undefined, undefined, sandbox.id]);
  });

  test("a sandbox's unit does not wait for the long line of another", async () => {
    const other = await newSandbox(server);
    let done = 0;
    const flood = Array.from({ length: 400 }, () => inUnit(async () => undefined).then(() => (done += 1)));
    const doneBefore = await store.commit(other.id, async () => done);
    await Promise.all(flood);
    expect(doneBefore).toBeLessThan(200);
  });

  test('a unit cannot write once its batch has ended', async () => {
    const leaked = await inUnit(async ({ db }) => db);
    await write('a', () => expect(leaked.counter.create(row('b'))).rejects.toThrow());
    expect(await holders()).toEqual(['a']);
  });

  test('the reader cannot write', async () => {
    await expect(store.read.counter.create(row('a'))).rejects.toThrow(/read-?only/i);
  });

  test('each commit is synced to disk, whatever the URL asks for', async () => {
    const migrations = join(ROOT, 'prisma', 'migrations', provider);
    const weakened = async () => `${await newPostgresDatabase()}?options=-c%20synchronous_commit%3Doff`;
    const connection = await (provider === 'sqlite'
      ? connectSqlite(join(testFolder(), 'store.db'), migrations)
      : connectPostgresql(await weakened(), migrations));
    const [lane] = connection.lanes;
    await lane.begin([], new Date());
    onTestFinished(() => lane.rollback().then(() => connection.close()));
    const ask = async (query) => String(Object.values((await lane.client.$queryRawUnsafe(query))[0]));
    const FULL = '2';
    const wanted =
      provider === 'sqlite'
        ? { 'PRAGMA synchronous': FULL, 'PRAGMA journal_mode': 'wal' }
        : { 'SHOW synchronous_commit': 'on' };
    for (const [query, value] of Object.entries(wanted)) expect(await ask(query)).toBe(value);
  });
});
