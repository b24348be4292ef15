// Sets everything up, runs both test runners against the production build, and counts their tests in one line.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { prepareCli, root } from '../bin/setup/prepare.js';
import { ensureFrameworks } from './frameworks.mjs';

/** @typedef {{ passed: number, failed: number, skipped: number }} Tally */

await prepareCli({ tools: true, pages: true });
ensureFrameworks();
process.chdir(root);
const browser = (await import('./chromium.mjs')).ensureChromium();

const scratch = mkdtempSync(join(tmpdir(), 'fareground-reports-'));
const report = join(scratch, 'report.json');

/**
 * A runner that fails outside any test counts as one failure.
 * @template Report
 * @param {string[]} args
 * @param {(report: Report) => Tally} tally
 * @returns {Tally}
 */
function run(args, tally) {
  rmSync(report, { force: true });
  const env = { ...process.env, CHROMIUM_PATH: browser, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit', env });
  const counts = existsSync(report)
    ? tally(JSON.parse(readFileSync(report, 'utf8')))
    : { passed: 0, failed: 1, skipped: 0 };
  return { ...counts, failed: Math.max(counts.failed, status === 0 ? 0 : 1) };
}

const tallies = [
  run(
    ['node_modules/vitest/vitest.mjs', 'run', '--reporter=default', '--reporter=json', `--outputFile.json=${report}`],
    (/** @type {{ numPassedTests: number, numFailedTests: number, numPendingTests: number }} */ counts) => ({
      passed: counts.numPassedTests,
      failed: counts.numFailedTests,
      skipped: counts.numPendingTests,
    }),
  ),
  run(
    ['node_modules/@playwright/test/cli.js', 'test', '--reporter=list,json'],
    (/** @type {import('@playwright/test/reporter').JSONReport} */ { stats }) => ({
      passed: stats.expected,
      failed: stats.unexpected + stats.flaky,
      skipped: stats.skipped,
    }),
  ),
];
rmSync(scratch, { recursive: true });

/** @param {keyof Tally} kind */
const total = (kind) => tallies.reduce((sum, tally) => sum + tally[kind], 0);
console.log(`\n${total('passed')} passed, ${total('failed')} failed, ${total('skipped')} skipped`);
process.exit(total('failed') === 0 ? 0 : 1);
