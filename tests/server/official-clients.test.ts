import { describe, expect, inject, test } from 'vitest';
import { A2A_CLIENTS, MCP_CLIENTS } from '../support/clients';
import { budgetOf, quotes, readyToBuy, SEARCH_COMMAND, TRIP } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { bodyOfTask, dataOf } from '../support/rpc';
import { newSandbox } from '../support/sandbox';
import { WAYS_IN } from '../support/ways-in';

const server = inject('server');

test.each(
  Object.entries({ ...A2A_CLIENTS, ...MCP_CLIENTS }).flatMap(([name, connect]) =>
    WAYS_IN.map(([way, at]) => [name, way, connect, at]),
  ),
)('%s, %s, is refused a flight above the cap and buys one within it', async (_name, _way, connect, at) => {
  const sandbox = await newSandbox(at);
  const [{ total_minor }] = await quotes(sandbox);
  const mandate = await sandbox.mandate({ cap_minor: total_minor });
  const client = await connect(sandbox, mandate.token);

  const [cheapest, fastest] = (await client.call('search_flights', TRIP)).options;
  expect((await client.call('create_checkout', { quote_id: fastest.id })).error).toMatchObject({
    code: 'cap_exceeded',
    step: 8,
  });
  const bought = await client.call('create_checkout', { quote_id: cheapest.id });
  expect(bought).toMatchObject({ checkout: { status: 'completed', total_minor }, replayed: false });
  expect(await client.call('get_checkout', { quote_id: cheapest.id })).toEqual({ ...bought, status: 'completed' });

  expect(await budgetOf(sandbox, mandate)).toMatchObject({ status: 'spent', spent_minor: total_minor, uses: 1 });
  expect(await verifyLedger(sandbox, { receipt: bought.receipt_jws })).toMatchObject({
    ok: true,
    receipt_seq: bought.evidence.seq,
  });
});

test('the MCP clients settle on their newest revisions', async () => {
  const sandbox = await newSandbox(server);
  const clients = await Promise.all(Object.values(MCP_CLIENTS).map((connect) => connect(sandbox)));
  expect(clients.map(({ revision }) => revision)).toEqual(['2025-11-25', '2025-11-25', '2026-07-28']);
});

describe.each(Object.entries(A2A_CLIENTS))('%s', (_name, connect) => {
  async function awaitingCredential() {
    const sandbox = await newSandbox(server);
    const { token, quote } = await readyToBuy(sandbox);
    const [stranger, buyer] = [await connect(sandbox), await connect(sandbox, token)];
    const task = await stranger.send({ text: `create_checkout ${quote.id}` });
    expect(task.state).toBe('auth-required');
    return { sandbox, stranger, buyer, task };
  }

  test('streams a task, its artifact and its end, and can get the task afterwards', async () => {
    const client = await connect(await newSandbox(server));
    const events = await client.stream({ text: SEARCH_COMMAND });
    expect(events.map(({ state }) => state)).toEqual(['working', undefined, 'completed']);
    expect(dataOf(events[1].artifact).options).toHaveLength(2);
    expect(bodyOfTask(await client.get(events[0].id))).toEqual(dataOf(events[1].artifact));
  });

  test('finishes an auth-required task with a follow-up, which makes it private', async () => {
    const { stranger, buyer, task } = await awaitingCredential();
    const done = await buyer.send({ text: 'Here is my mandate.' }, { taskId: task.id });
    expect(done).toMatchObject({ id: task.id, state: 'completed' });
    expect(await buyer.get(task.id)).toEqual(done);
    await expect(stranger.get(task.id)).rejects.toThrow(/no task|not found/i);
    await expect(buyer.cancel(task.id)).rejects.toThrow(/cannot be cancel/i);
  });

  test('cancels an auth-required task, which then takes no follow-up', async () => {
    const { sandbox, stranger, buyer, task } = await awaitingCredential();
    expect((await stranger.cancel(task.id)).state).toBe('canceled');
    await expect(buyer.send({ text: 'Go on.' }, { taskId: task.id })).rejects.toThrow(/has ended|not supported/);
    expect(await sandbox.entries({ type: 'checkout.completed' })).toEqual([]);
  });
});
