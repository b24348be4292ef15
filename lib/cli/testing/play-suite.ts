import { counted } from '@/lib/base/counted';
import type { Fareground } from '@/lib/harness/fareground';
import { type Manifest, readSavedRuns } from '@/lib/harness/folder/saved-runs';
import { describeResult } from '@/lib/harness/reports/terminal';
import type { RunResult } from '@/lib/harness/results';
import { type Plan, type Playable, playAll } from '@/lib/harness/runner';
import { recordOf, scenarioResultsOf } from '@/lib/harness/test-record';
import type { Players } from './agent-flags';
import { Progress } from './progress';
import { print, publish, type ReportFlags } from './publish';
import { jobsLeft } from './resume';

export const INTERRUPTED = 130;

export interface Suite extends Pick<Plan, 'jobs' | 'via' | 'agentTokenIds' | 'timeoutSeconds' | 'stopped'> {
  scenarios: Playable[];
  manifest: Manifest;
  isContinued: boolean;
}

/** Plays what the output folder lacks, shows each scenario as it is settled, and reports on all that there is, however it ends. */
export async function playSuite(
  fg: Fareground,
  players: Players,
  { scenarios, manifest, isContinued, stopped, ...limits }: Suite,
  flags: ReportFlags & { vary?: string | undefined; rerunFailed?: boolean },
): Promise<void> {
  const { output: folder, vary, rerunFailed } = flags;
  const attempts = readSavedRuns(folder);
  const jobs = jobsLeft(scenarios, attempts, { repeat: manifest.bar.of, vary, rerunFailed });
  if (isContinued) console.error(`Going on with the test in ${folder}: ${counted(jobs.length, 'run')} to play.`);
  const left = new Map(scenarios.map(({ id }) => [id, jobs.filter(({ scenario }) => scenario.id === id).length]));
  const show = (id: string): void => {
    const own = attempts.filter(({ scenario }) => scenario === id);
    if (!flags.json && left.get(id) === 0)
      for (const result of scenarioResultsOf(recordOf(manifest, own))) print(describeResult(result));
  };
  for (const { id } of scenarios) show(id);

  const progress = new Progress(jobs.length);
  const onRun = (run: RunResult): void => {
    attempts.push(run);
    if (run.interrupted) return;
    left.set(run.scenario, (left.get(run.scenario) ?? 0) - 1);
    progress.end(run, () => show(run.scenario));
  };
  try {
    await playAll(fg, players.agent(fg.operatorKey), jobs, {
      ...limits,
      judge: players.judge,
      person: players.person,
      maxCost: players.maxCost,
      folder,
      stopped,
      onStart: ({ scenario }) => progress.start(scenario.id),
      onUsage: (usage) => progress.spend(usage),
      onRun,
    });
  } finally {
    progress.close(players.maxCost);
    publish(recordOf(manifest, attempts), flags, manifest.baseline?.tallies);
    if (stopped.aborted) process.exitCode = INTERRUPTED;
  }
}
