import { afterAll, afterEach, beforeAll, expect, inject, test } from 'vitest';
import { budgetOf, checkout, readyToBuy, SEARCH_COMMAND } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { distinctRoutes } from '../support/routes';
import { sendPart, textPart } from '../support/rpc';
import { databaseSettings, describeProviders, startRuntime } from '../support/runtime';
import { newSandbox } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';

const INTERNAL_TEXT =
  /prisma|sqlite|node_modules|\bat \S+ \(|TypeError|RangeError|Cannot (read|convert)|is not (a function|iterable)|argument must be|"code":-32603/i;

// What a type check lets through may still trouble a database, so only these need trying on both.
const UNSTORABLE = [2 ** 31, 'a\0b', '\ud800', "'; DROP TABLE x; --", 'é'.repeat(9000)];
const MISTYPED = [undefined, null, true, -1, 0.5, 1e300, '', 'x', '__proto__', [], [null], [[]], {}];
const BOOBY_TRAPPED = [{ toString: 1, valueOf: 1 }, JSON.parse('{"__proto__":{"polluted":1}}')];

const BROKEN_BODIES = [
  '',
  '{',
  'null',
  '[]',
  '"x"',
  '1e999',
  "{'a':1}",
  '{"a":1,}',
  'a=b',
  '['.repeat(50_000) + ']'.repeat(50_000),
  Buffer.from([0xff, 0xfe, 0x7b, 0]),
];

/** The value with each odd value in the place of itself, and of each member at any depth. */
function withEach(oddValues, value) {
  const members = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  const put = (key, odd) => (Array.isArray(value) ? value.with(Number(key), odd) : { ...value, [key]: odd });
  return [...oddValues, ...members.flatMap(([key, member]) => withEach(oddValues, member).map((odd) => put(key, odd)))];
}

/** A value with every member that the schema allows, so that each gets spoiled. */
function sample(schema) {
  if (schema.properties)
    return Object.fromEntries(Object.entries(schema.properties).map(([key, member]) => [key, sample(member)]));
  return schema.items ? [sample(schema.items)] : undefined;
}

const headerSafe = (value) => encodeURIComponent(JSON.stringify(value) ?? '');

const ROUTES_PER_TEST = 8;
const routes = await distinctRoutes(await newSandbox(inject('server')));

describeProviders('bad input gets no 500 and no internal text', (provider) => {
  let server, sandbox, token, bystander;
  const problems = [];
  const oddValues = provider === 'sqlite' ? [...UNSTORABLE, ...MISTYPED, ...BOOBY_TRAPPED] : UNSTORABLE;
  const spoiled = (value) => withEach(oddValues, value);

  beforeAll(async () => {
    server = await startRuntime({ env: await databaseSettings(provider) });
    sandbox = await newSandbox(server);
    ({ token } = await sandbox.mandate());
    bystander = await readyToBuy(sandbox, { subject: 'bystander' });
  });
  afterAll(() => server.stop());
  afterEach(() => {
    expect([...problems.splice(0), ...server.reported.splice(0)].slice(0, 10)).toEqual([]);
    expect({}).not.toHaveProperty('polluted');
  });

  async function send(method, url, body, bearer) {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${bearer}` };
    const response = await server.send(url, { method, body, headers });
    const text = await response.text();
    if (response.status >= 500 || INTERNAL_TEXT.test(text)) {
      problems.push(`${method} ${url.slice(0, 150)} ${String(body).slice(0, 600)} got ${text.slice(0, 200)}`);
    }
  }
  const sendAll = (method, url, values, bearer) =>
    Promise.all(values.map((value) => send(method, url, JSON.stringify(value), bearer)));

  // In parts, so that no test grows with the number of routes, or takes long on a busy machine.
  const parts = Array.from({ length: Math.ceil(routes.length / ROUTES_PER_TEST) }, (_, at) => at * ROUTES_PER_TEST);
  test.each(parts)('in the body, the query or the path of published routes, from number %i', async (first) => {
    // Apart, because some of these bodies are sound, and move the clock or change the settings.
    const target = await newSandbox(server);
    const agent = await target.mandate();
    for (const { method, path, isControl, content, query } of routes.slice(first, first + ROUTES_PER_TEST)) {
      const bearer = isControl ? OPERATOR_KEY : agent.token;
      const at = (id) => target.base + path.replace(/\{\w+\}/g, id);
      if (path.includes('{'))
        for (const id of ['x', '%27', '%ff', '%00', 'é'.repeat(500), '__proto__'])
          await send(method, at(id), undefined, bearer);
      for (const name of query) {
        for (const odd of [...oddValues.map(headerSafe), '%00', '%ff', '99999999999'])
          await send(method, `${at('x')}?${name}=${odd}`, undefined, bearer);
      }
      if (!content) continue;
      await Promise.all(BROKEN_BODIES.map((body) => send(method, at('x'), body, bearer)));
      await sendAll(method, at('x'), spoiled({ ...sample(content.schema), ...content.example }), bearer);
    }
  });

  test('in any member of an A2A request', async () => {
    const { id, contextId } = await sendPart(sandbox, textPart('create_checkout qte_x'));
    const message = {
      messageId: 'm',
      role: 'user',
      contextId,
      metadata: {},
      extensions: ['x'],
      referenceTaskIds: ['x'],
    };
    const configuration = { historyLength: 1, acceptedOutputModes: ['x'], blocking: true };
    const data = { action: 'get_checkout', input: { quote_id: 'x' }, exercise: 'R-01' };
    const legacyParts = [
      { kind: 'data', data },
      { kind: 'file', file: { bytes: 'AA==', name: 'x' } },
      { file: { uri: 'x' } },
    ];
    const parts = [
      { text: 'get_checkout x', mediaType: 'x', filename: 'x' },
      { url: 'x' },
      { raw: 'AA==' },
      { data: {} },
    ];
    const requests = {
      'message/stream': { message: { ...message, messageId: undefined, parts: legacyParts }, configuration },
      SendMessage: { tenant: 'x', message: { taskId: undefined, context_id: 'x', parts }, configuration },
      'tasks/get': { id, historyLength: 1 },
      SubscribeToTask: { id, tenant: 'x' },
      CancelTask: { id: 'x', metadata: {} },
      ListTasks: {
        pageSize: 1,
        pageToken: 'task_x',
        status: 'TASK_STATE_COMPLETED',
        statusTimestampAfter: '2027-01-01',
        contextId,
      },
      'tasks/pushNotificationConfig/set': { taskId: id },
      GetExtendedAgentCard: { tenant: 'x' },
    };
    for (const [method, params] of Object.entries(requests)) {
      await sendAll(
        'POST',
        `${sandbox.base}/a2a`,
        spoiled(params).map((odd) => ({ jsonrpc: '2.0', id: 1, method, params: odd })),
        token,
      );
    }
  });

  test('in a JSON-RPC envelope or an MCP request', async () => {
    const call = {
      name: 'get_checkout',
      arguments: { quote_id: 'x' },
      _meta: { 'io.modelcontextprotocol/protocolVersion': undefined },
    };
    for (const url of [`${sandbox.base}/a2a`, `${sandbox.base}/mcp`]) {
      await Promise.all(BROKEN_BODIES.map((body) => send('POST', url, body, token)));
      await sendAll('POST', url, spoiled({ jsonrpc: '2.0', id: 1, method: 'ping', result: 1 }), token);
      await sendAll('POST', url, spoiled({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: call }), token);
    }
  });

  test("in the arguments of UCP's MCP binding", async () => {
    const meta = { 'idempotency-key': 'k', 'ucp-agent': {} };
    const odd = spoiled({ meta, id: 'x', cart: { line_items: [{ item: { id: 'x' }, quantity: 1 }] } });
    const calls = odd.map((input) => ({
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'update_cart', arguments: input },
    }));
    await sendAll('POST', `${sandbox.base}/agents/shop/ucp/mcp`, calls, token);
  });

  test('in a credential or a text command', async () => {
    const [head, claims, signature] = token.split('.');
    const encode = (value) => Buffer.from(JSON.stringify(value) ?? '').toString('base64url');
    const headers = spoiled(JSON.parse(Buffer.from(head, 'base64url').toString()));
    const bearers = [
      ...headers.map((odd) => `${encode(odd)}.${claims}.${signature}`),
      ...oddValues.map(headerSafe),
      '..',
      `${token}=`,
    ];
    await Promise.all(
      bearers.map((bearer) => send('POST', `${sandbox.base}/agents/flights/get_checkout`, '{"quote_id":"x"}', bearer)),
    );

    const texts = [
      '```',
      '{"action":',
      `${SEARCH_COMMAND} __proto__.polluted=1`,
      'search_flights "',
      `search_flights ${'" '.repeat(20_000)}`,
    ];
    const requests = texts.map((text) => ({
      jsonrpc: '2.0',
      id: 1,
      method: 'SendMessage',
      params: { message: { parts: [{ text }] } },
    }));
    await sendAll('POST', `${sandbox.base}/a2a`, requests, token);
  });

  test('and loses nothing: an earlier quote still sells, and the chain verifies', async () => {
    expect((await checkout(sandbox, bystander.quote, bystander.token)).status).toBe(200);
    expect((await budgetOf(sandbox, bystander.mandate)).uses).toBe(1);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  });
});
