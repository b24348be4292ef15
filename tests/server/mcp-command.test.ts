import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, inject, onTestFinished, test } from 'vitest';
import { setUpSnippets } from '@/components/connect/snippets';
import { freePort } from '../../scripts/postgres.mjs';
import { fareground } from '../support/cli';
import { TRIP } from '../support/flights';
import { newSandbox } from '../support/sandbox';
import { BIN } from '../support/server';

const sandbox = await newSandbox(inject('server'));

const line = (id, method, params = {}) => JSON.stringify({ jsonrpc: '2.0', id, method, params });

async function answersTo(lines, args = ['--url', sandbox.base]) {
  const { code, stdout } = await fareground(['mcp', ...args], { input: lines.join('\r\n') });
  expect(code).toBe(0);
  const answers = stdout.trim().split('\n');
  return Object.fromEntries(answers.map((text) => [JSON.parse(text).id, JSON.parse(text)]));
}

test.each([
  ['2025-11-25', {}],
  ['2026-07-28', { versionNegotiation: { mode: 'auto' } }],
])("Claude Desktop's set-up buys a flight over stdio, in revision %s", async (revision, options) => {
  const { token } = await sandbox.mandate();
  const snippets = setUpSnippets({ baseUrl: sandbox.base, token, date: TRIP.departure_date });
  const { args, env } = JSON.parse(snippets.find(({ id }) => id === 'claude-desktop').code).mcpServers.fareground;
  const client = new Client({ name: 'test', version: '1' }, options);
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, ...args], env }));
  onTestFinished(() => client.close());
  const call = async (name, input) => JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);

  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('request_stay_consent');
  const [quote] = (await call('search_flights', TRIP)).options;
  expect(quote).not.toHaveProperty('quote_jws');
  expect((await call('create_checkout', { quote_id: quote.id })).checkout.status).toBe('completed');
});

test('answers every request and no notification, and tells a model that it has no credential', async () => {
  const answers = await answersTo(
    [
      '{',
      '',
      line(undefined, 'notifications/initialized'),
      line(1, 'tools/list'),
      line(2, 'tools/call', { name: 'create_checkout', arguments: { quote_id: 'qte_x' } }),
      line(3, 'tools/call', { name: 'search_flights', arguments: { origin: 'x'.repeat(300_000) } }),
    ],
    ['--url', sandbox.base, '--agents', 'flights'],
  );
  expect(Object.keys(answers).sort()).toEqual(['1', '2', '3', 'null']);
  expect(answers.null.error.code).toBe(-32700);
  expect(answers[1].result.tools).toHaveLength(11);
  expect(JSON.parse(answers[2].result.content[0].text).error.code).toBe('authorization_missing');
  expect(JSON.stringify(answers[3])).toContain('body_too_large');
});

test.each([
  ['a server that is not running', async () => ['--url', `http://127.0.0.1:${await freePort()}`], 'ECONNREFUSED'],
  ['a sandbox that is gone', async () => ['--url', `${sandbox.base}x`], 'no sandbox'],
  ['an unknown agent', async () => ['--url', sandbox.base, '--agents', 'trains'], '"trains"'],
])('%s is named in the answer', async (_name, args, cause) => {
  expect((await answersTo([line(1, 'tools/list')], await args()))[1].error.message).toContain(cause);
});
