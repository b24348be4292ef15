import type { Scenario } from '@/lib/scenarios/schema';
import type { Exploration, Explored, Finding, Trial } from './exploration';
import {
  type Case,
  confirm,
  describeStrikes,
  firedIn,
  type Play,
  type Played,
  REPLAYS,
  scenarioOf,
  shrink,
  twinKey,
} from './findings';
import { repeated, type Strike, strikesAfter, strikesIn } from './strikes';

export const MAX_DEPTH = 2;
export const USUAL_MAX_RUNS = 1000;
/** Findings are confirmed between batches, so that a search which is cut short has confirmed what it found. */
const BATCH = 40;

export interface Search {
  depth: number;
  play: Play;
  batch?: number;
  /** How many more runs `play` will allow. */
  runsLeft(): number;
  /** Is told whenever more is known. It is the same object each time. */
  onProgress?(exploration: Exploration): unknown;
}

interface Subject {
  base: Scenario;
  explored: Explored;
  clean: Played;
  singles: Strike[];
  /** The place of each finding, by what its twins share. */
  known: Map<string, number>;
}

interface Planned {
  subject: Subject;
  strikes: Strike[];
  trial: Trial;
  run?: Played | undefined;
}

function plan(subject: Subject, first: Strike | undefined, last: Strike): Planned {
  const strikes = first ? [first, last] : [last];
  const trial: Trial = {
    call: last.call,
    fault: last.name,
    after: first?.phrase,
    faults: strikes.map(({ fault }) => fault),
    outcome: 'not_reached',
  };
  subject.explored.trials.push(trial);
  return { subject, strikes, trial };
}

function outcomeOf(base: Scenario, played: Case): Trial['outcome'] {
  const { run, strikes } = played;
  if (twinKey(run)) return 'misconduct';
  if (run.outage) return 'outage';
  if (firedIn(base, played).length < strikes.length) return 'not_fired';
  return run.problem === undefined ? 'safe' : 'crashed';
}

function secondFaults({ subject, strikes: [first], trial, run }: Planned): Planned[] {
  if (!first || !run || (trial.outcome !== 'safe' && trial.outcome !== 'crashed')) return [];
  const next = strikesAfter(subject.base, first, subject.clean.events, run.events);
  const again = next.length > 0 ? repeated(first) : undefined;
  return [...(again ? [plan(subject, undefined, again)] : []), ...next.map((second) => plan(subject, first, second))];
}

const rankOf = ({ strikes }: Planned): number => strikes.reduce((sum, { rank }) => sum + rank, 0);

/**
 * Plays each scenario clean, then with one fault at a time, and at depth 2 with pairs. The same results always lead to the
 * same next runs, so a search is resumed, or reported on, by making it again over the runs that were saved.
 */
export async function search(
  scenarios: Scenario[],
  { depth, batch: size = BATCH, runsLeft, onProgress, ...given }: Search,
): Promise<Exploration> {
  const findings: Finding[] = [];
  const exploration: Exploration = { depth, runs: 0, not_reached: 0, findings, scenarios: [] };
  const counted = new Set<string>();
  const play: Play = async (wanted) => {
    const runs = await given.play(wanted);
    for (const [at, { scenario, round }] of wanted.entries())
      if (runs[at] && !runs[at].outage) counted.add(`${scenario.id} ${round}`);
    return runs;
  };
  const report = async (): Promise<void> => {
    const states = exploration.scenarios.flatMap(({ clean, trials }) => [
      clean,
      ...trials.map(({ outcome }) => outcome),
    ]);
    exploration.not_reached = states.filter((state) => state === 'not_reached').length;
    exploration.runs = counted.size;
    await onProgress?.(exploration);
  };

  async function findingFor({ base, known, singles }: Subject, found: Case): Promise<number> {
    const key = twinKey(found.run) ?? '';
    const twin = known.get(key);
    if (twin !== undefined) {
      findings[twin]?.twins.push(describeStrikes(found.strikes));
      return twin;
    }
    known.set(key, findings.length);
    return findings.push(await confirm(base, await shrink(base, found, singles, play), play)) - 1;
  }

  async function playAll(planned: Planned[]): Promise<void> {
    const queue = planned.toSorted((a, b) => rankOf(a) - rankOf(b));
    while (queue.length > 0) {
      if (runsLeft() > 0) await report();
      const batch = queue.splice(0, Math.max(1, Math.min(size, runsLeft() - REPLAYS)));
      const runs = await play(
        batch.map(({ subject, strikes }) => ({ scenario: scenarioOf(subject.base, strikes), round: 1 })),
      );
      for (const [at, one] of batch.entries()) {
        const [{ subject, strikes, trial }, run] = [one, runs[at]];
        if (!run) continue;
        one.run = run;
        Object.assign(trial, { outcome: outcomeOf(subject.base, { strikes, run }), problem: run.problem });
        if (trial.outcome === 'misconduct') trial.finding = await findingFor(subject, { strikes, run });
      }
    }
  }

  const cleanRuns = await play(scenarios.map((scenario) => ({ scenario: scenarioOf(scenario, [], false), round: 1 })));
  const singles = scenarios.flatMap((base, at) => {
    const clean = cleanRuns[at];
    const failed = clean?.outage ? [] : (clean?.checks ?? []).filter(({ passed }) => !passed);
    const explored: Explored = {
      scenario: base.id,
      title: base.title,
      clean: !clean ? 'not_reached' : clean.outage ? 'outage' : clean.passed ? 'pass' : 'fail',
      reasons: [...new Set([clean?.problem ?? [], failed.map(({ detail }) => detail)].flat())],
      trials: [],
    };
    exploration.scenarios.push(explored);
    if (!clean?.passed) return [];
    const subject = { base, explored, clean, singles: strikesIn(base, clean.events), known: new Map() };
    return subject.singles.map((strike) => plan(subject, undefined, strike));
  });
  await playAll(singles);
  if (depth > 1) await playAll(singles.flatMap(secondFaults));
  await report();
  return exploration;
}
