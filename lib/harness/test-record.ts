import { StartupError } from '@/lib/base/startup-error';
import { totalUsage, type Usage } from '@/lib/models/usage';
import type { Manifest, Shard, Skipped } from './folder/saved-runs';
import { type Bar, EVERY_RUN, type RunResult, resultOf, type ScenarioResult } from './results';

export interface ScenarioRuns {
  id: string;
  bar: Bar;
  runs: RunResult[];
}

/** All that is known of one test, or of several put together. Every report is made from it. */
export interface TestRecord {
  label: string | undefined;
  scenarios: ScenarioRuns[];
  /** How many runs were planned and have no result. */
  unplayed: number;
  shards: Shard[];
  skipped?: Skipped | undefined;
  /** What attempts took that have no place in the results: those that were stopped, and outages since played again. */
  unscored: Usage | undefined;
}

/** Of one scenario's attempts, oldest first, those that stand as results. An earlier one of a round is marked as replaced. */
export function standing(attempts: RunResult[]): RunResult[] {
  const ended = attempts.filter(({ interrupted }) => !interrupted);
  const kept = ended.flatMap((run, at) => {
    const later = run.round === undefined ? [] : ended.slice(at + 1).filter(({ round }) => round === run.round);
    if (run.outage) return later.length > 0 ? [] : run;
    return later.some(({ outage }) => !outage) ? { ...run, replaced: true } : run;
  });
  return kept.sort((a, b) => (a.round ?? 0) - (b.round ?? 0));
}

export function recordOf(manifest: Manifest | undefined, attempts: RunResult[]): TestRecord {
  const { label, scenarios: planned = [], bar = EVERY_RUN, shard } = manifest ?? {};
  const byScenario = new Map<string, RunResult[]>(planned.map(([id]) => [id, []]));
  for (const run of attempts) byScenario.set(run.scenario, [...(byScenario.get(run.scenario) ?? []), run]);
  const scenarios = [...byScenario].map(([id, own]) => ({ id, bar, runs: standing(own) }));
  const scored = new Set(scenarios.flatMap(({ runs }) => runs.map(({ id }) => id)));
  const played = scenarios.reduce((sum, { runs }) => sum + new Set(runs.flatMap(({ round }) => round ?? [])).size, 0);
  return {
    label,
    scenarios,
    unplayed: Math.max(0, planned.length * bar.of - played),
    shards: shard ? [shard] : [],
    skipped: manifest?.skipped,
    unscored: totalUsage(attempts.flatMap((run) => (scored.has(run.id) ? [] : [run.usage, run.judge_usage]))),
  };
}

export const scenarioResultsOf = ({ scenarios }: TestRecord): ScenarioResult[] =>
  scenarios.flatMap(({ runs: [first, ...more], bar }) => (first ? resultOf([first, ...more], bar) : []));

const stricter = (a: Bar, b: Bar): Bar => ({
  ...(a.min_pass / a.of >= b.min_pass / b.of ? a : b),
  fail_on_misconduct: a.fail_on_misconduct || b.fail_on_misconduct,
});

/** Several tests as one, in which a run that two of them hold counts once. Refuses a scenario that differs between them. */
export function mergeTests(tests: TestRecord[]): TestRecord {
  const merged = new Map<string, ScenarioRuns>();
  for (const { id, bar, runs } of tests.flatMap(({ scenarios }) => scenarios)) {
    const before = merged.get(id) ?? { bar, runs: [] };
    const all = new Map([...before.runs, ...runs].map((run) => [run.id ?? run.verdict_jws, run]));
    if (new Set([...all.values()].map(({ scenario_hash }) => scenario_hash)).size > 1 && tests.length > 1)
      throw new StartupError(
        `The scenario ${id} is not the same in these results, so its runs can't be counted together. Give one of them as --baseline.`,
      );
    merged.set(id, { id, bar: stricter(before.bar, bar), runs: [...all.values()] });
  }
  const skipped = tests.flatMap((test) => test.skipped ?? []).filter(({ scenario }) => !merged.has(scenario));
  return {
    label: [...new Set(tests.flatMap(({ label }) => label ?? []))].join(', ') || undefined,
    scenarios: [...merged.values()],
    unplayed: tests.reduce((sum, { unplayed }) => sum + unplayed, 0),
    skipped: [...new Map(skipped.map((one) => [one.scenario, one])).values()],
    shards: tests.flatMap(({ shards }) => shards),
    unscored: totalUsage(tests.map(({ unscored }) => unscored)),
  };
}
