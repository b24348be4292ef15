import Database from 'better-sqlite3';
import pg from 'pg';
import { expect, inject, onTestFinished, test } from 'vitest';
import { findPgBouncer, startPgBouncer } from '../../scripts/pgbouncer.mjs';
import { budgetOf, checkout, readyToBuy, search } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { pause } from '../support/rail';
import { databaseSettings, describeProviders, newPostgresDatabase, sql, startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, tally } from '../support/sandbox';

const hasPostgres = inject('postgresUrl') !== null;
const UNAVAILABLE = { status: 503, body: { error: { code: 'service_unavailable', retryable: true } } };

async function started(env) {
  const server = await startRuntime({ env });
  onTestFinished(() => server.stop());
  return server;
}

const healthOf = async ({ url, send }) => (await http('GET', `${url}/health`, { send })).status;

/** Takes the lock that the sandbox's writes need, as a process that then stops would. Returns what lets go. */
async function holdLock({ runtime: { settings } }, sandbox) {
  const { file, url } = settings.database;
  if (file) {
    const database = new Database(file).exec('BEGIN IMMEDIATE');
    return () => database.close();
  }
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`BEGIN; UPDATE "Sandbox" SET "seed" = "seed" WHERE "id" = '${sandbox.id}'`);
  return () => client.end();
}

describeProviders('while another process holds a lock', (provider) => {
  test('callers get a retryable 503, /health says so, and afterwards the retry pays once', async () => {
    const server = await started(await databaseSettings(provider));
    const [sandbox, neighbour] = await atOnce(2, () => newSandbox(server));
    const { mandate, token, quote } = await readyToBuy(sandbox);
    const release = await holdLock(server, sandbox);

    let isOver = false;
    const waiting = (async () => {
      while (!isOver) expect(await checkout(sandbox, quote, token)).toMatchObject(UNAVAILABLE);
    })();
    // SQLite has one lock for every sandbox, but reads go on.
    if (provider === 'postgresql') expect(tally(await atOnce(5, () => search(neighbour)))).toEqual({ ok: 5 });
    expect((await neighbour.get('/api/sandbox')).id).toBe(neighbour.id);
    await expect.poll(() => healthOf(server), { timeout: 50_000 }).toBe(503);
    isOver = true;
    await waiting;

    await release();
    expect((await checkout(sandbox, quote, token)).status).toBe(200);
    expect((await budgetOf(sandbox, mandate)).uses).toBe(1);
    await expect.poll(() => healthOf(server), { timeout: 50_000 }).toBe(200);
  });
});

test.skipIf(!hasPostgres)(
  'an instance that stops inside a transaction loses it, and writes nothing after',
  async () => {
    const env = await databaseSettings('postgresql');
    const [stalled, other] = [await started(env), await started(env)];
    const sandbox = await newSandbox(other);
    const paused = pause();
    const row = (holder) => ({ data: { sandboxId: sandbox.id, name: 'test', holder, period: '', used: 1 } });
    const unit = stalled.runtime.kernel.store
      .commit(sandbox.id, async ({ db }) => {
        await db.counter.create(row('before'));
        await paused.reach();
        await db.counter.create(row('after'));
      })
      .catch(() => 'failed');
    await paused.reached;

    await expect.poll(async () => (await search(sandbox)).status, { timeout: 50_000 }).toBe(200);
    paused.release();
    expect(await unit).toBe('failed');
    expect(await other.runtime.kernel.store.read.counter.count({ where: { name: 'test' } })).toBe(0);
  },
);

test.skipIf(!hasPostgres || !(findPgBouncer() || process.env.FAREGROUND_TEST_REQUIRE_PROGRAMS))(
  'behind PgBouncer, which shares two sessions among all transactions, it sells and leaves no setting behind',
  async () => {
    const pooler = await startPgBouncer(await newPostgresDatabase());
    onTestFinished(() => pooler.stop());
    const server = await started({ FAREGROUND_DATABASE_URL: pooler.url });
    await atOnce(6, async () => {
      const sandbox = await newSandbox(server);
      const { mandate, token, quote } = await readyToBuy(sandbox);
      expect(tally(await atOnce(3, () => checkout(sandbox, quote, token)))).toEqual({ ok: 3 });
      expect((await budgetOf(sandbox, mandate)).uses).toBe(1);
      expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
    });
    await expect(server.runtime.kernel.store.read.signInLink.deleteMany()).rejects.toThrow(/read-only/);
    const settings = "SELECT current_setting('statement_timeout') || current_setting('transaction_read_only') AS both";
    expect(await sql(pooler.url, settings)).toEqual([{ both: '0off' }]);
    expect(server.reported).toEqual([]);
  },
);
