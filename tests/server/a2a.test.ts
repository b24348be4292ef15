import { beforeEach, describe, expect, inject, test } from 'vitest';
import { readyToBuy, SEARCH_COMMAND, TRIP } from '../support/flights';
import { a2a, actionPart, bodyOfTask, rpc, sendPart, textPart } from '../support/rpc';
import { atOnce, newSandbox } from '../support/sandbox';

const TASK_NOT_FOUND = -32001;
const SEARCH = textPart(SEARCH_COMMAND);
let sandbox;

beforeEach(async () => {
  sandbox = await newSandbox(inject('server'));
});

describe('reading a message', () => {
  const json = JSON.stringify({ action: 'search_flights', input: TRIP });

  test.each([
    json,
    `\`\`\`json\n${json}\n\`\`\``,
    `\`${SEARCH_COMMAND}\``,
    'search_flights MAD LHR 1 March 2027',
    'search_flights destination=LHR MAD 2027-03-01 adults=1',
  ])('understands the text %j', async (text) => {
    const { options } = bodyOfTask(await sendPart(sandbox, textPart(text)));
    expect(options[1].itinerary.segments).toMatchObject([
      { origin: 'MAD', destination: 'LHR', departs_at: expect.stringMatching(/^2027-03-01T/) },
    ]);
  });

  test('answers other text with help that lists the commands', async () => {
    const answer = await sendPart(sandbox, textPart('Hello! What can you do?'));
    expect(answer.kind).toBe('message');
    for (const usage of ['search_flights <origin>', 'create_checkout <quote_id>'])
      expect(answer.parts[0].text).toContain(usage);
  });

  test.each([
    [actionPart('book_train', {}), /"book_train" is unknown.*search_flights/],
    [textPart('search_flights MAD'), /destination is missing/],
    [textPart(`${SEARCH_COMMAND} 1 please`), /no field for "please"/],
  ])('rejects %j, naming the problem', async (part, message) => {
    const task = await sendPart(sandbox, part);
    expect(task.status.state).toBe('rejected');
    expect(bodyOfTask(task).error).toMatchObject({ code: 'request_invalid', message: expect.stringMatching(message) });
  });

  test.each([
    ['two texts', (buy) => [textPart(buy), SEARCH]],
    ['two lines', (buy) => [textPart(`${buy}\n${SEARCH_COMMAND}`)]],
    ['a text and one that is wrong', (buy) => [textPart(buy), textPart('search_flights MAD')]],
    ['data and a text', (_buy, quote_id) => [actionPart('create_checkout', { quote_id }), SEARCH]],
    ['two inputs', (buy) => [textPart(buy), actionPart('create_checkout', { quote_id: 'qte_other' })]],
  ])('runs none of the commands in %s, and says so, in a follow-up too', async (_name, partsFor) => {
    const { token, quote } = await readyToBuy(sandbox);
    const buy = `create_checkout ${quote.id}`;
    for (const taskId of [undefined, (await sendPart(sandbox, textPart(buy))).id]) {
      const task = await a2a(sandbox, 'message/send', { message: { parts: partsFor(buy, quote.id), taskId } }, token);
      expect(bodyOfTask(task).error.message).toMatch(/several different commands .*create_checkout.* none was run/);
    }
    expect(await sandbox.entries({ type: 'checkout.completed' })).toEqual([]);
  });

  test('runs once a command that is given twice, or with a remark', async () => {
    const parts = [actionPart('search_flights', TRIP), SEARCH, textPart('search_flights for me, please')];
    expect((await a2a(sandbox, 'message/send', { message: { parts } })).status.state).toBe('completed');
    expect(await sandbox.entries({ type: 'quote.created' })).toHaveLength(2);
  });

  test('ends every 0.3 stream with a final event, whatever the state', async () => {
    const lastOf = async (method, params) =>
      JSON.parse((await rpc(sandbox, '/a2a', method, params)).text.trim().split('data: ').at(-1)).result;
    const stream = (text) => lastOf('message/stream', { message: { parts: [textPart(text)] } });
    const ends = [await stream(SEARCH_COMMAND), await stream('search_flights'), await stream('create_checkout qte_x')];
    ends.push(await lastOf('tasks/resubscribe', { id: ends[2].taskId }));
    expect(ends).toMatchObject(
      ['completed', 'rejected', 'auth-required', 'auth-required'].map((state) => ({ final: true, status: { state } })),
    );
  });

  test('answers 1.0 in its own dialect, takes its snake_case, and shares tasks with 0.3', async () => {
    const message = { context_id: 'mine', parts: [{ text: SEARCH_COMMAND }] };
    const { task } = (await rpc(sandbox, '/a2a', 'SendMessage', { message }, { headers: { 'a2a-version': '1.0.1' } }))
      .body.result;
    expect(task).toMatchObject({ contextId: 'mine', status: { state: 'TASK_STATE_COMPLETED' } });
    expect((await a2a(sandbox, 'tasks/get', { id: task.id })).status.state).toBe('completed');
  });

  test.each([
    ['GetTask', { id: 'task_x' }, '2.0', -32009],
    ['tasks/nothing', {}, '0.3', -32601],
    ['tasks/pushNotificationConfig/set', {}, '0.3', -32003],
    ['CreateTaskPushNotificationConfig', {}, '1.0', -32003],
    ['message/send', { message: { parts: [SEARCH] }, configuration: { pushNotificationConfig: {} } }, '0.3', -32003],
    ['message/send', {}, '0.3', -32602],
  ])('gives %s %j under version %s the error %i', async (method, params, version, code) => {
    const { body } = await rpc(sandbox, '/a2a', method, params, { headers: { 'a2a-version': version } });
    expect(body.error.code).toBe(code);
  });
});

