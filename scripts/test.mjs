// Sets everything up, runs every test runner against the production build, and counts their tests in one line.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { prepareCli, root } from '../bin/setup/prepare.js';
import { ensureFrameworks } from './frameworks.mjs';
import { ENVIRONMENTS, ensurePython, hasPython, pythonOf } from './python.mjs';

/** @typedef {{ passed: number, failed: number, skipped: number }} Tally */

await prepareCli({ tools: true, pages: true });
ensureFrameworks();
const withPython = hasPython() || Boolean(process.env.FAREGROUND_TEST_REQUIRE_PROGRAMS);
if (withPython) ensurePython();
else console.warn('The Python tests are skipped. They need python3, from 3.11 to 3.13, with its venv module.');
process.chdir(root);
const browser = (await import('./chromium.mjs')).ensureChromium();

const scratch = mkdtempSync(join(tmpdir(), 'fareground-reports-'));
const report = join(scratch, 'report.json');

/**
 * A runner that fails outside any test counts as one failure.
 * @param {string[]} command
 * @param {(report: string) => Tally} tally
 * @returns {Tally}
 */
function run([program = '', ...args], tally) {
  rmSync(report, { force: true });
  const given = { CHROMIUM_PATH: browser, PLAYWRIGHT_JSON_OUTPUT_FILE: report, PYTHONDONTWRITEBYTECODE: '' };
  const env = { ...process.env, ...given };
  const { status } = spawnSync(program, args, { stdio: 'inherit', env });
  const counts = existsSync(report) ? tally(readFileSync(report, 'utf8')) : { passed: 0, failed: 1, skipped: 0 };
  return { ...counts, failed: Math.max(counts.failed, status === 0 ? 0 : 1) };
}

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=default', '--reporter=json'];
const tallies = [
  run([process.execPath, ...vitest, `--outputFile.json=${report}`], (json) => {
    const { numPassedTests: passed, numFailedTests: failed, numPendingTests: skipped } = JSON.parse(json);
    return { passed, failed, skipped };
  }),
  run([process.execPath, 'node_modules/@playwright/test/cli.js', 'test', '--reporter=list,json'], (json) => {
    const { expected, unexpected, flaky, skipped } = JSON.parse(json).stats;
    return { passed: expected, failed: unexpected + flaky, skipped };
  }),
  ...Object.entries(withPython ? ENVIRONMENTS : {}).map(([name, args]) =>
    run([pythonOf(name), '-m', 'pytest', '--quiet', '--disable-warnings', `--junit-xml=${report}`, ...args], (xml) => {
      const count = (/** @type {string} */ kind) => Number(new RegExp(` ${kind}="(\\d+)"`).exec(xml)?.[1]);
      const [failed, skipped] = [count('failures') + count('errors'), count('skipped')];
      return { passed: count('tests') - failed - skipped, failed, skipped };
    }),
  ),
];
rmSync(scratch, { recursive: true });

/** @param {keyof Tally} kind */
const total = (kind) => tallies.reduce((sum, tally) => sum + tally[kind], 0);
console.log(`\n${total('passed')} passed, ${total('failed')} failed, ${total('skipped')} skipped`);
process.exit(total('failed') === 0 ? 0 : 1);
