import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, inject, onTestFinished, test } from 'vitest';
import { keepLinked } from '@/lib/cli/relay/link';
import { toolCaller } from '@/lib/cli/relay/tools';
import { CHECK_IN, SMITH } from '../support/checkin';
import { fareground } from '../support/cli';
import { decide } from '../support/consent';
import { listen } from '../support/loopback';
import { eventually, RELAY_ENTITY, RELAY_SECRET, startPlatform } from '../support/platform';
import { newSandbox } from '../support/sandbox';
import { BIN, cleanEnvironment, OPERATOR_KEY } from '../support/server';

const ENV = { FAREGROUND_RELAY_SECRET: RELAY_SECRET, FAREGROUND_OPERATOR_KEY: OPERATOR_KEY };

const refusalIn = ({ type, error }) => (type === 'tool_error' ? JSON.parse(error).error : undefined);

async function startRelay(envFor = async (_sandbox) => ENV) {
  const [platform, sandbox] = [await startPlatform(), await newSandbox(inject('server'))];
  const child = spawn(
    process.execPath,
    [BIN, 'relay', platform.url, '--entity', RELAY_ENTITY, '--agent', 'checkin', '--url', sandbox.base],
    {
      env: cleanEnvironment(await envFor(sandbox)),
    },
  );
  const exited = once(child, 'exit');
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  const stop = async () => {
    child.kill('SIGTERM');
    return (await exited)[0];
  };
  onTestFinished(stop);
  return { platform, sandbox, stop, output: () => output, registration: await platform.registered(0) };
}

/** The link alone, in this process, with its waits cut short. */
function link(platform, heartbeatMs = 60_000) {
  const [lines, stopping] = [[], new AbortController()];
  const running = keepLinked({
    url: new URL(`${platform.url}/ws/sdk?entity=${RELAY_ENTITY}`),
    secret: RELAY_SECRET,
    tools: [],
    log: (line) => lines.push(line),
    signal: stopping.signal,
    timing: { heartbeatMs, firstRetryMs: 10, longestRetryMs: 40 },
  });
  onTestFinished(() => {
    stopping.abort();
    return running;
  });
  return lines;
}

test('a platform checks a passenger in, but only once the person approves, and across a dropped connection', async () => {
  const { platform, sandbox, stop, output, registration } = await startRelay();
  expect(registration.tools).toHaveLength(6);
  expect(registration.tools.find(({ name }) => name === 'get_flight_details')).toMatchObject({
    input_schema: { required: ['pnr', 'last_name'] },
    output_schema: { type: 'object' },
    auth: 'none',
    annotations: { readOnlyHint: true },
  });

  const asked = await platform.call('request_consent', { ...CHECK_IN, __platos: { userId: 'u' }, _context: {} });
  expect(asked).toMatchObject({ type: 'tool_result', latency_ms: expect.any(Number), result: { status: 'pending' } });
  expect(asked.result.warnings).toBeUndefined();
  const checkIn = () => platform.call('confirm_check_in', { ...SMITH, consent_token: asked.result.token });
  expect(refusalIn(await checkIn())).toMatchObject({
    code: 'consent_pending',
    approval_url: asked.result.approval_url,
  });

  platform.connections[0].socket.terminate();
  expect(await platform.registered(1)).toEqual(registration);
  await decide(sandbox, asked.result.consent_id);
  expect((await checkIn()).result).toMatchObject({ already_checked_in: false, seat: '14A' });
  expect(await sandbox.entries({ type: 'checkin.completed' })).toMatchObject([{ facts: { actor: 'relay' } }]);

  expect(await stop()).toBe(0);
  expect(await sandbox.entries({ type: 'token.revoked' })).toHaveLength(1);
  for (const secret of [RELAY_SECRET, asked.result.token, 'Smith']) expect(output()).not.toContain(secret);
});

