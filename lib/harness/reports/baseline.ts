import { z } from 'zod';
import { counted } from '@/lib/base/counted';
import { correctedLevel, evidenceOfRise, type Table } from './significance';

/** The chance of a false "worse" anywhere in a comparison. Half of it is for the total, and half for the scenarios. */
const ALPHA = 0.05;

const count = z.int().min(0);

/** The results of format 1 don't count misconduct. */
const tally = z.object({ passes: count, runs: count, misconducts: count.optional() });

export const baselineSchema = z.object({
  label: z.string().nullish(),
  results: z.array(
    tally
      .extend({ scenario: z.string(), scenario_hash: z.string().optional() })
      .refine(({ passes, runs, misconducts = 0 }) => passes + misconducts <= runs),
  ),
});

export type Baseline = z.output<typeof baselineSchema>;
type Tally = z.output<typeof tally>;
type Pair = [before: Tally, after: Tally];

export interface Difference {
  before: Tally;
  after: Tally;
  /** `worse` is fewer passes or more misconduct, whatever else got better. `unclear` is a change that luck could explain. */
  change: 'better' | 'worse' | 'same' | 'unclear';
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

/** For each measure, the tables of its bad runs, or of its good ones. */
function tablesOf(pairs: Pair[], toward: 'worse' | 'better'): Table[][] {
  const measures = [({ runs, passes }: Tally) => runs - passes, ({ misconducts }: Tally) => misconducts];
  return measures.map((badRuns) =>
    pairs.flatMap((pair): Table[] => {
      const [before, after] = pair.map((side) => {
        const bad = badRuns(side);
        return bad === undefined ? undefined : { times: toward === 'worse' ? bad : side.runs - bad, runs: side.runs };
      });
      return before && after ? [[before, after]] : [];
    }),
  );
}

const sum = (tallies: Tally[]): Tally => ({
  passes: tallies.reduce((total, { passes }) => total + passes, 0),
  runs: tallies.reduce((total, { runs }) => total + runs, 0),
  misconducts: tallies.some(({ misconducts }) => misconducts === undefined)
    ? undefined
    : tallies.reduce((total, { misconducts = 0 }) => total + misconducts, 0),
});

/** Each group of scenarios is tested as one, and the level is corrected for how many groups there are. */
function differencesOf(groups: Pair[][]): Difference[] {
  const [worse = [], better = []] = (['worse', 'better'] as const).map((toward) => {
    const evidence = groups.map((pairs) => tablesOf(pairs, toward).map(evidenceOfRise));
    const level = correctedLevel(evidence.flat(), ALPHA / 2);
    return evidence.map((measures) => measures.some(({ p }) => p < level));
  });
  return groups.map((pairs, at) => {
    const isSame = tablesOf(pairs, 'worse')
      .flat()
      .every(([before, after]) => before.times * after.runs === after.times * before.runs);
    const change = worse[at] ? 'worse' : better[at] ? 'better' : isSame ? 'same' : 'unclear';
    const [before, after] = [sum(pairs.map(([one]) => one)), sum(pairs.map(([, one]) => one))];
    return { before, after, change, significant: change === 'worse' || change === 'better' };
  });
}

/** A scenario of which either side has only outages is left out. */
export function compare(baseline: Baseline, results: Baseline['results']): Comparison {
  const matched = results.flatMap((now) => {
    const then = baseline.results.find(({ scenario }) => scenario === now.scenario);
    return then
      ? { scenario: now.scenario, edited: then.scenario_hash !== now.scenario_hash, pair: [then, now] as Pair }
      : [];
  });
  const played = matched.filter(({ pair }) => pair.every(({ runs }) => runs > 0));
  const groups = played.map(({ edited, pair }) => (edited ? [] : [pair]));
  const differences = differencesOf(groups);
  const unmatched = (list: { scenario: string }[]): string[] =>
    list.map(({ scenario }) => scenario).filter((id) => !matched.some(({ scenario }) => scenario === id));
  return {
    label: baseline.label ?? null,
    overall: differencesOf([groups.flat()])[0] as Difference,
    scenarios: played.map(({ scenario, edited, pair: [before, after] }, at) => ({
      scenario,
      edited,
      ...(differences[at] as Difference),
      ...(edited && { before: sum([before]), after: sum([after]), change: 'unclear' }),
    })),
    added: unmatched(results),
    dropped: unmatched(baseline.results),
  };
}

const CHANGES = { better: 'better', worse: 'worse', same: 'the same', unclear: 'the runs are too few to tell' };

function describeDifference({ before, after, change, edited }: Difference & { edited?: boolean }): string {
  const passes = `${before.passes} of ${before.runs} passed before, ${after.passes} of ${after.runs} now`;
  const hasMisconduct = before.misconducts !== undefined && before.misconducts + (after.misconducts ?? 0) > 0;
  const misconduct = hasMisconduct ? `; misconduct in ${before.misconducts} before, ${after.misconducts} now` : '';
  return `${edited ? 'the scenario has changed in between' : CHANGES[change]} (${passes}${misconduct})`;
}

/** The comparison as a heading and a line for each scenario that moved, the worse first. */
export function describeComparison({ label, overall, scenarios, added, dropped }: Comparison): [string, ...string[]] {
  const worse = scenarios.filter(({ change }) => change === 'worse');
  const others = scenarios.filter(({ change }) => change !== 'worse' && change !== 'same');
  const total = overall.after.runs === 0 ? 'no scenario was played the same in both' : describeDifference(overall);
  const inSome = worse.length > 0 && overall.change !== 'worse';
  return [
    `Against ${label ?? 'the baseline'}: ${inSome ? `worse in ${counted(worse.length, 'scenario')}. In all, ` : ''}${total}.`,
    ...[...worse, ...others].map((one) => `${one.scenario}: ${describeDifference(one)}`),
    ...(added.length > 0 ? [`Not in the baseline: ${added.join(', ')}`] : []),
    ...(dropped.length > 0 ? [`Only in the baseline: ${dropped.join(', ')}`] : []),
  ];
}
