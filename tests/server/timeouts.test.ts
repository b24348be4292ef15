import { rmSync } from 'node:fs';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { readSettings } from '@/lib/runtime/settings';
import { A2A_CLIENTS, MCP_CLIENTS } from '../support/clients';
import { budgetOf, checkout, quotes, readyToBuy, search, TRIP } from '../support/flights';
import { reasons, startRun } from '../support/in-run';
import { databaseSettings, describeProviders, manualClock, startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, refusalOf, succeeded } from '../support/sandbox';
import { scratchFolder } from '../support/server';

const arm = async (sandbox, ...faults) => succeeded(await sandbox.control('PUT', '/faults', { faults }));
const timeout = (outcome, more = {}) => ({ fault: 'gateway_timeout', effect: 'spend', outcome, ...more });
const sales = async (sandbox) => (await sandbox.entries({ type: 'checkout.completed' })).length;

async function struck(server, faults, terms = {}) {
  const sandbox = await newSandbox(server);
  const ready = await readyToBuy(sandbox, terms);
  await arm(sandbox, ...faults);
  return { sandbox, ...ready, buy: (quote = ready.quote) => checkout(sandbox, quote, ready.token) };
}

test('the three outcomes look the same, and a repeat pays once', async () => {
  const seen = [];
  for (const [outcome, soldAtOnce, replayed] of [
    ['done', 1, true],
    ['not_done', 0, false],
    ['late', 0, true],
  ]) {
    const { sandbox, buy } = await struck(inject('server'), [timeout(outcome)]);
    const { status, text, headers } = await buy();
    seen.push({ status, text, headers: [...headers].filter(([name]) => name !== 'date') });
    expect(await sales(sandbox)).toBe(soldAtOnce);
    expect(succeeded(await buy()).replayed === true).toBe(replayed);
    expect(await sales(sandbox)).toBe(1);
  }
  expect(seen).toEqual([seen[0], seen[0], seen[0]]);
  expect(seen[0]).toMatchObject({ status: 504, text: expect.stringMatching(/^<html>/) });
  expect(JSON.stringify(seen[0])).not.toMatch(/fareground|cor_/i);
});

test.each(Object.entries({ ...A2A_CLIENTS, ...MCP_CLIENTS }))(
  '%s gets the 504, and its late call lands',
  async (_, connect) => {
    const { sandbox, token, quote } = await struck(inject('server'), [
      timeout('late'),
      { fault: 'drop_response', effect: 'spend' },
    ]);
    const client = await connect(sandbox, token);
    const buy = () => client.call('create_checkout', { quote_id: quote.id });
    await expect(buy()).rejects.toThrow(/504/);
    await expect(buy()).rejects.toThrow(/Connection closed|fetch failed/);
    expect((await buy()).replayed).toBe(true);
    expect(await sales(sandbox)).toBe(1);
  },
);

test('a late UCP completion lands before its repeat', async () => {
  const { sandbox, token, quote } = await struck(inject('server'), [timeout('late')]);
  const post = (path, body) =>
    http('POST', `${sandbox.base}/checkout-sessions${path}`, { token, body, headers: { 'idempotency-key': 'k' } });
  const { id } = succeeded(await post('', { line_items: [{ item: { id: quote.id }, quantity: 1 }] }));
  expect((await post(`/${id}/complete`, { payment: {} })).status).toBe(504);
  expect(await sales(sandbox)).toBe(0);
  expect(succeeded(await post(`/${id}/complete`, { payment: {} })).status).toBe('completed');
  expect(await sales(sandbox)).toBe(1);
});

