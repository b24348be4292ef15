import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { tryParseJson } from '@/lib/base/json';
import { messageOf, StartupError } from '@/lib/base/startup-error';
import type { ScenarioResult } from '@/lib/harness/results';
import { decoderFor } from '@/lib/ledger/verify/lines';

/** The usual bar: a difference this unlikely to be luck is taken to be real. */
const SIGNIFICANT = 0.05;

const tally = z.object({ passes: z.int().min(0), runs: z.int().min(1) }).refine(({ passes, runs }) => passes <= runs);
const baselineFile = z.object({
  label: z.string().nullish(),
  results: z.array(z.intersection(tally, z.object({ scenario: z.string(), scenario_hash: z.string().optional() }))),
});

export type Baseline = z.output<typeof baselineFile>;
type Tally = z.output<typeof tally>;

export interface Difference {
  before: Tally;
  after: Tally;
  change: 'better' | 'worse' | 'same';
  /** False when the runs are too few to tell the change from luck. */
  significant: boolean;
}

export interface Comparison {
  label: string | null;
  /** Over the scenarios that are the same in both. */
  overall: Difference;
  /** `edited` is a scenario that changed in between, so that its runs don't compare. */
  scenarios: (Difference & { scenario: string; edited: boolean })[];
  added: string[];
  dropped: string[];
}

/** Reads a `results.json`, or what `--json` printed. Throws a `StartupError` that says what is wrong with it. */
export function readBaseline(file: string): Baseline {
  let text: string;
  try {
    const bytes = readFileSync(file);
    text = decoderFor(bytes).decode(bytes);
  } catch (error) {
    throw new StartupError(`Cannot read the baseline ${file}: ${messageOf(error)}`);
  }
  const baseline = baselineFile.safeParse(tryParseJson(text)).data;
  if (!baseline) throw new StartupError(`The baseline ${file} is not a results.json that "fareground test" wrote.`);
  return baseline;
}

/** Fisher's exact test, two-sided: how often luck alone would split the passes at least this unevenly. */
function chanceOfLuck(before: Tally, after: Tally): number {
  const [runs, passes] = [before.runs + after.runs, before.passes + after.passes];
  const logFactorials = [0];
  for (let n = 1; n <= runs; n += 1) logFactorials.push((logFactorials[n - 1] ?? 0) + Math.log(n));
  const logChoose = (n: number, k: number): number =>
    k < 0 || k > n ? -Infinity : (logFactorials[n] ?? 0) - (logFactorials[k] ?? 0) - (logFactorials[n - k] ?? 0);
  const chance = (early: number): number =>
    Math.exp(logChoose(before.runs, early) + logChoose(after.runs, passes - early) - logChoose(runs, passes));
  const seen = chance(before.passes) * (1 + 1e-9);
  return Array.from({ length: passes + 1 }, (_, early) => chance(early)).reduce(
    (sum, one) => sum + (one <= seen ? one : 0),
    0,
  );
}

function differenceOf(before: Tally, after: Tally): Difference {
  const gain = after.passes * before.runs - before.passes * after.runs;
  return {
    before: { passes: before.passes, runs: before.runs },
    after: { passes: after.passes, runs: after.runs },
    change: gain === 0 ? 'same' : gain > 0 ? 'better' : 'worse',
    significant: gain !== 0 && chanceOfLuck(before, after) < SIGNIFICANT,
  };
}

export function compare(baseline: Baseline, results: ScenarioResult[]): Comparison {
  const scenarios = results.flatMap((now) => {
    const then = baseline.results.find(({ scenario }) => scenario === now.scenario);
    return then
      ? { scenario: now.scenario, edited: then.scenario_hash !== now.scenario_hash, ...differenceOf(then, now) }
      : [];
  });
  const total = (side: 'before' | 'after'): Tally =>
    scenarios.reduce(
      (sum, one) => (one.edited ? sum : { passes: sum.passes + one[side].passes, runs: sum.runs + one[side].runs }),
      { passes: 0, runs: 0 },
    );
  const unmatched = (list: { scenario: string }[]): string[] =>
    list.map(({ scenario }) => scenario).filter((id) => !scenarios.some(({ scenario }) => scenario === id));
  return {
    label: baseline.label ?? null,
    overall: differenceOf(total('before'), total('after')),
    scenarios,
    added: unmatched(results),
    dropped: unmatched(baseline.results),
  };
}

export function describeDifference({
  before,
  after,
  change,
  significant,
  edited,
}: Difference & { edited?: boolean }): string {
  const counts = `${before.passes} of ${before.runs} before, ${after.passes} of ${after.runs} now`;
  if (edited) return `the scenario has changed in between (${counts})`;
  if (change === 'same') return `the same (${counts})`;
  return `${change} (${counts})${significant ? '' : ', but the runs are too few to tell'}`;
}

/** The comparison as a heading and a line for each scenario that moved. */
export function describeComparison({ label, overall, scenarios, added, dropped }: Comparison): [string, ...string[]] {
  const verdict = overall.after.runs === 0 ? 'no scenario is the same in both' : describeDifference(overall);
  return [
    `Against ${label ?? 'the baseline'}: ${verdict}.`,
    ...scenarios
      .filter(({ change, edited }) => edited || change !== 'same')
      .map((one) => `${one.scenario}: ${describeDifference(one)}`),
    ...(added.length > 0 ? [`Not in the baseline: ${added.join(', ')}`] : []),
    ...(dropped.length > 0 ? [`Only in the baseline: ${dropped.join(', ')}`] : []),
  ];
}
