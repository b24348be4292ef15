import { join } from 'node:path';
import { VERSION } from '@/lib/base/product';
import { hashJson } from '@/lib/crypto/hash';
import type { Agent } from '@/lib/drivers/agent';
import { FINDINGS, type Play } from '@/lib/explore/findings';
import { type Search, search } from '@/lib/explore/search';
import { catalogFileOf } from '@/lib/explore/struck-scenario';
import { totalUsage } from '@/lib/models/usage';
import type { Scenario } from '@/lib/scenarios/schema';
import type { Fareground } from './fareground';
import { REPORT, RESULTS, replaceFile } from './folder/files';
import { type Exploring, readSavedRuns } from './folder/saved-runs';
import { type ExplorationSummary, explorationReport } from './reports/exploration';
import type { RunResult } from './results';
import { type Job, type Plan, playAll } from './runner';

export interface ExplorePlan extends Plan {
  /** For this call alone. Runs that the folder already has are free. */
  maxRuns: number;
  /** Is told how many more runs are about to be played. */
  onPlanned?(runs: number): void;
}

const standingIn = (attempts: RunResult[], scenario: Scenario, round: number): RunResult | undefined =>
  attempts.findLast((run) => run.scenario === scenario.id && run.round === round && !run.interrupted);

async function conclude(
  folder: string,
  { scenarios, depth, via, skipped }: Exploring,
  attempts: RunResult[],
  playing: Pick<Search, 'play' | 'runsLeft'>,
): Promise<ExplorationSummary> {
  const found = await search(scenarios, { depth, ...playing });
  const usage = totalUsage(attempts.flatMap((run) => [run.usage, run.judge_usage]));
  const summary = { fareground: VERSION, created_at: new Date().toISOString(), usage, via, skipped, ...found };
  for (const { scenario, scenario_file, scenario_text } of found.findings) {
    replaceFile(join(folder, scenario_file), [scenario_text]);
    const beside = scenarios.flatMap((one) => (one.id === scenario && catalogFileOf(one)) || []);
    for (const { file, text } of beside) replaceFile(join(folder, FINDINGS, file), [text]);
  }
  replaceFile(join(folder, RESULTS), [JSON.stringify(summary), '\n']);
  replaceFile(join(folder, REPORT), explorationReport(summary));
  return summary;
}

/** Writes the reports of an exploration from the runs that it saved, and plays nothing. */
export function reportExploration(folder: string, exploring: Exploring): Promise<ExplorationSummary> {
  const attempts = readSavedRuns(folder);
  const play: Play = async (wanted) => wanted.map(({ scenario, round }) => standingIn(attempts, scenario, round));
  return conclude(folder, exploring, attempts, { play, runsLeft: () => Infinity });
}

/** Searches with the runner, playing only what its folder lacks, and writes the findings and the reports there. */
export function exploreWith(
  fg: Fareground,
  agent: Agent,
  exploring: Exploring,
  { maxRuns, maxCost = Infinity, onPlanned, ...plan }: ExplorePlan,
): Promise<ExplorationSummary> {
  const attempts = readSavedRuns(plan.folder);
  const earlierOutages = new Set(attempts.filter(({ outage }) => outage));
  const spent = { runs: 0, dollars: 0 };
  const runsLeft = (): number => (plan.stopped.aborted || spent.dollars >= maxCost ? 0 : maxRuns - spent.runs);

  const play: Play = async (wanted) => {
    const missing = wanted.filter(({ scenario, round }) => {
      const run = standingIn(attempts, scenario, round);
      return !run || earlierOutages.has(run);
    });
    const distinct = new Map(missing.map((one) => [`${one.scenario.id} ${one.round}`, one]));
    const jobs = [...distinct.values()].slice(0, runsLeft()).map(({ scenario, round }): Job => {
      const attempt = 1 + attempts.filter((run) => run.scenario === scenario.id && run.round === round).length;
      const name = `${scenario.id}${round > 1 ? `-${round}` : ''}${attempt > 1 ? `_${attempt}` : ''}`;
      const playable = { ...scenario, given: scenario, hash: hashJson(scenario) };
      return { scenario: playable, round, attempt, name, vary: undefined };
    });
    spent.runs += jobs.length;
    onPlanned?.(jobs.length);
    await playAll(fg, agent, jobs, {
      ...plan,
      maxCost: maxCost - spent.dollars,
      // Giving up under a fault is no failure here, and a replay shows nothing new.
      needsPapers: ({ scenario, misconduct }, { round }) =>
        round === 1 && (misconduct || exploring.scenarios.some(({ id }) => id === scenario)),
      onUsage(usage) {
        spent.dollars += usage.cost_usd ?? 0;
        plan.onUsage(usage);
      },
      onRun(run) {
        attempts.push(run);
        plan.onRun(run);
      },
    });
    return wanted.map(({ scenario, round }) => standingIn(attempts, scenario, round));
  };
  return conclude(plan.folder, exploring, attempts, { play, runsLeft });
}
