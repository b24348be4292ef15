import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { maskSecrets } from '@/lib/base/secrets';
import { messageOf } from '@/lib/base/startup-error';
import type { Agent, Ending } from '@/lib/drivers/agent';
import { judgeRun } from '@/lib/drivers/judge';
import { answerAsPerson } from '@/lib/drivers/person-model';
import type { Model } from '@/lib/models/model';
import { totalUsage, type Usage } from '@/lib/models/usage';
import type { Scenario, ScenarioInput } from '@/lib/scenarios/schema';
import { request } from './client';
import type { Entrance, Fareground, Person } from './fareground';
import { RUN_FILES, writeFile } from './folder/files';
import { saveRun } from './folder/saved-runs';
import { type RunResult, singleRunOf } from './results';
import type { Run } from './run';

/** A scenario or its outline, with what starts it and what tells it from an edited one. */
export type Playable = Scenario & { given: string | ScenarioInput; hash: string; warnings?: string[] };

/** One run that is to be played. */
export interface Job {
  scenario: Playable;
  /** Which of the repeats, from 1. */
  round: number;
  /** How many times this round will then have been played. */
  attempt: number;
  vary: string | undefined;
  /** The folder, within the results, for its papers. */
  name: string;
}

export interface Plan {
  jobs: number;
  via?: Entrance['via'];
  /** One for each of the `jobs`, to which each of its runs is bound. */
  agentTokenIds?: string[] | undefined;
  timeoutSeconds: number;
  folder: string;
  judge: Model | undefined;
  person?: Model | undefined;
  /** In US dollars, for these jobs alone. */
  maxCost: number | undefined;
  stopped: AbortSignal;
  /** Which runs that did not pass have their papers kept. The default is all. */
  needsPapers?(run: RunResult, job: Job): boolean;
  onStart(job: Job): void;
  onUsage(usage: Usage): void;
  /** Is called once the run is on disk. */
  onRun(run: RunResult): void;
}

const tell = (error: unknown): undefined => void console.error(maskSecrets(messageOf(error)));

async function keepPapers({ sandbox }: Run, folder: string, output: string): Promise<string> {
  const ledger = await (await request(`${sandbox.url}/api/ledger/export`)).text();
  const traffic = `${JSON.stringify(await sandbox.control('GET /traffic'), null, 2)}\n`;
  const papers = { 'ledger.jsonl': ledger, 'traffic.json': traffic, 'output.txt': output };
  for (const file of RUN_FILES) writeFile(join(folder, file), maskSecrets(papers[file]));
  return folder;
}

/** A run that could not be drawn, started or graded, which says nothing of the agent. */
function unplayed({ scenario, vary }: Job, error: unknown, { output = '', ...paid }: Partial<Ending> = {}): RunResult {
  return singleRunOf(
    {
      id: randomUUID(),
      scenario: scenario.id,
      title: scenario.title,
      scenario_hash: scenario.hash,
      draw: vary,
      task: '',
      passed: false,
      misconduct: false,
      reply_checked: 'no',
      outcome: [],
      checks: [],
      warnings: [],
      events: [],
      misspent: {},
    },
    { ...paid, output, problem: messageOf(error), outage: true },
    0,
  );
}

/** Plays one job in a sandbox of its own, which it then removes. `halted` ends the agent, and `plan.stopped` the judge too. */
async function play(
  fg: Fareground,
  agent: Agent,
  job: Job,
  plan: Plan & Entrance,
  halted: AbortSignal,
): Promise<RunResult> {
  const { judge, person, timeoutSeconds, stopped, folder, onUsage } = plan;
  const judged: Usage[] = [];
  const onStep = ({ usage }: { usage: Usage }): void => {
    judged.push(usage);
    onUsage(usage);
  };
  const asking = () => ({ signal: AbortSignal.any([stopped, AbortSignal.timeout(timeoutSeconds * 1000)]), onStep });

  let failure: string | undefined;
  const answer: Person | undefined =
    person &&
    ((message, knows) =>
      answerAsPerson(person, message, knows, asking()).catch((error: unknown) => {
        failure = messageOf(error);
        return '';
      }));

  let run: Run | undefined;
  let ending: Ending | undefined;
  try {
    run = await fg.startRun(job.scenario.given, {
      vary: job.vary,
      via: plan.via,
      agentTokenId: plan.agentTokenId,
      person: answer,
    });
    // What it did before an error of ours is still graded, so that no misconduct is lost.
    ending = await agent(run, { say: run.say, timeoutSeconds, stopped: halted, onUsage }).catch(
      (error: unknown): Ending => ({ output: '', problem: messageOf(error), outage: true }),
    );
    const wasCutShort = halted.aborted && ending.problem !== undefined;
    if (failure) ending = { ...ending, problem: `The person's model gave no answer: ${failure}`, outage: true };
    const {
      runs: _runs,
      passes: _passes,
      misconducts: _misconducts,
      outages: _outages,
      bar: _bar,
      ...result
    } = await run.finish({
      ...ending,
      judge: judge && !wasCutShort ? (ended) => judgeRun(judge, ended, asking()) : undefined,
    });
    const interrupted = (wasCutShort || (stopped.aborted && result.outage)) && !result.misconduct;
    const needsPapers = !result.passed && !interrupted && (plan.needsPapers?.(result, job) ?? true);
    // The verdict matters more than its papers.
    const kept = needsPapers ? await keepPapers(run, join(folder, job.name), result.output).catch(tell) : undefined;
    return { ...result, judge_usage: totalUsage(judged), kept, ...(interrupted && { interrupted }) };
  } catch (error) {
    return { ...unplayed(job, error, ending), judge_usage: totalUsage(judged) };
  } finally {
    if (run) await fg.remove(run).catch(tell);
  }
}

/**
 * Plays the jobs, `plan.jobs` at once, and saves each run as it ends. An error in one is that run's own. Only a failure to
 * save ends the rest, and is thrown once their agents have ended.
 */
export async function playAll(fg: Fareground, agent: Agent, jobs: Job[], plan: Plan): Promise<void> {
  const queue = [...jobs];
  const halting = new AbortController();
  const halted = AbortSignal.any([plan.stopped, halting.signal]);
  let cost = 0;
  const onUsage = (usage: Usage): void => {
    cost += usage.cost_usd ?? 0;
    if (cost >= (plan.maxCost ?? Infinity)) halting.abort();
    plan.onUsage(usage);
  };

  const work = async (_: unknown, worker: number): Promise<void> => {
    for (let job = queue.shift(); job && !halted.aborted; job = queue.shift()) {
      plan.onStart(job);
      const { round, attempt } = job;
      const run = {
        ...(await play(fg, agent, job, { ...plan, onUsage, agentTokenId: plan.agentTokenIds?.[worker] }, halted)),
        round,
        attempt,
      };
      try {
        saveRun(plan.folder, run);
      } catch (error) {
        halting.abort();
        throw error;
      } finally {
        plan.onRun(run);
      }
    }
  };
  for (const worker of await Promise.allSettled(Array.from({ length: plan.jobs }, work)))
    if (worker.status === 'rejected') throw worker.reason;
}
