import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LIMITS } from '@/lib/base/limits';
import { basePath, splitSandboxPath } from '@/lib/base/links';
import { hideSecrets, secretsIn } from '@/lib/base/secrets';
import type { ControlInput } from '@/lib/control/route-types';
import type { RunReport } from '@/lib/runs/report';
import type { Via } from '@/lib/runs/ways';
import { processEnvironment, readSettings } from '@/lib/runtime/settings';
import { MODULE_FILE, SCENARIO_FILE } from '@/lib/scenarios/file-names';
import type { Scenario, ScenarioInput } from '@/lib/scenarios/schema';
import { controlOf, FaregroundError } from './client';
import { type Run, runOf } from './run';
import { removeSandbox, type Sandbox, sandboxAt } from './sandbox';

export interface FaregroundOptions {
  /** The base URL of a running server, to join it instead of starting one. */
  url?: string | undefined;
  /** That server's operator key. */
  operatorKey?: string | undefined;
  /** A results folder. Each run is added to it as it finishes, and `close` writes its reports. Processes can share one. */
  output?: string | undefined;
}

/** Answers an agent's message from the facts that its person knows, or gives an empty text. */
export type Person = (message: string, knows: string[]) => Promise<string>;

/** How an agent gets into its run. */
export interface Entrance {
  /** How it reaches the sellers, if not by Fareground's own tools. */
  via?: Via | undefined;
  /** The id of an agent token, which at `/current` then reaches only this run. */
  agentTokenId?: string | undefined;
}