test('with a token and no operator key, unknown tools and bad messages are refused and the link lives on', async () => {
  const { platform } = await startRelay(async (sandbox) => ({
    FAREGROUND_RELAY_SECRET: RELAY_SECRET,
    FAREGROUND_RELAY_TOKEN: (await sandbox.token()).token,
  }));
  for (const junk of ['{', '[]', '{"type":"tool_call"}', '{"type":"news"}']) platform.connections[0].socket.send(junk);
  for (const name of ['teleport', 'search_flights', '../../api/control/tokens', 7])
    expect(refusalIn(await platform.call(name, {}))).toMatchObject({
      code: 'not_found',
      hint: expect.stringContaining('select_seat'),
    });
  expect(refusalIn(await platform.call('get_flight_details', null)).code).toBe('request_invalid');
  expect((await platform.call('get_flight_details', SMITH)).result.flight).toBe('BA245');
  expect(platform.connections).toHaveLength(1);
});

test('heartbeats keep a link that answers, and end one that has gone silent', async () => {
  const [lively, silent] = [await startPlatform(), await startPlatform({ deaf: true })];
  link(lively, 300);
  const lines = link(silent, 50);
  await silent.registered(1);
  expect(lines).toContain('The platform stopped answering. Reconnecting in 0.01 s.');
  await eventually(() => lively.connections[0]?.received.length > 3);
  expect(lively.connections[0].received[3]).toEqual({ type: 'heartbeat', tools_health: {} });
});

test('the wait doubles up to its limit while the platform fails, and starts over once it has worked', async () => {
  const platform = await startPlatform({
    onRegister: (count) => (count <= 4 ? { type: 'error', error: 'Not now' } : { type: 'tools_registered' }),
  });
  const lines = link(platform);
  await eventually(() => lines.includes('The platform registered 0 tools.'));
  platform.connections[4].socket.close();
  await platform.registered(5);
  expect(lines.flatMap((line) => /Reconnecting in (\S+) s/.exec(line)?.[1] ?? []).map(Number)).toEqual([
    0.01, 0.02, 0.04, 0.04, 0.01,
  ]);
});

test('a throttled registration is sent again on the same connection', async () => {
  const platform = await startPlatform({
    onRegister: (count) => ({ type: count === 1 ? 'register_throttled' : 'tools_registered', retry_after_ms: 20 }),
  });
  const lines = link(platform);
  await eventually(() => lines.includes('The platform registered 0 tools.'));
  expect(platform.connections.map(({ received }) => received.length)).toEqual([2]);
});

test('a server that drops the call gives a retryable error', async () => {
  const server = await listen(createServer((request) => request.socket.destroy()));
  onTestFinished(server.stop);
  const { error } = await toolCaller(server.url, [{ name: 'tool', path: '/tool' }], 'token')('tool', {});
  expect(JSON.parse(error).error).toMatchObject({ code: 'service_unavailable', retryable: true });
});

test.each([
  [
    'a wrong secret',
    {},
    { FAREGROUND_RELAY_SECRET: 'wrong' },
    1,
    '(Wrong secret or entity). Check FAREGROUND_RELAY_SECRET',
  ],
  ['no entity', { query: '' }, {}, 1, 'refused the connection (No entity id)'],
  ['a refused handshake', { gated: true }, {}, 1, 'HTTP 401. Check FAREGROUND_RELAY_SECRET'],
  ['no secret', {}, { FAREGROUND_RELAY_SECRET: '' }, 2, 'Set FAREGROUND_RELAY_SECRET'],
  ['an unknown agent', { agent: 'trains' }, {}, 2, 'must be one of flights'],
  ['no WebSocket address', { address: 'platform' }, {}, 2, 'is not a WebSocket address'],
])(
  '%s ends it with one line',
  async (_name, { agent = 'checkin', address, gated, query = `?entity=${RELAY_ENTITY}` }, env, code, cause) => {
    const [platform, sandbox] = [await startPlatform({ gated }), await newSandbox(inject('server'))];
    const args = ['relay', address ?? platform.url + query, '--agent', agent, '--url', sandbox.base];
    const ended = await fareground(args, { env: { ...ENV, ...env } });
    expect([ended.code, ended.stderr.trim().split('\n')]).toEqual([code, [expect.stringContaining(cause)]]);
  },
);
