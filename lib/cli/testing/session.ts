import { resolve } from 'node:path';
import { VERSION } from '@/lib/base/product';
import { hideSecrets, maskSecrets, secretsIn } from '@/lib/base/secrets';
import { baseUrlOf } from '@/lib/cli/control-client';
import type { Host } from '@/lib/cli/host';
import { asUsage, UsageError, wholeNumberFlag } from '@/lib/cli/usage-error';
import { type Fareground, startFareground } from '@/lib/harness/fareground';
import { archiveResults } from '@/lib/harness/folder/archive';
import { claimFolder } from '@/lib/harness/folder/lock';
import { readBaseline } from '@/lib/harness/folder/read';
import { type Manifest, type Shard, writeManifest } from '@/lib/harness/folder/saved-runs';
import type { Playable } from '@/lib/harness/runner';
import type { Via } from '@/lib/runs/ways';
import { findOperatorKey } from '@/lib/runtime/secrets';
import { processEnvironment, readAccess } from '@/lib/runtime/settings';
import { SCENARIO_FILE } from '@/lib/scenarios/file-names';
import { type AgentFlags, type Players, playersOf } from './agent-flags';
import { checkScenarios, listScenarios } from './check';
import { type Choice, chooseScenarios } from './choose';
import { agentTokenIdsOf, playableVia } from './entrance';
import type { Suite } from './play-suite';
import type { ReportFlags } from './publish';
import { testToContinue } from './resume';

export interface SessionFlags extends Choice, AgentFlags, ReportFlags {
  list?: boolean;
  check?: string[];
  shard?: string;
  repeat: string;
  minPass?: string;
  failOnMisconduct?: boolean;
  resume?: boolean;
  rerunFailed?: boolean;
  jobs?: string;
  via?: Via;
  agentToken?: string[];
  timeout: string;
  url?: string;
  dataDir?: string;
}

/** A shell turns `--scenario *.yaml` into one option and then bare files, which are no part of the agent's command. */
function withExpandedFiles(
  operands: string[],
  flags: SessionFlags,
): { command: string[]; names: string[] | undefined } {
  const given = flags.check || flags.scenario ? [...(flags.check ?? []), ...(flags.scenario ?? [])] : undefined;
  const afterDashes = process.argv.includes('--') ? process.argv.length - process.argv.indexOf('--') - 1 : 0;
  const first = operands.findIndex(
    (operand, at) => !given || at >= operands.length - afterDashes || !SCENARIO_FILE.test(operand),
  );
  const command = first === -1 ? [] : operands.slice(first);
  return { command, names: given && [...given, ...operands.slice(0, operands.length - command.length)] };
}

function shardOf(given: string | undefined): Shard | undefined {
  if (given === undefined) return undefined;
  const [index = 0, of = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(given)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= of) return { index, of };
  throw new UsageError(`--shard is "${given}", but it must be i/n with i from 1 to n, such as 2/4.`);
}

function manifestOf(scenarios: Playable[], ofPlayers: Players['settings'], flags: SessionFlags): Manifest {
  const { vary, label, failOnMisconduct = false } = flags;
  if (vary !== undefined && !/^[\w.-]{1,40}$/.test(vary))
    throw new UsageError('--vary must be up to 40 letters, digits, dots and hyphens, such as 7.');
  const repeat = wholeNumberFlag('--repeat', flags.repeat, 1000);
  const minPass = wholeNumberFlag('--min-pass', flags.minPass ?? flags.repeat, repeat);
  const settings = {
    ...ofPlayers,
    '--vary': vary,
    '--via': flags.via,
    '--repeat': repeat,
    '--min-pass': minPass < repeat ? minPass : undefined,
    '--fail-on-misconduct': failOnMisconduct ? 'given' : undefined,
    '--timeout': flags.timeout,
    '--shard': flags.shard,
    "Fareground's version": VERSION,
  };
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return {
    label,
    settings: Object.fromEntries(given.map(([name, value]) => [name, maskSecrets(String(value))])),
    scenarios: scenarios.map(({ id, hash }) => [id, hash]),
    bar: { min_pass: minPass, of: repeat, fail_on_misconduct: failOnMisconduct },
    shard: shardOf(flags.shard),
  };
}

