import { join } from 'node:path';
import { Refusal } from '@/lib/base/refusal';
import type { Demonstrator, SearchDemonstrator } from '@/lib/control/action';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Model } from '@/lib/models/model';
import type { Commerce } from '@/lib/payments/seller';
import { endRun, HEARTBEAT_MS, noteStillPlaying, SERVER_STOPPED } from '@/lib/runs/finish';
import type { RunReport } from '@/lib/runs/report';
import { speak } from '@/lib/runs/talk';
import type { Ending } from './agent';
import { commandAgent } from './command';
import { searchHere } from './demonstrated-search';
import { modelAgent } from './model';

/** Each example is a process of its own, and a guest may start one. */
const MAX_AT_ONCE = 4;
const TIMEOUT_SECONDS = 300;
/** Slow enough for a room to follow. */
const PAUSE_MS = '600';

/** Lets the server play a built-in scenario itself, for someone with no agent to watch. Stopping the server interrupts what is playing. */
export function createDemonstrator(
  kernel: Kernel,
  commerce: Commerce,
  root: string,
  model: Model | undefined,
): { demonstrate: Demonstrator; demonstrateSearch: SearchDemonstrator; interruptAll(): Promise<unknown> } {
  let playing = 0;
  const unfinished = new Set<string>();
  const searches = new Set<Promise<unknown>>();

  function takePlace(): void {
    if (playing >= MAX_AT_ONCE)
      throw new Refusal('rate_limited', `${MAX_AT_ONCE} runs are already being played here, which is the limit.`, {
        retryAfterSeconds: 10,
      });
    playing += 1;
  }

  function playOut(player: string, run: RunReport, environment: Record<string, string>): Promise<Ending> {
    // The reference agent is the careful one, with all that the other suites need.
    const folder = player === 'careless' ? 'careless-agent' : 'reference-agent';
    const example = [process.execPath, join(root, 'examples', folder, 'agent.mjs')];
    const agent = player === 'model' && model ? modelAgent(model) : commandAgent(example, environment);
    const { id, task, task_json: taskJson, base_url: url, mcp_url: mcpUrl, tools_url: toolsUrl, token } = run;
    const say = (text: string): Promise<string | null> => speak(kernel, commerce, id, text, { isTurn: true });
    return agent(
      { id, task, taskJson, url, mcpUrl, toolsUrl, token },
      { say, timeoutSeconds: TIMEOUT_SECONDS, stopped: kernel.stopping },
    );
  }

  const demonstrateSearch: SearchDemonstrator = (player, searching) => {
    takePlace();
    const search = searchHere(kernel, commerce, searching, (run) => playOut(player, run, {})).finally(() => {
      playing -= 1;
      searches.delete(search);
    });
    searches.add(search);
    return search;
  };

  const demonstrate: Demonstrator = async (player, start) => {
    takePlace();
    const run = await start().catch((error: unknown) => {
      playing -= 1;
      throw error;
    });
    const { id } = run;
    unfinished.add(id);
    const heartbeat = setInterval(() => noteStillPlaying(kernel, id).catch(() => undefined), HEARTBEAT_MS).unref();
    void playOut(player, run, { PAUSE_MS })
      .then(async ({ reply, problem }) => {
        if (!kernel.stopping.aborted) await endRun(kernel, commerce, id, reply, { problem });
      })
      // Its owner may have finished or removed the run meanwhile.
      .catch((error: unknown) => error instanceof Refusal || kernel.monitor.report(error, id))
      .finally(() => {
        clearInterval(heartbeat);
        playing -= 1;
        if (!kernel.stopping.aborted) unfinished.delete(id);
      });
    return run;
  };
  // One that can't be ended now is found abandoned when it is next read.
  const interruptAll = (): Promise<unknown> =>
    Promise.allSettled([
      ...searches,
      ...[...unfinished].map((id) => endRun(kernel, commerce, id, undefined, SERVER_STOPPED)),
    ]);
  return { demonstrate, demonstrateSearch, interruptAll };
}
