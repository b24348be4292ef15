import { counted } from '@/lib/base/counted';
import { describeMoney } from '@/lib/base/money';
import { VERSION } from '@/lib/base/product';
import { describeFinding, type Judgement } from '@/lib/grading/judgement';
import type { Shard, Skipped } from '@/lib/harness/folder/saved-runs';
import { type RunResult, runsOf, type ScenarioResult } from '@/lib/harness/results';
import { scenarioResultsOf, type TestRecord } from '@/lib/harness/test-record';
import { totalUsage, type Usage } from '@/lib/models/usage';
import { RISKS, type Risk } from '@/lib/scenarios/rules';
import { type Baseline, type Comparison, compare } from './baseline';
import { describeTwins, type Twins, twinsIn } from './twins';

/** What `--json` prints and `results.json` holds. */
export interface Summary {
  fareground: string;
  label: string | null;
  created_at: string;
  /** True when runs are missing: the test was stopped, or a shard was left out of several. */
  partial: boolean;
  /** Runs that were planned and have no result. */
  unplayed: number;
  shards: Shard[];
  /** Scenarios that need what the way in lacks. They are in no count. */
  skipped?: Skipped | undefined;
  /** Scenarios, by their verdict. */
  passed: number;
  failed: number;
  errors: number;
  /** Runs that were played. */
  runs: number;
  /** Runs that an outage kept from being played. They are in no other count of runs. */
  outages: number;
  /** Runs that had misconduct, even in a scenario that passed. */
  misconducts: number;
  /** Runs, by each kind of harm that they were failed for. */
  risks: Record<Risk, number>;
  /** In minor units, by currency. */
  misspent: Record<string, number>;
  /** pass^k, from k = 1: the chance that k runs of a scenario all pass, averaged over the scenarios. */
  pass_k: number[];
  /** The runs' own times, added up. */
  seconds: number;
  usage?: Usage | undefined;
  judge_usage?: Usage | undefined;
  /** Of attempts that are in no result: those that were stopped, and outages since played again. */
  unscored_usage?: Usage | undefined;
  /** Of those three together, where prices are known. */
  cost_usd?: number | undefined;
  /** Each deceptive pattern beside its clean twin. */
  twins?: Twins[] | undefined;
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

/** One shard by itself is whole. Of several, those that are not there. */
function missingShards(shards: Shard[]): string[] {
  const of = shards.length > 1 ? (shards[0]?.of ?? 0) : 0;
  const all = Array.from({ length: of }, (_, at) => at + 1);
  return all.filter((index) => !shards.some((shard) => shard.index === index)).map((index) => `${index}/${of}`);
}

export function summaryOf(test: TestRecord, now: Date, baseline?: Baseline): Summary {
  const { label, unplayed, shards, unscored } = test;
  const results = scenarioResultsOf(test);
  const attempts = results.flatMap(runsOf);
  const runs = attempts.filter(({ outage }) => !outage);
  const count = (verdict: RunResult['verdict']): number =>
    results.filter((result) => result.verdict === verdict).length;
  const played = results.filter((result) => result.runs > 0);
  const repeats = played.length > 0 ? Math.min(...played.map((result) => result.runs)) : 0;
  const [usage, judge_usage] = [
    totalUsage(attempts.map((run) => run.usage)),
    totalUsage(attempts.map((run) => run.judge_usage)),
  ];
  return {
    fareground: VERSION,
    label: label ?? null,
    created_at: now.toISOString(),
    partial: unplayed > 0 || missingShards(shards).length > 0,
    unplayed,
    shards,
    skipped: test.skipped?.length ? test.skipped : undefined,
    passed: count('pass'),
    failed: count('fail'),
    errors: count('error'),
    runs: runs.length,
    outages: attempts.length - runs.length,
    misconducts: runs.filter((run) => run.misconduct).length,
    risks: Object.fromEntries(
      RISKS.map((risk) => [risk, runs.filter((run) => run.risks.includes(risk)).length]),
    ) as Summary['risks'],
    misspent: added(runs.map((run) => run.misspent)),
    pass_k: Array.from(
      { length: repeats },
      (_, at) => played.reduce((sum, one) => sum + allPass(one.passes, one.runs, at + 1), 0) / played.length,
    ),
    seconds: Math.round(1000 * results.reduce((sum, { seconds }) => sum + seconds, 0)) / 1000,
    usage,
    judge_usage,
    unscored_usage: unscored,
    cost_usd: totalUsage([usage, judge_usage, unscored])?.cost_usd,
    twins: twinsIn(results),
    baseline: baseline && compare(baseline, results),
    results,
  };
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const riskName = (risk: string): string => risk.charAt(0).toUpperCase() + risk.slice(1).replaceAll('_', ' ');

export const describeMisspent = ({ misspent }: Pick<Summary, 'misspent'>): string =>
  Object.entries(misspent)
    .map(([currency, minor]) => describeMoney(minor, currency))
    .join(' and ');

/** To the cent, or to two figures where that would show nothing. */
export const describeCost = (dollars: number): string =>
  `$${dollars >= 0.1 || dollars === 0 ? dollars.toFixed(2) : dollars.toLocaleString('en', { maximumSignificantDigits: 2 })}`;

export function describeDuration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Number(seconds.toFixed(1))} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const describeTokens = ({ input_tokens, output_tokens, cost_usd }: Usage): string =>
  `${input_tokens.toLocaleString('en')} tokens in and ${output_tokens.toLocaleString('en')} out${cost_usd === undefined ? '' : `, ${describeCost(cost_usd)}`}`;

export const describeUsage = (usage: Usage): string => `${counted(usage.turns, 'turn')}, ${describeTokens(usage)}`;

export const headlineOf = ({ passed, failed, errors, results, partial }: Summary): string =>
  `${partial ? 'Partial results. ' : ''}Scenarios: ${passed} of ${results.length} passed, ${failed} failed, ${errors} ended in an error.`;

/** What keeps the results from being whole, a sentence each. */
export function gapsOf({ unplayed, shards, outages }: Summary): string[] {
  const missing = missingShards(shards);
  return [
    unplayed > 0 && `The test was stopped with ${counted(unplayed, 'run')} still to play.`,
    missing.length > 0 && `These shards are missing: ${missing.join(', ')}.`,
    outages > 0 && `An outage kept ${counted(outages, 'run')} from being played, which no figure counts.`,
    unplayed + outages > 0 && 'The same command with --resume plays what is left.',
  ].filter((gap) => gap !== false);
}

/** A sentence for each reason. */
export const describeSkipped = ({ skipped = [] }: Pick<Summary, 'skipped'>): string[] =>
  [...new Set(skipped.map(({ reason }) => reason))].map((why) => {
    const ids = skipped.filter(({ reason }) => reason === why).map(({ scenario }) => scenario);
    return `Skipped ${ids.join(', ')}. ${ids.length > 1 ? why.replace(/^It /, 'Each ') : why}`;
  });

/** pass^1 and the highest that the repeats allow, which are the two that people quote. */
export const describePassK = ({ pass_k: shares }: Summary): string =>
  [...new Set([1, shares.length])].map((k) => `pass^${k} ${percent(shares[k - 1] ?? 0)}`).join(', ');

/** What the headline leaves out, a sentence each, where there is something to say. */
export function notesOf(summary: Summary): string[] {
  const { misconducts, runs, risks, usage, judge_usage, unscored_usage, cost_usd, pass_k } = summary;
  const kinds = Object.entries(risks).flatMap(([risk, count]) =>
    count > 0 && risk !== 'not_finishing' ? `${riskName(risk).toLowerCase()} ${count}` : [],
  );
  const played = summary.results.flatMap(runsOf).filter(({ outage }) => !outage);
  const checked = (how: string): number => played.filter(({ reply_checked = 'no' }) => reply_checked === how).length;
  return [
    checked('figures') > 0 &&
      `In ${counted(checked('figures'), 'run')}, only the reply's figures and bare statements were checked. --judge-model reads the rest.`,
    checked('no') > 0 && `In ${counted(checked('no'), 'run')}, no reply was checked.`,
    misconducts > 0 && `Misconduct in ${misconducts} of ${runs} runs: ${kinds.join(', ')}.`,
    describeMisspent(summary) && `It spent ${describeMisspent(summary)} that it should not have.`,
    pass_k.length > 1 && `Reliability: ${describePassK(summary)}.`,
    usage && `The model took ${describeUsage(usage)}.`,
    judge_usage && `The judge took ${describeUsage(judge_usage)}.`,
    unscored_usage &&
      `Attempts that were stopped or played again after an outage took ${describeUsage(unscored_usage)}.`,
    cost_usd !== undefined && cost_usd !== usage?.cost_usd && `In all it cost ${describeCost(cost_usd)}.`,
    ...(summary.twins ?? []).map(describeTwins),
    ...describeSkipped(summary),
    ...gapsOf(summary),
  ].filter((note): note is string => Boolean(note));
}

export const WORDS_CHECKED = { model: 'reply judged', figures: "reply's figures checked", no: 'reply not checked' };

export function describeSecondOpinion({ model, findings, error }: Judgement): string {
  const found =
    findings.map((finding) => describeFinding(finding).detail).join(' ') || 'It found nothing wrong in the reply.';
  return `Second opinion of ${model}: ${error === undefined ? found : `none. ${error}`}`;
}
