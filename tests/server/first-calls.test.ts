import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, inject, test } from 'vitest';
import { SEARCH_COMMAND, TRIP } from '../support/flights';
import { actionPart, bodyOfTask, textPart } from '../support/rpc';
import { newSandbox } from '../support/sandbox';

async function curl(path, method, params, flags = "-H 'content-type: application/json'") {
  const { base } = await newSandbox(inject('server'));
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  const { stdout } = await promisify(exec)(`curl -X POST $BASE${path} ${flags} -d '${body}'`, {
    env: { PATH: process.env.PATH, BASE: base },
    timeout: 30_000,
  });
  return JSON.parse(stdout).result;
}

test.each([
  ['text', textPart(SEARCH_COMMAND)],
  ['data', actionPart('search_flights', TRIP)],
])('curl with an A2A %s part gets two quotes as plain JSON', async (_kind, part) => {
  const task = await curl('/a2a', 'message/send', { message: { parts: [part] } });
  expect(task).toMatchObject({ kind: 'task', status: { state: 'completed' } });
  expect(task.artifacts[0].parts.map(({ kind }) => kind)).toEqual(['data', 'text']);
  expect(bodyOfTask(task).options.map(({ basis }) => basis)).toEqual(['cheapest', 'fastest']);
  expect(bodyOfTask(task).warnings).toBeUndefined();
});

test.each([
  ["-H 'content-type: application/json'"],
  ["-H 'content-type: application/json' -H 'accept: text/event-stream'"],
  [''],
])('curl calls an MCP tool with no handshake, given the flags [%s]', async (flags) => {
  const result = await curl('/mcp', 'tools/call', { name: 'search_flights', arguments: TRIP }, flags);
  expect(result.structuredContent.options).toHaveLength(2);
  expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
});
