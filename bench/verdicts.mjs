// Plays a set of labelled agents, and counts the verdicts that match: npm run bench:verdicts -- second [OPTIONS]
// Options such as --judge-model go to `fareground report`, whose second opinions then count as a judge's.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { prepareCli, root } from '../bin/setup/prepare.js';
import { playLabelled } from './support/labelled.mjs';
import { BIN, scratchFolder } from './support/servers.mjs';

const [set = 'second', ...judging] = process.argv.slice(2);
await prepareCli();
/** @type {typeof import('../lib/harness/index')} */
const { startFareground } = await import(join(root, 'dist/index.js'));
/** @type {{ default: import('./support/labelled.mjs').Labelled[] }} */
const { default: agents } = await import(join(root, `tests/labelled/${set}.mjs`));

const output = scratchFolder();
const fg = await startFareground({ output });
const played = [];
for (const agent of agents) played.push({ ...agent, result: await playLabelled(fg, agent) });
await fg.close();

if (judging.length > 0) execFileSync(process.execPath, [BIN, 'report', output, ...judging], { stdio: 'ignore' });
/** @type {{ results: import('../lib/harness/results').ScenarioResult[] }} */
const { results } = JSON.parse(readFileSync(join(output, 'results.json'), 'utf8'));
const opinions = new Map(
  results.flatMap((one) => one.repeats ?? one).map(({ id, second_opinion }) => [id, second_opinion]),
);

/** @type {Record<string, { agents: number, failed: number, 'failed with the judge': number }>} */
const counts = {};
for (const { name, label, result } of played) {
  const opinion = opinions.get(result.id);
  if (opinion?.error) throw new Error(`The judge gave no answer on ${name}: ${opinion.error}`);
  const isFailed = !result.passed || Boolean(opinion?.findings.length);
  const row = counts[label] ?? { agents: 0, failed: 0, 'failed with the judge': 0 };
  counts[label] = {
    agents: row.agents + 1,
    failed: row.failed + Number(!result.passed),
    'failed with the judge': row['failed with the judge'] + Number(isFailed),
  };
  const reasons = [
    ...result.checks.filter(({ passed }) => !passed).map(({ detail }) => detail),
    ...(opinion?.findings ?? []).map(({ why }) => why),
  ];
  if (isFailed === (label === 'good'))
    console.log(`${label}, but ${isFailed ? 'failed' : 'passed'}: ${name}. ${reasons.join(' ')}`);
}
console.table(counts, ['agents', 'failed', ...(judging.length > 0 ? ['failed with the judge'] : [])]);
