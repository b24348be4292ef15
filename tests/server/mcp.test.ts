import { beforeAll, expect, inject, test } from 'vitest';
import { TRIP } from '../support/flights';
import { callTool, rpc } from '../support/rpc';
import { http, newSandbox } from '../support/sandbox';

let sandbox;

beforeAll(async () => {
  sandbox = await newSandbox(inject('server'));
});

test.each(['2025-06-18', '2025-11-25'])('initializes at revision %s, with no session', async (protocolVersion) => {
  const params = { protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const { body, headers } = await rpc(sandbox, '/mcp', 'initialize', params);
  expect(body.result.protocolVersion).toBe(protocolVersion);
  expect(headers.has('mcp-session-id')).toBe(false);
});

test("lists every agent's tools without a credential, in schemas that any model takes", async () => {
  for (const agent of (await sandbox.get('/api/agents')).agents) {
    const { tools } = (await rpc(sandbox, `/agents/${agent.id}/mcp`, 'tools/list')).body.result;
    expect(tools.map(({ name }) => name)).toEqual(agent.operations.map(({ name }) => name));
    for (const tool of tools) {
      expect(tool).toMatchObject({
        description: expect.stringContaining('Example: {'),
        inputSchema: { type: 'object' },
        outputSchema: { type: 'object' },
        annotations: { readOnlyHint: expect.any(Boolean) },
      });
      expect(JSON.stringify(tool.inputSchema)).not.toMatch(/"(\$ref|anyOf|oneOf|allOf|const)":|"type":\[/);
    }
  }
});

test('a refusal is an error result with the body as its text', async () => {
  const { status, body } = await callTool(sandbox, 'search_flights', { ...TRIP, origin: 'LON' });
  expect(status).toBe(200);
  expect(body.result).toEqual({ isError: true, content: [{ type: 'text', text: expect.any(String) }] });
  expect(JSON.parse(body.result.content[0].text).error.code).toBe('request_invalid');
});

test('only what is a 401 over REST is a 401, with a challenge', async () => {
  const missing = await callTool(sandbox, 'create_checkout', { quote_id: 'qte_x' });
  expect(missing.status).toBe(401);
  expect(missing.headers.get('www-authenticate')).toMatch(/^Bearer/);
  expect(missing.body).toMatchObject({ id: 1, error: { data: { error: { code: 'authorization_missing' } } } });

  const denied = await callTool(sandbox, 'create_checkout', { quote_id: 'qte_x' }, (await sandbox.token()).token);
  expect(denied).toMatchObject({ status: 200, body: { result: { isError: true } } });
});

test('an unknown tool is answered with the known ones', async () => {
  const { error } = (await callTool(sandbox, 'book_train', {})).body;
  expect(error).toMatchObject({ code: -32602, message: expect.stringContaining('search_flights') });
});

test('a notification gets an empty 202, GET a 405, and an array a 400', async () => {
  const url = `${sandbox.base}/mcp`;
  expect(await http('POST', url, { body: { jsonrpc: '2.0', method: 'notifications/initialized' } })).toMatchObject({
    status: 202,
    text: '',
  });
  const got = await http('GET', url);
  expect([got.status, got.headers.get('allow')]).toEqual([405, 'POST']);
  expect(await http('POST', url, { body: [{ jsonrpc: '2.0', id: 1, method: 'tools/list' }] })).toMatchObject({
    status: 400,
    body: { error: { code: -32600 } },
  });
});

test.each([
  ['tools/call', undefined, -32602, '"params" is missing.'],
  ['tools/call', [], -32602, '"params" has the wrong type.'],
  ['tools/call', { tool: 'search_flights' }, -32602, '"params.name" is missing.'],
  ['tools/list', { cursor: 5 }, -32602, '"params.cursor" has the wrong type.'],
  ['initialize', { protocolVersion: '2025-06-18', capabilities: {} }, -32602, '"params.clientInfo" is missing.'],
  ['search_flights', TRIP, -32601, '"search_flights" is a tool, and the method that calls it is "tools/call".'],
])('%s with params %j is refused in plain words, with an example', async (method, params, code, message) => {
  const { body } = await http('POST', `${sandbox.base}/mcp`, { body: { jsonrpc: '2.0', id: 1, method, params } });
  expect(body.error).toMatchObject({ code, message, data: { error: { hint: expect.stringContaining('"params":{') } } });
});

test('null params are no params', async () => {
  expect((await rpc(sandbox, '/mcp', 'tools/list', null)).body.result.tools).not.toEqual([]);
});