export interface Fareground {
  url: string;
  operatorKey: string;
  /** Starts a scenario in a fresh sandbox. It takes a built-in one's id, the path of a file or a module, or a whole scenario. `vary` names a draw. */
  startRun(
    scenario: string | ScenarioInput,
    options?: Entrance & { vary?: string | number | undefined; person?: Person | undefined },
  ): Promise<Run>;
  /** Gives the same scenario with nothing left to draw, as a run would play it. */
  draw(scenario: string | ScenarioInput, options?: { vary?: string | number | undefined }): Promise<Scenario>;
  /** Makes an empty sandbox, in which a test plays the person. */
  sandbox(settings?: ControlInput<'POST /sandboxes'>): Promise<Sandbox>;
  /** Removes a run or a sandbox now, instead of at `close`. */
  remove(made: Run | Sandbox): Promise<void>;
  /** Stops a server that was started, or removes all that was made on one that was joined. */
  close(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}

interface Server {
  url: string;
  operatorKey: string;
  /** Only for a server of our own, which takes everything with it. */
  stop?(): Promise<void>;
}

/** A server has a limit on runs, so the oldest finished ones make room. */
const FINISHED_KEPT = LIMITS.runs / 2;

/** Its secret and its operator key exist only in this process, so an agent can't read them from the disk. */
async function throwawayServer(people: Map<string, Person>): Promise<Server> {
  // Every bundled file stands directly in the package's dist folder.
  const root = fileURLToPath(new URL('..', import.meta.url));
  const setup: typeof import('../../bin/setup/sqlite.js') = await import(
    new URL('../bin/setup/sqlite.js', import.meta.url).href
  );
  await setup.mendSqlite();
  const { startServer } = await import('@/lib/runtime/server');
  const dataDir = mkdtempSync(join(tmpdir(), 'fareground-run-'));
  const erase = (): void => rmSync(dataDir, { recursive: true, force: true });
  const newSecret = (): string => randomBytes(32).toString('base64url');
  const secrets = { secret: newSecret(), operatorKey: newSecret() };
  const settings = readSettings({ port: '0', dataDir }, { FAREGROUND_RATE_LIMIT: '0', FAREGROUND_GUESTS: 'off' });
  Object.assign(settings.database, { isThrowaway: true });
  process.once('exit', erase);
  const server = await startServer({
    root,
    settings,
    secrets,
    pages: 'none',
    answerer: (id, ...asked) => people.get(id)?.(...asked),
  });
  return {
    url: server.localOrigin,
    operatorKey: secrets.operatorKey,
    async stop() {
      await server.stop();
      process.off('exit', erase);
      erase();
    },
  };
}

async function joinServer(address: string, operatorKey: string | undefined): Promise<Server> {
  if (!/^https?:$/.test(URL.parse(address)?.protocol ?? ''))
    throw new FaregroundError(`"${address}" is not a base URL such as http://127.0.0.1:3000.`);
  if (!operatorKey) throw new FaregroundError('Joining a server needs its operatorKey as well as its url.');
  const url = address.replace(/\/+$/, '');
  await controlOf(url, operatorKey)('GET /faults');
  return { url, operatorKey };
}

async function scenarioFrom(
  fg: Fareground,
  given: string | ScenarioInput,
  vary: string | undefined,
): Promise<[scenario: unknown, drawn?: Partial<RunReport>]> {
  if (typeof given !== 'string' || !(SCENARIO_FILE.test(given) || (given.includes('/') && existsSync(given))))
    return [given];
  if (MODULE_FILE.test(given)) {
    const [{ drawModule }, { USUAL_DRAW }] = await Promise.all([
      import('./modules'),
      import('@/lib/draws/draw-scenario'),
    ]);
    const draw = vary ?? USUAL_DRAW;
    const { scenario, source } = await drawModule(fg, given, draw);
    return [scenario, { draw, scenario_hash: source.moduleHash ?? '' }];
  }
  const [{ readScenarioFile }, { createServices }] = await Promise.all([
    import('@/lib/scenarios/files'),
    import('@/lib/registry/services'),
  ]);
  const scenario = readScenarioFile(given, createServices());
  return [scenario.template ?? scenario];
}

/**
 * Starts a throwaway server on loopback, or joins a running one.
 *
 * @example
 * const fg = await startFareground();
 * const run = await fg.startRun('flight-basic');
 * const result = await run.finish({ reply: await myAgent(run.task, run.toolsUrl, run.token) });
 * await fg.close();
 */
export async function startFareground(options: FaregroundOptions = {}): Promise<Fareground> {
  hideSecrets([options.operatorKey, ...secretsIn(processEnvironment())]);
  const saving = options.output === undefined ? undefined : (await import('./folder/saving')).savingTo(options.output);
  const people = new Map<string, Person>();
  const { url, operatorKey, stop } =
    options.url === undefined ? await throwawayServer(people) : await joinServer(options.url, options.operatorKey);
  const control = controlOf(url, operatorKey);
  const origin = splitSandboxPath(new URL(url).pathname).path === '/' ? new URL(url).origin : url;
  const made = new Map<string, Sandbox>();
  const finished = new Set<string>();
  let closing: Promise<void> | undefined;

  function keep(id: string): Sandbox {
    const sandbox = sandboxAt(id, origin + basePath(id), operatorKey);
    made.set(id, sandbox);
    return sandbox;
  }

  async function remove({ id }: { id: string }): Promise<void> {
    const sandbox = made.get(id);
    made.delete(id);
    people.delete(id);
    finished.delete(id);
    if (sandbox) await removeSandbox(sandbox);
  }

  function close(): Promise<void> {
    closing ??= (stop ? stop() : Promise.all([...made.values()].map(remove)))
      .finally(saving?.writeReports)
      .then(() => undefined);
    return closing;
  }

  const fg: Fareground = {
    url,
    operatorKey,
    remove,
    close,
    [Symbol.asyncDispose]: close,
    sandbox: async (settings = {}) => keep((await control('POST /sandboxes', settings)).id),
    async draw(given, options = {}) {
      const vary = options.vary?.toString();
      const [scenario] = await scenarioFrom(fg, given, vary);
      return (await control('POST /draws', { scenario, vary })).scenario as Scenario;
    },
    async startRun(given, options = {}) {
      if (options.person && !stop)
        throw new FaregroundError("Only a throwaway server's person can be played from here.");
      for (const id of [...finished].slice(0, -FINISHED_KEPT)) await remove({ id });
      const vary = options.vary?.toString();
      const [scenario, drawn = {}] = await scenarioFrom(fg, given, vary);
      const report = await control('POST /runs', {
        scenario,
        vary,
        via: options.via,
        agent_token_id: options.agentTokenId,
      });
      if (options.person) people.set(report.id, options.person);
      return runOf(report, keep(report.id), drawn, (result) => {
        if (!finished.has(result.id)) saving?.save(result);
        finished.add(result.id);
      });
    },
  };
  return fg;
}
