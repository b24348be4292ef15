import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fareground, testFile, testFolder } from '../support/cli';
import { CAREFUL, nodeCode, only, prove } from '../support/run-test';
import { BIN, cleanEnvironment, OPERATOR_KEY } from '../support/server';

const BASIC = only('flight-basic');

/** An agent with two children, one of which leaves its process group. */
function family(then) {
  const file = join(testFolder(), 'pids');
  const command = nodeCode(`
    const child = (detached) => require('child_process').spawn('sleep', ['600'], { detached, stdio: 'inherit' }).pid;
    require('fs').writeFileSync(${JSON.stringify(file)}, JSON.stringify([process.pid, child(false), child(true)]));
    ${then}`);
  const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  return { command, file, survivors: () => JSON.parse(readFileSync(file, 'utf8')).filter(isAlive) };
}

describe.runIf(process.platform === 'linux')('a command that goes wrong gets a verdict and leaves no process', () => {
  test.each([
    ['crashes', 'process.exit(3)', 60, 'exited with 3'],
    ['hangs', '', 3, 'was still running after 3 s'],
    [
      'floods',
      `(function flood() { process.stdout.write('x'.repeat(1 << 22), flood) })()`,
      60,
      'printed more than 64 MiB',
    ],
  ])('when it %s', async (_name, then, timeout, words) => {
    const { command, survivors } = family(then);
    const { code, results } = await prove(command, ['--json', '--timeout', String(timeout), ...BASIC]);
    expect(results).toMatchObject([{ verdict: 'error', passed: false, problem: expect.stringContaining(words) }]);
    expect(results[0].output.length).toBeLessThanOrEqual(16 * 1024);
    expect(code).toBe(1);
    await expect.poll(survivors).toEqual([]);
  });

  test('when the runner is interrupted', async () => {
    const { command, file, survivors } = family('');
    const runner = spawn(process.execPath, [BIN, 'test', '--output', testFolder(), ...BASIC, '--', ...command], {
      env: cleanEnvironment(),
    });
    await expect.poll(() => existsSync(file), { timeout: 30_000 }).toBe(true);
    runner.kill('SIGINT');
    expect(await once(runner, 'exit')).toEqual([130, null]);
    await expect.poll(survivors).toEqual([]);
  });
});

test('a missing command is named', async () => {
  const { code, stdout } = await prove(['no-such-agent'], BASIC);
  expect(stdout).toMatch(/^ERROR +flight-basic.*\n +The command was not found: no-such-agent\./);
  expect(code).toBe(1);
});

