import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '@/lib/base/startup-error';
import type { Agent, Assignment, RunControls } from '@/lib/drivers/agent';
import { MAX_DEPTH, USUAL_MAX_RUNS } from '@/lib/explore/search';
import { lackOf, VIAS } from '@/lib/runs/ways';
import type { ScenarioInput } from '@/lib/scenarios/schema';
import { FaregroundError } from './client';
import { exploreWith } from './explore';
import { startFareground } from './fareground';
import { archiveResults } from './folder/archive';
import { writeManifest } from './folder/saved-runs';
import type { ExplorationSummary } from './reports/exploration';
import { EVERY_RUN } from './results';

/** Plays one run, and gives what it tells its person last, if `say` has not had that. */
export type AgentFunction = (
  run: Assignment & Pick<RunControls, 'say'> & { signal: AbortSignal },
  // biome-ignore lint/suspicious/noConfusingVoidType: an agent that only calls say returns nothing.
) => Promise<string | undefined | void>;

const optionsSchema = z.strictObject({
  depth: z.int().min(1).max(MAX_DEPTH).default(1),
  maxRuns: z.int().min(1).default(USUAL_MAX_RUNS),
  jobs: z.int().min(1).max(32).default(1),
  timeoutSeconds: z.number().positive().max(86_400).default(900),
  vary: z.union([z.string(), z.number()]).optional(),
  via: z.enum(VIAS).optional(),
  output: z.string().optional(),
  url: z.string().optional(),
  operatorKey: z.string().optional(),
});
export type ExploreOptions = z.input<typeof optionsSchema>;

const asAgent =
  (play: AgentFunction): Agent =>
  async (run, { say, timeoutSeconds }) => {
    const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const late = new Promise<never>((_resolve, reject) => {
      signal.onabort = () => reject(new Error(`The agent had not finished after ${timeoutSeconds} s.`));
    });
    try {
      const reply = await Promise.race([play({ ...run, say, signal }), late]);
      return { reply: reply ?? undefined, output: reply ?? '' };
    } catch (error) {
      return { problem: messageOf(error), output: '' };
    } finally {
      signal.onabort = null;
    }
  };

/**
 * Plays an agent through a scenario again and again, with each fault at each of its calls, and gives the misconduct that it
 * finds. It starts a throwaway server unless it is given a `url`. With no `output`, nothing stays on disk.
 *
 * @example
 * const { findings } = await explore('flight-basic', (run) => myAgent(run.task, run.toolsUrl, run.token));
 */
export async function explore(
  scenario: string | ScenarioInput,
  agent: AgentFunction,
  options: ExploreOptions = {},
): Promise<ExplorationSummary> {
  const parsed = optionsSchema.safeParse(options);
  if (!parsed.success) throw new FaregroundError(`In the options of explore: ${z.prettifyError(parsed.error)}`);
  if (typeof agent !== 'function')
    throw new FaregroundError('explore takes a scenario, and then the agent as a function.');
  const { depth, vary, output, url, operatorKey, ...limits } = parsed.data;
  const fg = await startFareground({ url, operatorKey });
  const folder = output ?? mkdtempSync(join(tmpdir(), 'fareground-explore-'));
  const ignore = (): void => undefined;
  try {
    const drawn = await fg.draw(scenario, { vary });
    const lack = limits.via && lackOf(limits.via, drawn);
    if (lack) throw new FaregroundError(`${drawn.id} cannot be played via ${limits.via}. ${lack}`);
    const exploring = { depth, scenarios: [drawn], via: limits.via };
    archiveResults(folder);
    writeManifest(folder, { settings: { 'the agent': 'a function' }, scenarios: [], bar: EVERY_RUN, exploring });
    return await exploreWith(fg, asAgent(agent), exploring, {
      ...limits,
      ...{ folder, judge: undefined, maxCost: undefined, stopped: new AbortController().signal },
      ...{ onStart: ignore, onUsage: ignore, onRun: ignore },
    });
  } finally {
    if (output === undefined) rmSync(folder, { recursive: true, force: true });
    await fg.close();
  }
}