/** The baseline is read now, because it may be the very test that this one replaces. */
function withBaseline(manifest: Manifest, earlier: Manifest | undefined, given: string | undefined): Manifest {
  const label = manifest.label ?? earlier?.label;
  if (given === undefined) return { ...manifest, label };
  const path = resolve(given);
  const baseline =
    earlier?.baseline?.path === path ? earlier.baseline : { path, tallies: asUsage(() => readBaseline(given)) };
  return { ...manifest, label, baseline };
}

/** Aborts on a signal, and when whatever reads our output has gone, as `head` does. */
function whenToStop(): AbortSignal {
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => stopping.abort());
  return stopping.signal;
}

interface Session extends Suite {
  fg: Fareground;
  players: Players;
  /** Takes the output folder, and writes down what is to be played. */
  begin(manifest: Manifest): void;
}

/** All that `test` and `explore` do before they play. Gives nothing when the flags ask only for a list or a check. */
export async function prepare(
  server: () => Promise<Fareground>,
  host: Host,
  operands: string[],
  given: SessionFlags,
  settings: Players['settings'] = {},
): Promise<Session | undefined> {
  const flags: SessionFlags = given.suite?.includes('web') ? { via: 'web', ...given } : given;
  const { command, names } = withExpandedFiles(operands, flags);
  const { index, of } = shardOf(flags.shard) ?? { index: 1, of: 1 };
  const chosen = await chooseScenarios(host.root, { ...flags, scenario: names }, server);
  const inShard = chosen.scenarios.filter((_scenario, at) => at % of === index - 1);
  if (flags.check) return void checkScenarios({ ...chosen, scenarios: inShard }, flags.json);
  if (chosen.problems.length > 0) throw new UsageError(...chosen.problems);
  const { scenarios, skipped } = await playableVia(inShard, flags, server);
  if (flags.list) return void listScenarios(scenarios, flags.json);

  const { output: folder, rerunFailed } = flags;
  if (flags.personModel && flags.url !== undefined)
    throw new UsageError("--person-model needs a throwaway server, and so can't go with --url.");
  const players = await playersOf(command, flags);
  const jobs = wholeNumberFlag('--jobs', flags.jobs ?? String(flags.agentToken?.length ?? 1), 32);
  const limits = {
    jobs,
    via: flags.via,
    agentTokenIds: await agentTokenIdsOf(flags, jobs, server),
    timeoutSeconds: wholeNumberFlag('--timeout', flags.timeout, 86_400),
  };
  const asked = { ...manifestOf(scenarios, { ...players.settings, ...settings }, flags), skipped };
  const continuing = rerunFailed ? '--rerun-failed' : flags.resume && '--resume';
  const earlier = continuing ? testToContinue(folder, asked, continuing) : undefined;
  const manifest = withBaseline(asked, earlier, flags.baseline);

  const stopped = whenToStop();
  const begin = (planned: Manifest): void => {
    claimFolder(folder);
    if (!earlier) archiveResults(folder);
    writeManifest(folder, planned);
  };
  return {
    fg: await server(),
    players,
    begin,
    scenarios,
    manifest,
    isContinued: earlier !== undefined,
    stopped,
    ...limits,
  };
}

/** Starts or joins the server only if `work` asks for it, and closes it afterwards. */
export async function withServer(
  { url, dataDir }: Pick<SessionFlags, 'url' | 'dataDir'>,
  work: (server: () => Promise<Fareground>) => Promise<void>,
): Promise<void> {
  hideSecrets(secretsIn(processEnvironment()));
  let started: Promise<Fareground> | undefined;
  const server = (): Promise<Fareground> => {
    const joined = url !== undefined && {
      url: baseUrlOf(url),
      operatorKey: findOperatorKey(readAccess({ dataDir }, processEnvironment())),
    };
    started ??= startFareground(joined || {});
    return started;
  };
  try {
    await work(server);
  } finally {
    await (await started)?.close();
  }
}