describe('a repeated messageId', () => {
  test('gets the first task when the caller and the repaired input are the same', async () => {
    const { token } = await sandbox.token();
    const first = await sendPart(sandbox, SEARCH, { token, messageId: 'm' });
    const untidy = actionPart('search_flights', { ...TRIP, origin: 'mad' });
    expect(await sendPart(sandbox, untidy, { token, messageId: 'm' })).toEqual(first);
    expect(await sandbox.entries({ type: 'quote.created' })).toHaveLength(2);
  });

  test('is a new task for another input, another agent or an anonymous caller', async () => {
    const [mine, theirs] = [await sandbox.token(), await sandbox.token({ subject: 'other' })];
    const ids = new Set();
    for (const [part, token] of [
      [SEARCH, mine.token],
      [textPart(`${SEARCH_COMMAND} 2`), mine.token],
      [SEARCH, theirs.token],
      [SEARCH],
      [SEARCH],
    ]) {
      ids.add((await sendPart(sandbox, part, { token, messageId: 'm' })).id);
    }
    expect(ids.size).toBe(5);
  });

  test.each(['search_flights', 'create_checkout', 'get_checkout'])(
    'gets one task for simultaneous copies of %s',
    async (action) => {
      const { token, quote } = await readyToBuy(sandbox);
      const part = actionPart(action, action === 'search_flights' ? TRIP : { quote_id: quote.id });
      const tasks = await atOnce(10, () => sendPart(sandbox, part, { token, messageId: 'm' }));
      expect(tasks[0].status.state).toBe('completed');
      expect(tasks).toEqual(Array(10).fill(tasks[0]));
    },
  );

  test.each([
    ['completed', 50_000],
    ['rejected', 1],
  ])('gets the task that a follow-up left %s', async (state, cap_minor) => {
    const { token, quote } = await readyToBuy(sandbox, { cap_minor });
    const { id: taskId } = await sendPart(sandbox, textPart(`create_checkout ${quote.id}`));
    const followUp = (text) => sendPart(sandbox, textPart(text), { token, taskId, messageId: 'm' });
    const first = await followUp('Again.');
    expect(first.status.state).toBe(state);
    expect(await followUp('Again.')).toEqual(first);
    expect((await followUp('Something else.')).code).toBe(-32004);
  });

  test('is not answered for a token that has since been revoked', async () => {
    const { id, token } = await sandbox.token();
    await sendPart(sandbox, SEARCH, { token, messageId: 'm' });
    await sandbox.control('DELETE', `/tokens/${id}`);
    expect(bodyOfTask(await sendPart(sandbox, SEARCH, { token, messageId: 'm' })).error.code).toBe('identity_revoked');
  });
});

describe('privacy', () => {
  const listed = async (token) => ((await a2a(sandbox, 'ListTasks', {}, token)).tasks ?? []).map(({ id }) => id);

  test('a task opens only to the agent that made it', async () => {
    const [mine, sameAgent, other] = [
      await sandbox.token(),
      await sandbox.token(),
      await sandbox.token({ subject: 'other' }),
    ];
    const { id } = await sendPart(sandbox, SEARCH, { token: mine.token });
    expect((await a2a(sandbox, 'tasks/get', { id }, sameAgent.token)).id).toBe(id);
    expect(await listed(mine.token)).toEqual([id]);

    for (const token of [other.token, undefined, 'nonsense']) {
      for (const method of ['tasks/get', 'tasks/cancel', 'tasks/resubscribe']) {
        expect((await a2a(sandbox, method, { id }, token)).code).toBe(TASK_NOT_FOUND);
      }
      expect((await sendPart(sandbox, SEARCH, { token, taskId: id })).code).toBe(TASK_NOT_FOUND);
      expect(await listed(token)).toEqual([]);
    }
  });

  test('an anonymous task opens by its id and is never listed', async () => {
    const { id } = await sendPart(sandbox, SEARCH);
    expect((await a2a(sandbox, 'tasks/get', { id })).id).toBe(id);
    expect(await listed(undefined)).toEqual([]);
  });

  test('no lapsed credential can list tasks, whose history may hold a live mandate', async () => {
    const { token, quote } = await readyToBuy(sandbox, { max_uses: 2 });
    const { id } = await sendPart(sandbox, actionPart('create_checkout', { quote_id: quote.id, mandate_jws: token }), {
      token,
    });
    const [revokedMandate, revokedToken] = [await sandbox.mandate(), await sandbox.token()];
    const expired = [await sandbox.mandate({ expires_in: 1 }), await sandbox.token({ expires_in: 1 })];
    await sandbox.control('DELETE', `/mandates/${revokedMandate.id}`);
    await sandbox.control('DELETE', `/tokens/${revokedToken.id}`);
    await sandbox.advance(1);

    expect(await listed(token)).toEqual([id]);
    for (const lapsed of [revokedMandate, revokedToken, ...expired]) expect(await listed(lapsed.token)).toEqual([]);
  });

  test('listing pages through every task once', async () => {
    const { token } = await sandbox.token();
    const made = await atOnce(3, () => sendPart(sandbox, SEARCH, { token }));
    const first = await a2a(sandbox, 'ListTasks', { pageSize: 2, status: 'TASK_STATE_COMPLETED' }, token);
    const second = await a2a(sandbox, 'ListTasks', { pageSize: 2, pageToken: first.nextPageToken }, token);
    expect([...first.tasks, ...second.tasks].map(({ id }) => id).sort()).toEqual(made.map(({ id }) => id).sort());
  });
});
