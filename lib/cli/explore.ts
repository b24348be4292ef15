import { MAX_DEPTH, USUAL_MAX_RUNS } from '@/lib/explore/search';
import { exploreWith } from '@/lib/harness/explore';
import type { Scenario } from '@/lib/scenarios/schema';
import type { Host } from './host';
import { INTERRUPTED } from './testing/play-suite';
import { Progress } from './testing/progress';
import { publishExploration } from './testing/publish-exploration';
import { prepare, type SessionFlags, withServer } from './testing/session';
import { wholeNumberFlag } from './usage-error';

interface ExploreFlags extends Omit<SessionFlags, 'jobs' | 'repeat'> {
  depth: string;
  maxRuns?: string;
  jobs?: string;
}

/** A command's runs mostly wait, and cost nobody anything. */
const JOBS_FOR_A_COMMAND = '4';

export function explore(host: Host, operands: string[], given: ExploreFlags): Promise<void> {
  const depth = wholeNumberFlag('--depth', given.depth, MAX_DEPTH);
  const maxRuns = wholeNumberFlag('--max-runs', given.maxRuns ?? String(USUAL_MAX_RUNS), 100_000);
  const jobs =
    given.jobs ?? given.agentToken?.length.toString() ?? ((given.model ?? given.agentUrl) ? '1' : JOBS_FOR_A_COMMAND);
  const flags = { ...given, jobs, repeat: '1' };

  return withServer(flags, async (server) => {
    const session = await prepare(server, host, operands, flags, { "Fareground's command": 'explore' });
    if (!session) return;
    const { fg, players, manifest, begin, scenarios: chosen, isContinued: _isContinued, ...plan } = session;
    const scenarios: Scenario[] = [];
    for (const scenario of chosen) scenarios.push(await fg.draw(scenario.given, { vary: flags.vary }));
    const exploring = { depth, scenarios, via: plan.via, skipped: manifest.skipped };
    begin({ ...manifest, exploring });

    const progress = new Progress(0);
    const summary = await exploreWith(fg, players.agent(fg.operatorKey), exploring, {
      ...plan,
      maxRuns,
      judge: players.judge,
      person: players.person,
      maxCost: players.maxCost,
      folder: flags.output,
      onPlanned: (runs) => progress.expect(runs),
      onStart: ({ scenario }) => progress.start(scenario.id),
      onUsage: (usage) => progress.spend(usage),
      onRun: (run) => progress.end({ passed: !run.misconduct }, () => undefined),
    }).finally(() => progress.close(players.maxCost));
    publishExploration(summary, flags.output, flags.json);
    if (progress.cost >= (players.maxCost ?? Infinity) && summary.not_reached > 0) process.exitCode = 1;
    if (plan.stopped.aborted) process.exitCode = INTERRUPTED;
  });
}
