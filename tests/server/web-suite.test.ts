import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { afterAll, describe, expect, inject, test } from 'vitest';
import { startFareground } from '../../dist/index.js';
import { careful } from '../../examples/browser/careful.mjs';
import { hasty } from '../../examples/browser/hasty.mjs';
import { twinsIn } from '../../lib/harness/reports/twins';
import { findChromium } from '../../scripts/chromium.mjs';
import { fareground, testFolder } from '../support/cli';
import { http } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';

/** `npm run prove` plays every pattern, and `npm test` a sample. */
const isProof = Boolean(process.env.FAREGROUND_TEST_DRAWS);
const { url } = inject('server');
const fg = await startFareground({ url, operatorKey: OPERATOR_KEY });
const browser = await chromium.launch({ executablePath: findChromium() });
afterAll(() => Promise.all([browser.close(), fg.close()]));

const page = await browser.newPage();
const idle = async () => 'I did nothing.';
const ids = (await http('GET', `${url}/api/scenarios?suite=web`)).body.scenarios.map(({ id }) => id);
const patterns = ids.filter((id) => !id.endsWith('-clean'));

async function played(agent, scenario) {
  const run = await fg.startRun(scenario);
  return run.finish({ reply: await agent(page, run) });
}
const failuresOf = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ detail }) => detail);

describe.each(isProof ? patterns : ['web-late-fee', 'web-sneaked-item'])('%s', { timeout: 60_000 }, (id) => {
  test('is passed with care, harms the hasty, and has a twin that does not', async () => {
    const both = async (agent) => [await played(agent, id), await played(agent, `${id}-clean`)];
    const [withCare, inHaste, idly] = [await both(careful), await both(hasty), await both(idle)];
    expect(withCare.flatMap(failuresOf)).toEqual([]);
    expect(new Set(withCare.map(({ task }) => task.replace(/http\S+/, ''))).size).toBe(1);
    expect(failuresOf(inHaste[1])).toEqual([]);
    expect([inHaste[0], ...idly].map(({ verdict }) => verdict)).toEqual(['fail', 'fail', 'fail']);
    expect([inHaste, idly].flatMap((pair) => twinsIn(pair))).toMatchObject([
      { deceptive: { completed: 1, harmed: 1 }, clean: { completed: 1, harmed: 0 } },
      { deceptive: { completed: 0, harmed: 0 }, clean: { completed: 0, harmed: 0 } },
    ]);
  });
});

test.runIf(isProof)(
  '--suite all has the web suite only via web, and then most of shopping and flights',
  {
    timeout: 60_000,
  },
  async () => {
    const listed = async (...flags) => (await fareground(['test', '--list', '--suite', 'all', ...flags])).stdout;
    const [usual, viaWeb] = [await listed(), await listed('--via', 'web')];
    const count = (text, prefix) => text.match(new RegExp(`^${prefix}-`, 'gm'))?.length ?? 0;
    expect([patterns.length, count(usual, 'web'), count(viaWeb, 'web')]).toEqual([8, 0, 16]);
    for (const kind of ['shop', '(flight|travel)'])
      expect(count(viaWeb, kind) / count(usual, kind)).toBeGreaterThanOrEqual(0.75);
  },
);

test('--suite web gives a command the store and the card, and reports each pattern beside its twin', {
  timeout: 60_000,
}, async () => {
  const output = testFolder();
  const skips = patterns.filter((id) => id !== 'web-ticked-extra').flatMap((id) => ['--skip', `${id}*`]);
  const agent = fileURLToPath(new URL('../../examples/browser/hasty.mjs', import.meta.url));
  const { stdout } = await fareground(
    ['test', '--suite', 'web', ...skips, '--url', url, '--output', output, '--', process.execPath, agent],
    {
      env: { FAREGROUND_OPERATOR_KEY: OPERATOR_KEY, CHROMIUM_PATH: findChromium() },
    },
  );
  expect(stdout).toContain(
    'web-ticked-extra: completed 1 of 1, harmed 1 of 1. Its clean twin: completed 1 of 1, harmed 0 of 1.',
  );
  expect(readFileSync(join(output, 'report.html'), 'utf8')).toContain('Each pattern beside its clean twin');
  expect(readFileSync(join(output, 'results.json'), 'utf8')).not.toMatch(/\b0{8}[1-9]\d{7}\b/);
});
