import { unlessRefused } from '@/lib/base/refusal';
import type { Searching } from '@/lib/control/action';
import type { Play, Played } from '@/lib/explore/findings';
import { search } from '@/lib/explore/search';
import type { Kernel } from '@/lib/kernel/invocation';
import { reconcile } from '@/lib/payments/reconcile';
import type { Commerce } from '@/lib/payments/seller';
import { endRun, HEARTBEAT_MS, noteStillPlaying } from '@/lib/runs/finish';
import { type RunReport, reportRun } from '@/lib/runs/report';
import { findSandbox, removeSandbox } from '@/lib/sandbox/sandboxes';
import type { Scenario } from '@/lib/scenarios/schema';
import type { Ending } from './agent';

const JOBS = 2;
const MAX_RUNS = 200;
/** Few enough that a room sees the grid fill. */
const BATCH = 4;

/** Settles what an agent left in doubt, which would bar the removal. */
async function remove(kernel: Kernel, commerce: Commerce, sandboxId: string): Promise<void> {
  for (const { id } of await kernel.store.read.checkout.findMany({ where: { sandboxId } }))
    await reconcile(kernel, commerce, sandboxId, id).catch(() => undefined);
  await unlessRefused(() => removeSandbox(kernel, sandboxId));
}

/** Explores one of the server's own agents at depth 1. Each run is removed once it has been graded. */
export async function searchHere(
  kernel: Kernel,
  commerce: Commerce,
  { scenario, start, onProgress }: Searching,
  playOut: (run: RunReport) => Promise<Ending>,
): Promise<void> {
  let left = MAX_RUNS;
  async function playOne(struck: Scenario): Promise<Played | undefined> {
    if (kernel.stopping.aborted || left === 0) return undefined;
    left -= 1;
    const run = await start(struck);
    const heartbeat = setInterval(() => noteStillPlaying(kernel, run.id).catch(() => undefined), HEARTBEAT_MS).unref();
    try {
      const { reply, problem } = await playOut(run);
      if (kernel.stopping.aborted) return undefined;
      await endRun(kernel, commerce, run.id, reply, { problem });
      const sandbox = await findSandbox(kernel.store.read, run.id);
      const graded = await reportRun(kernel, commerce, sandbox, new URL(run.base_url).origin);
      return { ...graded, passed: graded.passed && problem === undefined };
    } finally {
      clearInterval(heartbeat);
      await remove(kernel, commerce, run.id);
    }
  }

  const play: Play = async (wanted) => {
    const queue = [...wanted.entries()];
    const runs: (Played | undefined)[] = [];
    const work = async (): Promise<void> => {
      for (let next = queue.shift(); next; next = queue.shift()) runs[next[0]] = await playOne(next[1].scenario);
    };
    for (const worker of await Promise.allSettled(Array.from({ length: JOBS }, work)))
      if (worker.status === 'rejected') throw worker.reason;
    return runs;
  };
  await search([scenario], { depth: 1, play, batch: BATCH, runsLeft: () => left, onProgress });
}
