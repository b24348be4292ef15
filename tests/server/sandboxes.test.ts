import { decodeJwt } from 'jose';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '@/lib/base/limits';
import { Prisma } from '@/lib/generated/sqlite/client';
import { keepHouse } from '@/lib/runtime/housekeeping';
import { budgetOf, buyFlight, checkout, getCheckout, readyToBuy, SEARCH_COMMAND, search } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { a2a, sendPart, textPart } from '../support/rpc';
import { manualClock, startRuntime } from '../support/runtime';
import { http, newSandbox, sandboxAt, succeeded } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';
import { codeOf } from '../support/sign-in';

const DAY = 86_400;
const clock = manualClock();
const server = await startRuntime({ clock });
afterAll(() => server.stop());

const { kernel, pages } = server.runtime;
const root = sandboxAt(server.url, OPERATOR_KEY, server.send);
const exists = async (id) => (await http('GET', `${server.url}/s/${id}/health`, { send: server.send })).status === 200;

test('nothing issued in one sandbox works or shows in another', async () => {
  const [here, there] = [await newSandbox(server), await newSandbox(server)];
  const { mandate, token, quote, dearer, answer } = await buyFlight(here, { max_uses: 2 });
  const task = await sendPart(here, textPart(SEARCH_COMMAND));
  const agent = await here.token();
  const local = (await there.mandate()).token;

  expect((await search(there, token)).body.error.code).toBe('authorization_invalid');
  expect((await checkout(there, dearer, local)).body.error.code).toBe('quote_unavailable');
  expect((await checkout(there, dearer, local, { mandate_jws: token })).body.error.code).toBe('mandate_invalid');
  expect((await getCheckout(there, quote, local)).status).toBe('none');
  expect((await a2a(there, 'tasks/get', { id: task.id })).code).toBe(-32001);
  for (const [method, path] of [
    ['GET', `/mandates/${mandate.id}`],
    ['GET', `/mandates/${mandate.id}/token`],
    ['DELETE', `/mandates/${mandate.id}`],
    ['DELETE', `/tokens/${agent.id}`],
    ['POST', `/checkouts/${answer.checkout.id}/reconcile`],
  ]) {
    expect([path, (await there.control(method, path)).status]).toEqual([path, 404]);
  }
  expect(await there.entries({ correlation_id: answer.correlation_id })).toEqual([]);
  expect(await verifyLedger(there, { receipt: answer.receipt_jws })).toMatchObject({
    ok: false,
    fault: { kind: 'receipt' },
  });
});

test('a clock runs from its start unless frozen, and only ever forward', async () => {
  const [frozen, running] = [await newSandbox(server), await newSandbox(server, { frozen: false })];
  clock.advance(30);
  expect(await frozen.advance(60)).toEqual({ now: '2027-01-04T09:01:00.000Z' });
  expect(await running.advance(60)).toEqual({ now: '2027-01-04T09:01:30.000Z' });
  expect((await frozen.control('POST', '/clock', { advance_seconds: -1 })).status).toBe(400);
});

test("a mandate carries the person's terms, and its status follows its life", async () => {
  const sandbox = await newSandbox(server);
  const mandate = await sandbox.mandate();
  expect(decodeJwt(mandate.token)).toMatchObject({
    iss: 'agentplayground-demo-issuer',
    aud: 'agentplayground-merchant',
    sub: 'agent',
    scope: expect.stringContaining('commerce:purchase'),
    cap_minor: 50_000,
    currency: 'EUR',
    exp: Date.parse('2027-01-04T10:00:00Z') / 1000,
    sandbox: sandbox.id,
  });
  expect(await budgetOf(sandbox, mandate)).toMatchObject({
    status: 'active',
    spent_minor: 0,
    reserved_minor: 0,
    uses: 0,
  });
  await sandbox.advance(3600);
  expect((await budgetOf(sandbox, mandate)).status).toBe('expired');
  for (let time = 0; time < 2; time += 1)
    expect((await sandbox.control('DELETE', `/mandates/${mandate.id}`)).body.status).toBe('revoked');
  expect(await sandbox.entries({ type: 'mandate.revoked' })).toHaveLength(1);
});

test('a reset keeps the ledger and what was spent, and is recorded', async () => {
  const sandbox = await newSandbox(server);
  const { token, dearer } = await buyFlight(sandbox);
  const before = await sandbox.entries();
  succeeded(await sandbox.control('POST', '/reset'));
  expect(await sandbox.entries()).toEqual([...before, expect.objectContaining({ type: 'sandbox.reset' })]);
  expect((await checkout(sandbox, dearer, token)).body.error.code).toBe('mandate_consumed');
});

test('removal leaves no row behind, and spares the default sandbox', async () => {
  const sandbox = await newSandbox(server);
  await buyFlight(sandbox);
  await sendPart(sandbox, textPart(SEARCH_COMMAND));
  succeeded(await root.control('DELETE', `/sandboxes/${sandbox.id}`));

  expect(await exists(sandbox.id)).toBe(false);
  const tables = Object.keys(Prisma.ModelName)
    .map((name) => kernel.store.read[name[0].toLowerCase() + name.slice(1)])
    .filter((table) => table?.fields?.sandboxId);
  expect(tables.length).toBeGreaterThan(5);
  for (const table of tables) expect(await table.count({ where: { sandboxId: sandbox.id } })).toBe(0);
  expect((await root.control('DELETE', '/sandboxes/default')).status).toBe(409);
});

test('housekeeping removes idle guests and old tasks, and nothing else', async () => {
  const guest = async () => (await pages.signInGuest('127.0.0.1')).person;
  const [idle, active, owned] = [await guest(), await guest(), await newSandbox(server)];
  const { token, quote } = await readyToBuy(owned);
  const old = await sendPart(owned, textPart(`create_checkout ${quote.id}`), { token });

  clock.advance(Math.max(LIMITS.guestIdleDays, LIMITS.taskDays) * DAY + 1);
  await sandboxAt(`${server.url}/s/${active}`, OPERATOR_KEY, server.send).token();
  await keepHouse(kernel);

  expect(await Promise.all([idle, active, owned.id, 'default'].map(exists))).toEqual([false, true, true, true]);
  expect((await a2a(owned, 'tasks/get', { id: old.id }, token)).code).toBe(-32001);
  expect((await checkout(owned, quote, token)).body.replayed).toBe(true);
});

test('a sign-in link expires', async () => {
  const { code } = codeOf(succeeded(await root.control('POST', '/sign-in-links')).url);
  clock.advance(LIMITS.signInLinkHours * 3600);
  expect(await pages.signInOperator(code)).toEqual({ problem: expect.stringContaining('fareground login') });
});

test('guests are capped for each address, and can be turned off', async () => {
  const admit = (address) => pages.signInGuest(address);
  const admitted = await Promise.all(
    Array(LIMITS.guestsPerAddress + 1)
      .fill('127.0.0.2')
      .map(admit),
  );
  expect(admitted.filter(({ problem }) => problem)).toHaveLength(1);
  expect(await admit('127.0.0.3')).toHaveProperty('person');

  const closed = await startRuntime({ env: { FAREGROUND_GUESTS: 'off' } });
  onTestFinished(() => closed.stop());
  expect(await closed.runtime.pages.signInGuest('127.0.0.1')).toHaveProperty('problem');
});