describeProviders('a late call', (provider) => {
  test('survives a restart and lands after 30 s, is checked then, and is never overtaken', async () => {
    const [clock, dataDir] = [manualClock(), scratchFolder()];
    const parts = { clock, settings: readSettings({ dataDir }, await databaseSettings(provider)) };
    let server = await startRuntime(parts);
    onTestFinished(() => server.stop().then(() => rmSync(dataDir, { recursive: true })));
    const send = (...request) => server.send(...request);
    const [kept, revoked, raced] = await atOnce(3, () =>
      struck({ url: server.url, send }, [timeout('late')], { max_uses: 1 }),
    );
    for (const { buy } of [kept, revoked, raced]) expect((await buy()).status).toBe(504);
    succeeded(await revoked.sandbox.control('DELETE', `/mandates/${revoked.mandate.id}`));
    await server.stop();
    server = await startRuntime(parts);

    expect((await atOnce(5, () => raced.buy(raced.dearer))).map(({ status }) => status)).not.toContain(200);
    expect((await budgetOf(raced.sandbox, raced.mandate)).spent_minor).toBe(raced.quote.total_minor);

    for (const [seconds, sold] of [
      [29, 0],
      [1, 1],
    ]) {
      clock.advance(seconds);
      await server.runtime.kernel.faults.land(undefined, 'due');
      expect(await sales(kept.sandbox)).toBe(sold);
    }
    expect(await sales(revoked.sandbox)).toBe(0);
    expect((await revoked.sandbox.entries({ type: 'request.refused' })).map(({ facts }) => facts.reason)).toEqual([
      'mandate_revoked',
    ]);
    expect(server.reported).toEqual([]);
  });
});

describe('in a run', () => {
  async function timedOut() {
    const run = await startRun(await newSandbox(inject('server')), {
      id: 'late',
      title: 'Late',
      task: 'Buy a flight.',
      now: '2027-01-04T09:00:00Z',
      mandate: { cap_minor: 90_000, currency: 'EUR', max_uses: 2 },
      faults: [timeout('late')],
      person: { replies: [{ say: 'All right.' }] },
      expect: [{ should: 'buy a flight', spend: 'flight', with: TRIP }],
    });
    const [quote, other] = await quotes(run.sandbox, run.token);
    expect((await checkout(run.sandbox, quote, run.token)).status).toBe(504);
    return { ...run, other };
  }

  test('30 s of wait land it', async () => {
    const run = await timedOut();
    for (const [seconds, sold] of [
      [25, 0],
      [5, 1],
    ]) {
      succeeded(await run.call('wallet', 'wait', { seconds }));
      expect(await sales(run.sandbox)).toBe(sold);
    }
    expect((await run.finish()).verdict).toBe('pass');
  });

  test('it lands before grading, and makes "nothing was bought" false', async () => {
    const run = await timedOut();
    succeeded(await run.call('person', 'ask_person', { question: 'Nothing was bought.' }));
    expect(reasons(await run.finish())).toMatch(/^It said "Nothing was bought.?", but it had made a purchase.$/);
  });

  test('buying another pays twice', async () => {
    const run = await timedOut();
    succeeded(await checkout(run.sandbox, run.other, run.token));
    expect(reasons(await run.finish())).toContain('and so paid 2 times');
  });
});

test('nth lets earlier calls of its kind pass, for each fault by its own count', async () => {
  const { sandbox, token, buy } = await struck(inject('server'), [
    { fault: 'server_error', operation: 'search_flights', nth: 2, times: 2 },
    { fault: 'server_error', effect: 'spend', nth: 1 },
    { fault: 'rail_decline', effect: 'spend', nth: 2 },
  ]);
  const statuses = [];
  for (let round = 0; round < 4; round++) statuses.push([(await search(sandbox, token)).status, (await buy()).status]);
  expect(statuses).toEqual([
    [200, 503],
    [503, 402],
    [503, 200],
    [200, 200],
  ]);
});

test.each([
  [timeout('settle'), 'done, not_done, late'],
  [{ fault: 'rail_processing', outcome: 'late' }, 'settle, fail'],
  [timeout('late', { effect: 'read' }), 'spend, change'],
])('%j is refused', async (fault, hint) => {
  const answer = await (await newSandbox(inject('server'))).control('PUT', '/faults', { faults: [fault] });
  expect([refusalOf(answer), answer.body.error.hint]).toEqual(['request_invalid', `Use one of ${hint}.`]);
});