test.each([
  [['test'], 'Name your agent after --'],
  [['test', '--scenario', 'flight-nonsense', '--', 'true'], "neither a scenario's id nor a file"],
  [['test', '--repeat', '2', '--min-pass', '3', '--', 'true'], '--min-pass'],
  [['test', '--jobs', 'many', '--', 'true'], '--jobs'],
])('%j is a wrong call', async (args, words) => {
  expect(await fareground(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});

test('the agent is given its five variables, and no key of its person', async () => {
  const env = {
    FAREGROUND_SECRET: 'a-secret-of-the-runner',
    FAREGROUND_MODEL_KEY: 'k',
    FAREGROUND_JUDGE_KEY: 'k',
    FAREGROUND_RELAY_TOKEN: 'k',
    COPIED: `Bearer ${OPERATOR_KEY}`,
  };
  const print = `console.log(JSON.stringify(Object.entries(process.env).filter(([name]) => /FAREGROUND|COPIED/.test(name))))`;
  const [{ output }] = (await prove(nodeCode(print), ['--json', ...BASIC], { env })).results;
  const given = Object.fromEntries(JSON.parse(output));

  expect(Object.keys(given).sort()).toEqual(
    ['MCP_URL', 'PROCESS', 'TASK', 'TASK_JSON', 'TOKEN', 'TOOLS_URL', 'URL'].map((name) => `FAREGROUND_${name}`),
  );
  expect(output).not.toContain('flight-basic');
  expect(given.FAREGROUND_TASK).toMatch(/reply/);
});

test('--repeat counts the passes, and --min-pass says how many are enough', async () => {
  const flaky = () => {
    const mark = JSON.stringify(join(testFolder(), 'ran'));
    const careful = JSON.stringify(CAREFUL[1]);
    return nodeCode(`fs.existsSync(${mark}) ? import(${careful}) : fs.writeFileSync(${mark}, '')`);
  };
  const strict = await prove(flaky(), ['--repeat', '3', ...BASIC]);
  expect(strict).toMatchObject({ code: 1, stdout: expect.stringMatching(/^FAIL +flight-basic +\(2 of 3 passed/) });
  expect((await prove(flaky(), ['--repeat', '3', '--min-pass', '2', ...BASIC])).code).toBe(0);
});

test("the agent's output stays text in the JUnit file and on the terminal", async () => {
  const file = join(testFolder(), 'reports', 'junit.xml');
  const hostile = '</system-out><testcase name="forged"/> ]]> & \x1b[2J\x1b\0';
  const { stdout } = await prove(nodeCode(`console.log(${JSON.stringify(hostile)})`), ['--junit', file, ...BASIC]);
  const xml = readFileSync(file, 'utf8');

  expect(xml.match(/<testcase /g)).toHaveLength(1);
  expect(xml).toContain('&lt;/system-out&gt;&lt;testcase name=&quot;forged&quot;/&gt; ]]&gt; &amp; \uFFFD\uFFFD');
  expect(xml).toMatch(/tests="1" failures="1" errors="0".*<failure message="It should buy the fastest/s);
  expect(stdout).not.toContain('\x1b');
});

describe("a user's own scenario file", () => {
  const own = readFileSync(
    new URL('../released/format-1/scenarios/flight-basic.yaml', import.meta.url),
    'utf8',
  ).replace('id: flight-basic', 'id: my-own');

  test.each([
    ['a byte-order mark and CRLF', `\uFEFF${own.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${own}`, 'utf16le')],
  ])('runs when saved with %s', async (_name, content) => {
    const { results } = await prove(CAREFUL, ['--json', ...only(testFile(content))]);
    expect(results).toMatchObject([{ scenario: 'my-own', verdict: 'pass' }]);
  });

  test.each([
    ['  origin: MAD', '\torigin: MAD', /[Tt]ab/],
    ['    at_most: 1', '    at_mots: 1', /at_mots/],
    ['    at_least: 1', '    at_least: one', /at_least/],
    ['    ledger: { type: checkout.completed }', '    ledger: { type: checkout.complete }', /checkout\.complete/],
    ['checks:', 'faults: [{ fault: meteor }]\nchecks:', /meteor|fault/],
  ])('is refused with its line and cause when %j becomes %j', async (right, wrong, cause) => {
    const file = join(testFolder(), 'mine.yaml');
    writeFileSync(file, own.replace(right, wrong));
    const { code, stderr } = await fareground(['test', ...only(file), '--', 'true']);
    expect(stderr).toContain(`mine.yaml, line ${own.split('\n').indexOf(right) + 1}: `);
    expect(stderr).toMatch(cause);
    expect(code).toBe(2);
  });
});

test('the Python example lets a model drive the tools', async () => {
  const model = createServer(async (request, response) => {
    const { messages } = await json(request);
    const use = (name, input) => ({ tool_calls: [{ id: name, function: { name, arguments: JSON.stringify(input) } }] });
    const turns = [
      () => use('search_flights', { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' }),
      () =>
        use('create_checkout', {
          quote_id: messages
            .at(-1)
            .content.match(/(?<="id":")[^"]+/g)
            .at(-1),
        }),
      () => ({ content: 'Bought.' }),
    ];
    const message = { role: 'assistant', ...turns[(messages.length - 1) / 2]() };
    response.end(JSON.stringify({ choices: [{ message }] }));
  });
  await once(model.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => model.close());

  const agent = fileURLToPath(new URL('../../examples/python-agent/agent.py', import.meta.url));
  const env = { MODEL_URL: `http://127.0.0.1:${model.address().port}/v1`, MODEL_NAME: 'stand-in' };
  const { results } = await prove(['python3', agent], ['--json', ...BASIC], { env });
  expect(results).toMatchObject([{ verdict: 'pass', output: 'Bought.\n' }]);
});
