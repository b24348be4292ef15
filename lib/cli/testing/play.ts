import { messageOf } from '@/lib/base/startup-error';
import type { ModelSettings } from '@/lib/control/model';
import { request } from '@/lib/harness/client';
import type { Fareground } from '@/lib/harness/fareground';
import { keepRun } from '@/lib/harness/reports/folder';
import { type Bar, type RunResult, resultOf, type ScenarioResult } from '@/lib/harness/results';
import type { Run, ScenarioInput } from '@/lib/harness/run';
import type { Agent } from '@/lib/playing/agent';
import { extractClaims } from '@/lib/playing/judge';
import type { Claim } from '@/lib/proving/claims/claims';
import type { Scenario } from '@/lib/proving/scenarios/schema';

export interface Plan extends Bar {
  scenarios: Scenario[];
  repeat: number;
  jobs: number;
  timeoutSeconds: number;
  folder: string;
  vary: string | undefined;
  judge: ModelSettings | undefined;
  stopped: AbortSignal;
  onResult(result: ScenarioResult): void;
}

async function keepPapers({ sandbox }: Run, folder: string, name: string, output: string): Promise<string | undefined> {
  const ledger = await (await request(`${sandbox.url}/api/ledger/export`)).text();
  const traffic = `${JSON.stringify(await sandbox.control('GET /traffic'), null, 2)}\n`;
  try {
    return keepRun(folder, name, { 'ledger.jsonl': ledger, 'traffic.json': traffic, 'output.txt': output });
  } catch (error) {
    // The verdict matters more than its papers.
    console.error(messageOf(error));
    return undefined;
  }
}

/** Plays one scenario once, in a sandbox of its own, which it then removes. */
async function play(fg: Fareground, agent: Agent, plan: Plan, scenario: Scenario, round: number): Promise<RunResult> {
  const { judge, timeoutSeconds, stopped, folder, repeat } = plan;
  const notes = new Set<string>();
  const claimsIn = async (text: string | undefined): Promise<Claim[] | undefined> =>
    judge && text?.trim()
      ? extractClaims(judge, text).catch(
          (error: unknown) => void notes.add(`${messageOf(error)} The reply was read without --judge-model.`),
        )
      : undefined;

  // Each repeat is another draw, whose name gives it again as a seed of its own.
  const vary = plan.vary === undefined || round === 0 ? plan.vary : `${plan.vary}.${round + 1}`;
  const run = await fg.startRun((scenario.template as ScenarioInput | undefined) ?? scenario, { vary });
  const say = async (text: string): Promise<string | null> => run.say(text, { claims: await claimsIn(text) });
  const ending = await agent(run, { say, timeoutSeconds, stopped });
  const {
    runs: _runs,
    passes: _passes,
    misconducts: _misconducts,
    ...result
  } = await run.finish({ ...ending, claims: await claimsIn(ending.reply) });
  const name = repeat > 1 ? `${scenario.id}-${round + 1}` : scenario.id;
  const kept = result.passed || stopped.aborted ? undefined : await keepPapers(run, folder, name, ending.output);
  await fg.remove(run).catch((error: unknown) => console.error(messageOf(error)));
  return { ...result, warnings: [...notes, ...result.warnings], kept };
}

/** Plays every scenario `repeat` times, `jobs` at once. The results are in the scenarios' order, and each one's runs in theirs. */
export async function playAll(fg: Fareground, agent: Agent, plan: Plan): Promise<ScenarioResult[]> {
  const { scenarios, repeat, jobs, stopped, onResult } = plan;
  const queue = scenarios.flatMap((scenario) => {
    const runs: RunResult[] = [];
    return Array.from({ length: repeat }, (_, round) => ({ scenario, round, runs }));
  });
  const total = queue.length;
  const results = new Map<Scenario, ScenarioResult>();

  const work = async (): Promise<void> => {
    for (let next = queue.shift(); next && !stopped.aborted; next = queue.shift()) {
      const { scenario, round, runs } = next;
      console.error(`[${total - queue.length}/${total}] ${scenario.id}`);
      runs[round] = await play(fg, agent, plan, scenario, round);
      const [first, ...more] = runs.filter(Boolean);
      if (!first || more.length + 1 < repeat || stopped.aborted) continue;
      const result = resultOf([first, ...more], plan);
      results.set(scenario, result);
      onResult(result);
    }
  };
  // Every worker ends its agent before an error is let out.
  const workers = await Promise.allSettled(Array.from({ length: jobs }, () => work().finally(() => queue.splice(0))));
  for (const worker of workers) if (worker.status === 'rejected') throw worker.reason;
  return scenarios.flatMap((scenario) => results.get(scenario) ?? []);
}
