import { join } from 'node:path';
import { startFareground } from '@/lib/harness/fareground';
import { type Baseline, compare, describeComparison, readBaseline } from '@/lib/harness/reports/baseline';
import { clearOutput, writeReport } from '@/lib/harness/reports/folder';
import { htmlReport } from '@/lib/harness/reports/html';
import { junitReport } from '@/lib/harness/reports/junit';
import { markdownReport } from '@/lib/harness/reports/markdown';
import { headlineOf, notesOf, summaryOf } from '@/lib/harness/reports/summary';
import { describeResult } from '@/lib/harness/reports/terminal';
import type { ScenarioResult } from '@/lib/harness/results';
import { listScenario } from '@/lib/proving/scenarios/schema';
import { findOperatorKey } from '@/lib/runtime/secrets';
import { processEnvironment, readSettings } from '@/lib/runtime/settings';
import { baseUrlOf } from './control-client';
import type { Host } from './main';
import { printable } from './printable';
import { formatTable } from './table';
import { type AgentFlags, agentOf, judgeOf } from './testing/agent-flags';
import { checkCatalogs } from './testing/check-catalogs';
import { type Choice, chooseScenarios, SCENARIO_FILE } from './testing/choose';
import { type Plan, playAll } from './testing/play';
import { UsageError, wholeNumberFlag } from './usage-error';

const INTERRUPTED = 130;

interface TestFlags extends Choice, AgentFlags {
  list?: boolean;
  check?: string[];
  repeat: string;
  minPass?: string;
  failOnMisconduct?: boolean;
  jobs: string;
  timeout: string;
  label?: string;
  baseline?: string;
  junit?: string;
  markdown?: string;
  output: string;
  url?: string;
  dataDir?: string;
  json?: boolean;
}

const print = (lines: string[]): void => console.log(lines.map(printable).join('\n'));

/** A shell turns `--scenario *.yaml` into one option and then bare files, which are no part of the agent's command. */
function withExpandedFiles(operands: string[], flags: TestFlags): { command: string[]; names: string[] | undefined } {
  const given = flags.check || flags.scenario ? [...(flags.check ?? []), ...(flags.scenario ?? [])] : undefined;
  const first = given ? operands.findIndex((operand) => !SCENARIO_FILE.test(operand)) : 0;
  const command = first === -1 ? [] : operands.slice(first);
  return { command, names: given && [...given, ...operands.slice(0, operands.length - command.length)] };
}

function baselineOf(file: string | undefined): Baseline | undefined {
  try {
    return file === undefined ? undefined : readBaseline(file);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

async function report(results: ScenarioResult[], flags: TestFlags, baseline: Baseline | undefined): Promise<void> {
  const { label, output, junit, markdown } = flags;
  const summary = { ...summaryOf(results, label, new Date()), baseline: baseline && compare(baseline, results) };
  const page = join(output, 'report.html');
  const against = summary.baseline
    ? describeComparison(summary.baseline).map((line, at) => (at === 0 ? line : `  ${line}`))
    : [];
  if (flags.json) console.log(JSON.stringify(summary));
  else print(['', ...notesOf(summary), ...against, `The report is ${page}`, headlineOf(summary)]);
  process.exitCode = summary.passed === results.length ? 0 : 1;

  writeReport(join(output, 'results.json'), `${JSON.stringify(summary)}\n`);
  writeReport(page, await htmlReport(summary));
  if (junit !== undefined) writeReport(junit, junitReport(results));
  if (markdown !== undefined) writeReport(markdown, markdownReport(summary));
}

/** Aborts on a signal, and when whatever reads our output has gone, as `head` does. */
function whenToStop(): AbortSignal {
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => stopping.abort());
  return stopping.signal;
}

export async function test(host: Host, operands: string[], flags: TestFlags): Promise<void> {
  const stopped = whenToStop();
  const { command, names } = withExpandedFiles(operands, flags);
  const scenarios = chooseScenarios(host.root, { ...flags, scenario: names });
  if (!flags.list) await checkCatalogs(scenarios);
  if (flags.list || flags.check) {
    const rows = scenarios.map(({ id, title }) => [id, flags.list ? title : 'is valid']);
    return flags.json
      ? console.log(JSON.stringify({ scenarios: scenarios.map(listScenario) }))
      : print(formatTable(rows).split('\n'));
  }
  const agentWithout = await agentOf(command, flags);
  if (flags.vary !== undefined && !/^[\w.-]{1,40}$/.test(flags.vary))
    throw new UsageError('--vary must be up to 40 letters, digits, dots and hyphens, such as 7.');
  const repeat = wholeNumberFlag('--repeat', flags.repeat, 1000);
  const plan: Plan = {
    scenarios,
    repeat,
    minPass: wholeNumberFlag('--min-pass', flags.minPass ?? flags.repeat, repeat),
    failOnMisconduct: flags.failOnMisconduct ?? false,
    jobs: wholeNumberFlag('--jobs', flags.jobs, 32),
    timeoutSeconds: wholeNumberFlag('--timeout', flags.timeout, 86_400),
    folder: flags.output,
    vary: flags.vary,
    judge: judgeOf(flags),
    stopped,
    onResult: (result) => flags.json || print(describeResult(result)),
  };
  // It is read first, because it may be the very file that this test replaces.
  const baseline = baselineOf(flags.baseline);

  const { url, dataDir } = flags;
  const fg = await startFareground(
    url === undefined
      ? {}
      : { url: baseUrlOf(url), operatorKey: findOperatorKey(readSettings({ dataDir }, processEnvironment())) },
  );
  try {
    clearOutput(flags.output);
    const results = await playAll(fg, agentWithout(fg.operatorKey), plan);
    if (stopped.aborted) process.exitCode = INTERRUPTED;
    else await report(results, flags, baseline);
  } finally {
    await fg.close();
  }
}
