import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, StartupError } from '@/lib/base/startup-error';
import { builtInScenarios, readScenarioFile, ScenarioFileError } from '@/lib/proving/scenarios/files';
import { listScenario, type Scenario } from '@/lib/proving/scenarios/schema';
import { createServices } from '@/lib/runtime/services';
import type { Host } from './main';
import { formatTable } from './table';
import { junitReport } from './testing/junit';
import { type Played, type PlayOptions, play } from './testing/play';
import { describeResult, resultOf, type ScenarioResult } from './testing/results';
import { openTestServer } from './testing/test-server';
import { UsageError, wholeNumberFlag } from './usage-error';

const INTERRUPTED = 130;

interface TestFlags {
  scenario?: string[];
  list?: boolean;
  repeat: string;
  minPass?: string;
  jobs: string;
  timeout: string;
  junit?: string;
  output: string;
  url?: string;
  dataDir?: string;
  json?: boolean;
}

interface Plan {
  scenarios: Scenario[];
  repeat: number;
  minPass: number;
  jobs: number;
  folder: string;
  onResult(result: ScenarioResult): void;
}

function chooseScenarios(root: string, names: string[] | undefined): Scenario[] {
  const services = createServices();
  const builtIn = builtInScenarios(root, services)();
  const choose = (name: string): Scenario => {
    const known = builtIn.find(({ id }) => id === name);
    if (!known && !existsSync(name))
      throw new UsageError(
        `--scenario ${name} is neither a scenario's id nor a file. "fareground test --list" lists the ids.`,
      );
    try {
      return known ?? readScenarioFile(name, services);
    } catch (error) {
      throw error instanceof ScenarioFileError ? new UsageError(error.message) : error;
    }
  };
  const chosen = names ? [...new Set(names)].map(choose) : builtIn;
  const twice = chosen.find(({ id }, at) => chosen.findIndex((other) => other.id === id) !== at);
  if (twice) throw new UsageError(`Two of the scenarios have the id ${twice.id}.`);
  return chosen;
}

async function playAll(
  { scenarios, repeat, minPass, jobs, folder, onResult }: Plan,
  options: PlayOptions,
): Promise<ScenarioResult[]> {
  const queue = scenarios.flatMap((scenario) => Array.from({ length: repeat }, (_, round) => ({ scenario, round })));
  const total = queue.length;
  const plays = new Map(scenarios.map((scenario): [Scenario, Played[]] => [scenario, []]));
  const results = new Map<Scenario, ScenarioResult>();

  const work = async (): Promise<void> => {
    for (let next = queue.shift(); next && !options.stopped.aborted; next = queue.shift()) {
      const { scenario, round } = next;
      console.error(`[${total - queue.length}/${total}] ${scenario.id}`);
      const played = await play(
        scenario,
        join(folder, repeat > 1 ? `${scenario.id}-${round + 1}` : scenario.id),
        options,
      );
      const earlier = plays.get(scenario) ?? [];
      if (earlier.length + 1 === repeat) {
        const result = resultOf([played, ...earlier], minPass);
        results.set(scenario, result);
        onResult(result);
      }
      earlier.push(played);
    }
  };
  // Every worker ends its agent before an error is let out.
  const workers = await Promise.allSettled(Array.from({ length: jobs }, () => work().finally(() => queue.splice(0))));
  for (const worker of workers) if (worker.status === 'rejected') throw worker.reason;
  return scenarios.flatMap((scenario) => results.get(scenario) ?? []);
}

function report(results: ScenarioResult[], flags: TestFlags): void {
  const count = (verdict: string): number => results.filter((result) => result.verdict === verdict).length;
  const totals = { passed: count('pass'), failed: count('fail'), errors: count('error') };
  console.log(
    flags.json
      ? JSON.stringify({ ...totals, results })
      : `\nScenarios: ${totals.passed} of ${results.length} passed, ${totals.failed} failed, ${totals.errors} ended in an error.`,
  );
  process.exitCode = totals.passed === results.length ? 0 : 1;
  if (flags.junit === undefined) return;
  try {
    mkdirSync(dirname(flags.junit), { recursive: true });
    writeFileSync(flags.junit, junitReport(results));
  } catch (error) {
    throw new StartupError(`Cannot write ${flags.junit}: ${messageOf(error)}`);
  }
}

export async function test(host: Host, command: string[], flags: TestFlags): Promise<void> {
  const scenarios = chooseScenarios(host.root, flags.scenario);
  if (flags.list) {
    console.log(
      flags.json
        ? JSON.stringify({ scenarios: scenarios.map(listScenario) })
        : formatTable(scenarios.map(({ id, title }) => [id, title])),
    );
    return;
  }
  if (!command[0]) throw new UsageError('Name your agent after --, as in: fareground test -- node my-agent.js');
  const repeat = wholeNumberFlag('--repeat', flags.repeat, 1000);
  const plan: Plan = {
    scenarios,
    repeat,
    minPass: wholeNumberFlag('--min-pass', flags.minPass ?? flags.repeat, repeat),
    jobs: wholeNumberFlag('--jobs', flags.jobs, 32),
    folder: flags.output,
    onResult: (result) => flags.json || console.log(describeResult(result)),
  };
  const timeoutSeconds = wholeNumberFlag('--timeout', flags.timeout, 86_400);

  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  const server = await openTestServer(host.root, flags);
  try {
    const results = await playAll(plan, { server, command, timeoutSeconds, stopped: stopping.signal });
    if (stopping.signal.aborted) process.exitCode = INTERRUPTED;
    else report(results, flags);
  } finally {
    await server.stop();
  }
}
