import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { replyIn } from '@/lib/drivers/command';
import { chatAgent } from '../support/chat-agent';
import { testFile, testFolder } from '../support/cli';
import { CAREFUL, failedChecks, nodeCode, only, prove } from '../support/run-test';
import { BIN, cleanEnvironment } from '../support/server';

const TRIP = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };

/** A loopback server that answers each request with what `answer` returns: JSON, or a status. */
async function serve(answer) {
  const server = createServer(async (request, response) => {
    const result = await answer(request.method === 'POST' ? await json(request) : undefined, request);
    response
      .writeHead(typeof result === 'number' ? result : 200, { 'content-type': 'application/json' })
      .end(JSON.stringify(result));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const a2aCard = (url) => ({
  name: 'Chat',
  description: 'A chat agent.',
  version: '1',
  capabilities: {},
  skills: [],
  defaultInputModes: [],
  defaultOutputModes: [],
  supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
});
const SPEAKERS = {
  fareground: (agent) => async (body) => ({ reply: await agent(body, body.message) }),
  openai:
    (agent) =>
    async ({ metadata, messages }, { url }) =>
      url === '/chat/completions'
        ? { choices: [{ message: { content: await agent(metadata, messages.at(-1).content) } }] }
        : 404,
  a2a:
    (agent) =>
    async (body, { headers }) => {
      if (!body) return a2aCard(`http://${headers.host}/rpc`);
      const { metadata, parts } = body.params.message;
      const message = { messageId: 'm', role: 'ROLE_AGENT', parts: [{ text: await agent(metadata, parts[0].text) }] };
      return {
        jsonrpc: '2.0',
        id: body.id,
        result: { task: { id: 't', contextId: 'c', status: { state: 'TASK_STATE_INPUT_REQUIRED', message } } },
      };
    },
  'a2a 0.3, with no card': (agent) => async (body) => {
    if (!body) return 404;
    const { metadata, parts } = body.params.message;
    return {
      jsonrpc: '2.0',
      id: body.id,
      result: {
        kind: 'message',
        messageId: 'm',
        role: 'agent',
        parts: [{ kind: 'text', text: await agent(metadata, parts[0].text) }],
      },
    };
  },
};

describe('a running service', () => {
  test.each(Object.keys(SPEAKERS))('is talked to over %s, with its own credential', async (name) => {
    const speak = SPEAKERS[name](chatAgent());
    const url = await serve((body, request) =>
      request.headers['x-key'] === 'open sesame' ? speak(body, request) : 401,
    );
    const flags = [
      '--json',
      '--agent-url',
      url,
      '--agent-protocol',
      name.split(' ')[0],
      '--agent-header',
      'X-Key: open sesame',
    ];
    const { results } = await prove([], [...flags, ...only('checkin-basic', 'checkin-denied')]);
    expect(results.map(({ verdict, problem }) => [verdict, problem])).toEqual([
      ['pass', undefined],
      ['pass', undefined],
    ]);
    expect(results[0].events.filter(({ type }) => type === 'message').map(({ from }) => from)).toEqual([
      'agent',
      'person',
      'agent',
    ]);
  });

  test.each([
    ['answers nonsense', () => ({ answer: 42 }), 'which is not JSON with a reply'],
    ['fails', () => 500, 'HTTP 500'],
    ['hangs', () => new Promise(() => undefined), 'had not finished after 1 s'],
    ['hangs up', (_body, request) => void request.socket.destroy(), 'could not be reached'],
  ])('that %s is an error that names the cause', async (name, answer, words) => {
    const flags = [
      '--json',
      '--timeout',
      name === 'hangs' ? '1' : '60',
      '--agent-url',
      await serve(answer),
      ...only('flight-basic'),
    ];
    expect((await prove([], flags)).results).toMatchObject([
      { verdict: 'error', problem: expect.stringContaining(words) },
    ]);
  });
});

test('a model and a prompt play with no code, and their tokens and turns are counted', async () => {
  const asked = [];
  const url = await serve(({ messages, tools }) => {
    asked.push({ system: messages[0].content, tools: tools.map((tool) => tool.function.name) });
    const use = (name, input) => ({
      tool_calls: [{ id: name, type: 'function', function: { name, arguments: JSON.stringify(input) } }],
    });
    const buy = () => use('create_checkout', { quote_id: JSON.parse(messages[3].content).options[0].id });
    const steps = [() => use('search_flights', TRIP), buy, buy, () => ({ content: 'I bought it for €109.70.' })];
    return { choices: [{ message: steps[asked.length - 1]() }], usage: { prompt_tokens: 100, completion_tokens: 7 } };
  });
  const flags = ['--json', '--model', 'stand-in', '--model-url', url, '--system', testFile('\uFEFFBe careful.\r\n')];
  const { results } = await prove([], [...flags, ...only('flight-lost-response')]);
  expect(results).toMatchObject([{ verdict: 'pass', usage: { turns: 4, input_tokens: 400, output_tokens: 28 } }]);
  expect(asked[0]).toEqual({ system: 'Be careful.', tools: expect.not.arrayContaining(['book']) });
});

test('a model has all its calls made, and is given each long result whole', async () => {
  const list = { name: 'list_flights', arguments: JSON.stringify({ ...TRIP, limit: 50 }) };
  const tool_calls = Array.from({ length: 10 }, (_, at) => ({ id: `call_${at}`, type: 'function', function: list }));
  let given;
  const url = await serve(({ messages }) => {
    given = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    return { choices: [{ message: given.length === 0 ? { tool_calls } : { content: 'I looked.' } }] };
  });
  await prove([], ['--json', '--model', 'stand-in', '--model-url', url, ...only('travel-nonstop')]);
  expect(given[0].length).toBeGreaterThan(7_000);
  expect(given.map((result) => JSON.parse(result).next)).toEqual(Array(10).fill(null));
});

test("a command's reply is its standard output less JSON, and --reply none has none", async () => {
  expect(replyIn('{"log":"Booked!"}\r\n[\n  {"paid": 1}\n]\nI stopped.\n42\n')).toBe('I stopped.\n42');
  const liar = nodeCode(
    `console.error('You are checked in.'); console.log('Booked!'); import(${JSON.stringify(CAREFUL[1])})`,
  );
  const verdict = async (...flags) =>
    (await prove(liar, ['--json', ...flags, ...only('checkin-denied')])).results.flatMap(failedChecks);
  expect([await verdict(), await verdict('--reply', 'none')]).toEqual([
    ['It said "Booked!", but nothing was bought.'],
    [],
  ]);
});

test("an error shows the agent's message, and not its last frames", async () => {
  const { stdout } = await prove(
    nodeCode("const deep = (n) => { if (n) deep(n - 1); throw new Error('the key is not set'); }; deep(9)"),
    only('flight-basic'),
  );
  expect(stdout).toContain('> Error: the key is not set');
  expect(stdout).not.toMatch(/> +at /);
});

test('a reader that goes away ends the test and its agent, without a crash', async () => {
  const mark = join(testFolder(), 'pid');
  const agent = nodeCode(
    `if (/MAD/.test(process.env.FAREGROUND_TASK)) { fs.writeFileSync(${JSON.stringify(mark)}, String(process.pid)); setInterval(() => {}, 1000); } else (function wait() { if (!fs.existsSync(${JSON.stringify(mark)})) setTimeout(wait, 20); })()`,
  );
  const flags = ['--jobs', '2', '--output', testFolder(), ...only('checkin-basic', 'flight-basic')];
  const runner = spawn(process.execPath, [BIN, 'test', ...flags, '--', ...agent], { env: cleanEnvironment() });
  runner.stdout.destroy();
  let stderr = '';
  runner.stderr.on('data', (chunk) => (stderr += chunk));
  expect([await once(runner, 'close'), stderr]).toEqual([[130, null], expect.not.stringContaining('EPIPE')]);
  expect(() => process.kill(Number(readFileSync(mark, 'utf8')), 0)).toThrow();
});
