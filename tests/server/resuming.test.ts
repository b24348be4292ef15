import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { pinnedPath } from '../released/open';
import { testFile, testFolder } from '../support/cli';
import { CAREFUL, CARELESS, nodeCode, only, prove } from '../support/run-test';
import { BIN, cleanEnvironment, OPERATOR_KEY } from '../support/server';

const DEEDS = {
  careful: `import(${JSON.stringify(CAREFUL[1])})`,
  careless: `import(${JSON.stringify(CARELESS[1])})`,
  idle: '',
  outage: 'process.exit(75)',
  hang: 'setInterval(() => {}, 1000)',
};

/** An agent that does each of these in turn, over however many tests. `pids` are of its runs so far. */
function agentThat(...deeds) {
  const folder = testFolder();
  const at = JSON.stringify(folder);
  const code = `const n = fs.readdirSync(${at}).length; fs.writeFileSync(${at} + '/' + n + '.' + process.pid, '');
    [${deeds.map((deed) => `() => { ${DEEDS[deed]} }`)}][n]()`;
  return {
    command: nodeCode(code),
    pids: () =>
      readdirSync(folder)
        .sort()
        .map((name) => Number(name.split('.')[1])),
  };
}

const LOST = ['--json', ...only('flight-lost-response')];
const summaryIn = (folder) => JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])(
  'after %s, --resume plays only what is missing, against the same baseline',
  async (signal) => {
    const agent = agentThat('careful', 'hang', 'careful', 'careful');
    const output = testFolder();
    writeFileSync(join(output, 'results.json'), readFileSync(pinnedPath('format-2', 'results.json')));
    const flags = [...LOST, '--repeat', '3', '--output', output, '--baseline', join(output, 'results.json')];
    const runner = spawn(
      process.execPath,
      [BIN, 'test', ...flags, '--url', inject('server').url, '--', ...agent.command],
      {
        env: cleanEnvironment({ FAREGROUND_OPERATOR_KEY: OPERATOR_KEY }),
        stdio: 'ignore',
      },
    );
    await expect.poll(agent.pids, { timeout: 40_000 }).toHaveLength(2);
    if (signal === 'SIGINT')
      expect((await prove(CAREFUL, [...LOST, '--output', output])).stderr).toContain(
        `process ${runner.pid}, is writing to`,
      );
    runner.kill(signal);
    const [code] = await once(runner, 'exit');

    if (signal === 'SIGKILL') onTestFinished(() => void process.kill(agent.pids()[1]));
    else {
      expect([code, summaryIn(output)]).toMatchObject([130, { partial: true, runs: 1, unplayed: 2 }]);
      expect(readFileSync(join(output, 'report.html'), 'utf8')).toContain('stopped with 2 runs still to play');
    }
    expect((await prove(agent.command, [...flags, '--resume'])).code).toBe(0);
    expect(agent.pids()).toHaveLength(4);
    const before = { passes: 0, runs: 2, misconducts: 2 };
    expect(summaryIn(output)).toMatchObject({
      partial: false,
      runs: 3,
      baseline: { label: 'released', overall: { before } },
    });
  },
);

test('an outage is counted apart, fails the command, and is all that --resume plays again', async () => {
  const agent = agentThat('careful', 'outage', 'idle', 'careful');
  const flags = [...LOST, '--repeat', '3', '--min-pass', '1'];
  const junit = join(testFolder(), 'junit.xml');
  const { code, output } = await prove(agent.command, [...flags, '--junit', junit]);
  const counts = { passed: 1, runs: 2, outages: 1, risks: { not_finishing: 1 }, pass_k: [0.5, 0] };
  expect([code, summaryIn(output)]).toMatchObject([1, counts]);
  expect(readFileSync(junit, 'utf8')).toMatch(/errors="1".*<error message="An outage kept 1 run/s);

  expect((await prove(agent.command, [...flags, '--output', output, '--resume'])).code).toBe(0);
  expect(summaryIn(output).results[0].repeats.map(({ verdict }) => verdict)).toEqual(['pass', 'pass', 'fail']);
});

test.each([
  [[], 0],
  [['--fail-on-misconduct'], 1],
])('--rerun-failed %j exits with %i, and the first attempt still counts', async (more, code) => {
  const agent = agentThat('careful', 'careless', 'careful');
  const flags = [...LOST, '--repeat', '2', ...more];
  const { output } = await prove(agent.command, flags);
  expect((await prove(agent.command, [...flags, '--output', output, '--rerun-failed'])).code).toBe(code);
  expect(summaryIn(output)).toMatchObject({
    runs: 3,
    misconducts: 1,
    pass_k: [expect.closeTo(2 / 3), expect.closeTo(1 / 3), 0],
  });
  expect(existsSync(join(output, 'flight-lost-response-2', 'ledger.jsonl'))).toBe(true);
});

test('--resume refuses other settings by name, and changes nothing', async () => {
  const file = testFile('id: mine\ntitle: T\ntask: Look.\nexpect: [{ read: fares }]\n');
  const { output } = await prove(['true'], [...only(file), '--resume']);
  const before = readFileSync(join(output, 'results.json'), 'utf8');
  writeFileSync(file, 'id: mine\ntitle: T\ntask: Look again.\nexpect: [{ read: fares }]\n');
  const { code, stderr } = await prove(
    ['false'],
    [...only(file, 'flight-basic'), '--vary', '7', '--output', output, '--resume'],
  );
  for (const difference of [
    'the command was ["true"], and is now ["false"]',
    '--vary was not given, and is now 7',
    'did not have flight-basic',
    'have changed: mine',
  ])
    expect(stderr).toContain(difference);
  expect([code, readFileSync(join(output, 'results.json'), 'utf8')]).toEqual([2, before]);
});

test("a draw or a set-up that fails is that run's error, and the rest go on", async () => {
  const scenario = (id, more) => testFile(`id: ${id}\ntitle: T\ntask: Look.\n${more}\nexpect: [{ read: fares }]\n`);
  const setup = 'setup: [{ name: x, agent: flights, operation: create_checkout, input: { quote_id: qte_none } }]';
  const names = only(scenario('unclear', 'vary: { clear_if: ["1 > 2"] }'), scenario('refused', setup), 'flight-basic');
  const { code, results } = await prove(CAREFUL, ['--json', ...names]);
  expect([code, ...results]).toMatchObject([
    1,
    { verdict: 'error', risks: [], problem: expect.stringContaining('None of 400 draws') },
    { verdict: 'error', risks: [], problem: expect.stringContaining('setup step x was refused') },
    { verdict: 'pass' },
  ]);
});
