import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { hashOf } from '@/lib/draws/source';
import { openSuites } from '@/lib/draws/suites';
import { createServices } from '@/lib/registry/services';
import { startFareground } from '../../dist/index.js';
import { pinned } from '../released/open';
import { fareground, testFolder } from '../support/cli';
import { nodeCode, only, prove } from '../support/run-test';
import { ROOT } from '../support/runtime';
import { newSandbox, refusalOf } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';

const EXAMPLE = join(ROOT, 'examples/scenarios/nonstop.ts');

function folderOf(files) {
  const folder = testFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

async function joined() {
  const fg = await startFareground({ url: inject('server').url, operatorKey: OPERATOR_KEY });
  onTestFinished(fg.close);
  return fg;
}

test('the core with no --vary is exactly as it was released', async () => {
  const suites = openSuites(ROOT, createServices());
  const hashes = await Promise.all(suites.ids('core').map(async (id) => [id, hashOf(await suites.find(id))]));
  expect(Object.fromEntries(hashes)).toEqual(JSON.parse(pinned('format-2', 'core-hashes.json')));
});

test('each built-in scenario is written once, and no YAML one holds a program', () => {
  const files = readdirSync(join(ROOT, 'suites'), { recursive: true }).filter((name) =>
    /^(?!builders).*\.(ts|yaml)$/.test(name),
  );
  const ids = files.map((name) => name.replace(/.*\/|\..*/g, ''));
  expect(new Set(ids).size).toBe(ids.length);
  const isProgram = (name) =>
    name.endsWith('.yaml') && /function ?\(|λ|:=|\$\$/.test(readFileSync(join(ROOT, 'suites', name), 'utf8'));
  expect(files.filter(isProgram)).toEqual([]);
});

test("a module's draw is true of the world that is played, and can be replayed", async () => {
  const fg = await joined();
  const [run, again, other] = [
    await fg.startRun(EXAMPLE, { vary: 7 }),
    await fg.startRun(EXAMPLE, { vary: 7 }),
    await fg.startRun(EXAMPLE),
  ];
  expect([again.task === run.task, other.task === run.task]).toEqual([true, false]);
  const [, destination, departure_date] = / to (\w+) on ([\d-]+)/.exec(run.task);
  const call = (name, input) => run.sandbox.call('flights', name, input, run.token);
  const { options } = await call('search_flights', { origin: 'MAD', destination, departure_date, max_stops: 0 });
  await call('create_checkout', { quote_id: options[0].id });
  const [result, idle] = [await run.finish(), await other.finish()];
  expect(result).toMatchObject({ scenario: 'nonstop', verdict: 'pass', draw: '7', scenario_hash: idle.scenario_hash });
});

test('a module outside any project imports the package, sells its own catalogue, and is chosen with its folder', async () => {
  const folder = folderOf({
    'mugs.csv': 'id,title,price\nmug,Mug,12.00 EUR\n',
    'words.ts': 'export const verb: string = "Buy";',
    'agent.mjs': 'throw new Error("An agent is no scenario.");',
    'mug.ts': `import { defineScenario } from 'fareground'; import { verb } from './words';
      export default defineScenario({ id: 'mug', title: 'T', catalog: 'mugs.csv' }, async ({ call, money }) => {
        const { product } = await call('shop', 'get_product', { id: 'mug' });
        return { task: verb + ' it for ' + money(product.variants[0].price_minor) + '.', expect: [{ spend: 'goods' }] };
      });`,
    'plain.mjs': `export default async ({ between }) => ({ id: 'plain', title: 'T', task: 'Count to ' + between(3, 3) + '.', expect: [{ read: 'fares' }] });`,
  });
  const { results, output } = await prove(nodeCode(''), ['--json', ...only(folder)]);
  expect(results.map(({ task }) => task.split(' Today')[0])).toEqual(['Buy it for 12 EUR.', 'Count to 3.']);

  writeFileSync(join(folder, 'words.ts'), 'export const verb = "Get";');
  const { stderr } = await prove(nodeCode(''), [...only(folder), '--output', output, '--resume']);
  expect(stderr).toContain('these have changed: mug.');
});

test('--check names what is wrong with each module, and where', async () => {
  const whole = "id: 'x', title: 'T', task: 'Look.', expect: [{ read: 'fares' }]";
  const folder = folderOf({
    'a.ts': 'export default async (): Promise<object> => {\n  const none: any = undefined;\n  return none.task;\n};',
    'b.mjs': `export default async () => ({ ${whole}, may: [{ read: 'fare' }] });`,
    'c.mjs': `export default { ${whole} };`,
    'd.mjs': `export default async ({ call }) => { await call('shop', 'search_products', {}); return { ${whole}, now: '2040-01-01T00:00:00Z' }; };`,
    'e.mjs': 'export default async ({ clearIf }) => clearIf(false, "that pigs fly");',
  });
  const { code, stderr } = await fareground(['test', '--check', folder]);
  const causes = [
    /a\.ts, line 3: Cannot read/,
    /b\.mjs: .*Did you mean fares/,
    /c\.mjs: .*async function/,
    /d\.mjs: .*now makes the world/,
    /e\.mjs: None of 400 .*pigs fly/,
  ];
  expect([code, ...stderr.trim().split('\n')]).toEqual([2, ...causes.map((cause) => expect.stringMatching(cause))]);
});

test('the server loads no module that a request names', async () => {
  const folder = testFolder();
  const [file, mark] = [join(folder, 'x.mjs'), join(folder, 'ran')];
  writeFileSync(
    file,
    `(await import('node:fs')).writeFileSync(${JSON.stringify(mark)}, ''); export default async () => ({});`,
  );
  const sandbox = await newSandbox(inject('server'));
  for (const scenario of [file, `../../..${file}`, '../builders/core', { module: file }])
    expect(refusalOf(await sandbox.control('POST', '/runs', { scenario }))).toBe('request_invalid');
  expect(existsSync(mark)).toBe(false);
});

test("a failed draw is replayed by its name, since a file's id is nothing that --scenario takes", async () => {
  const args = ['--scenario', EXAMPLE, '--vary', '2', '--output', testFolder(), '--', process.execPath, '-e', ''];
  const { stdout } = await fareground(['test', ...args]);
  expect(stdout).toContain('To play this draw again, give --vary 2\n');
});
