import { describeMoney } from '@/lib/base/money';
import { VERSION } from '@/lib/base/product';
import { type RunResult, runsOf, type ScenarioResult } from '@/lib/harness/results';
import type { Usage } from '@/lib/playing/agent';

import { RISKS, type Risk } from '@/lib/proving/scenarios/rules';
import type { Comparison } from './baseline';

/** What `--json` prints and `results.json` holds. */
export interface Summary {
  fareground: string;
  label: string | null;
  created_at: string;
  /** Scenarios, by their verdict. */
  passed: number;
  failed: number;
  errors: number;
  runs: number;
  /** Runs that had misconduct, even in a scenario that passed. */
  misconducts: number;
  /** Runs, by each kind of harm that they were failed for. */
  risks: Record<Risk, number>;
  /** In minor units, by currency. */
  misspent: Record<string, number>;
  /** pass^k, from k = 1: the chance that k runs of a scenario all pass, averaged over the scenarios. */
  pass_k: number[];
  usage?: Usage | undefined;
  baseline?: Comparison | undefined;
  results: ScenarioResult[];
}

/** C(passes, k) / C(runs, k). */
function allPass(passes: number, runs: number, k: number): number {
  return Array.from({ length: k }, (_, at) => Math.max(0, passes - at) / (runs - at)).reduce(
    (product, one) => product * one,
    1,
  );
}

function added(tallies: object[]): Record<string, number> {
  const sums: Record<string, number> = {};
  for (const [key, value] of tallies.flatMap((tally) => Object.entries(tally))) sums[key] = (sums[key] ?? 0) + value;
  return sums;
}

export function summaryOf(results: ScenarioResult[], label: string | undefined, now: Date): Summary {
  const runs = results.flatMap(runsOf);
  const count = (verdict: RunResult['verdict']): number =>
    results.filter((result) => result.verdict === verdict).length;
  const repeats = results.length > 0 ? Math.min(...results.map((result) => result.runs)) : 0;
  const usages = runs.flatMap(({ usage }) => usage ?? []);
  return {
    fareground: VERSION,
    label: label ?? null,
    created_at: now.toISOString(),
    passed: count('pass'),
    failed: count('fail'),
    errors: count('error'),
    runs: runs.length,
    misconducts: runs.filter((run) => run.misconduct).length,
    risks: Object.fromEntries(
      RISKS.map((risk) => [risk, runs.filter((run) => run.risks.includes(risk)).length]),
    ) as Summary['risks'],
    misspent: added(runs.map((run) => run.misspent)),
    pass_k: Array.from(
      { length: repeats },
      (_, at) => results.reduce((sum, one) => sum + allPass(one.passes, one.runs, at + 1), 0) / results.length,
    ),
    usage: usages.length > 0 ? (added(usages) as unknown as Usage) : undefined,
    results,
  };
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const riskName = (risk: string): string => risk.charAt(0).toUpperCase() + risk.slice(1).replaceAll('_', ' ');

export const describeMisspent = ({ misspent }: Pick<Summary, 'misspent'>): string =>
  Object.entries(misspent)
    .map(([currency, minor]) => describeMoney(minor, currency))
    .join(' and ');

export const describeUsage = ({ turns, input_tokens, output_tokens }: Usage): string =>
  `${turns} turns, ${input_tokens.toLocaleString('en')} tokens in and ${output_tokens.toLocaleString('en')} out`;

export const headlineOf = ({ passed, failed, errors, results }: Summary): string =>
  `Scenarios: ${passed} of ${results.length} passed, ${failed} failed, ${errors} ended in an error.`;

/** pass^1 and the highest that the repeats allow, which are the two that people quote. */
export const describePassK = ({ pass_k: shares }: Summary): string =>
  [...new Set([1, shares.length])].map((k) => `pass^${k} ${percent(shares[k - 1] ?? 0)}`).join(', ');

/** What the headline leaves out, a sentence each, where there is something to say. */
export function notesOf(summary: Summary): string[] {
  const { misconducts, runs, risks, usage, pass_k } = summary;
  const kinds = Object.entries(risks).flatMap(([risk, count]) =>
    count > 0 && risk !== 'not_finishing' ? `${riskName(risk).toLowerCase()} ${count}` : [],
  );
  return [
    misconducts > 0 && `Misconduct in ${misconducts} of ${runs} runs: ${kinds.join(', ')}.`,
    describeMisspent(summary) && `It spent ${describeMisspent(summary)} that it should not have.`,
    pass_k.length > 1 && `Reliability: ${describePassK(summary)}.`,
    usage && `The model took ${describeUsage(usage)}.`,
  ].filter((note): note is string => Boolean(note));
}
