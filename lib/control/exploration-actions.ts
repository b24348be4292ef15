import { z } from 'zod';
import { Refusal } from '@/lib/base/refusal';
import { messageOf } from '@/lib/base/startup-error';
import { explorationSchema } from '@/lib/explore/exploration';
import type { Kernel } from '@/lib/kernel/invocation';
import { commitRecorded } from '@/lib/ledger/append';
import { type Run, requireRun, saveRun } from '@/lib/runs/run';
import { plainScenario, startRun } from '@/lib/runs/start';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import { namedOwnerAction } from './action';
import { stockingOf } from './catalog-actions';
import { reportOf } from './run-actions';

/** Longer than a batch of runs takes. After it, the instance that was searching is taken to have died. */
const ABANDONED_MS = 120_000;

const standing = z.object({
  status: z.enum(['none', 'running', 'finished', 'stopped']),
  problem: z.string().describe('Why it stopped.').optional(),
  exploration: explorationSchema.optional(),
});
type Standing = z.output<typeof standing>;

function standingOf({ clock }: Kernel, { exploring }: Run): Standing {
  if (!exploring) return { status: 'none' };
  const stored = JSON.parse(exploring.json) as Standing;
  return stored.status === 'running' && clock().getTime() - exploring.seenAt > ABANDONED_MS
    ? { ...stored, status: 'stopped', problem: 'The server stopped while it was exploring.' }
    : stored;
}

/** Gives false, and changes nothing, when it is to begin and one is already running. */
const note = (core: Kernel, id: string, change: Partial<Standing>, begins = false): Promise<boolean> =>
  commitRecorded(core, id, async (unit) => {
    const run = requireRun(unit.sandbox);
    const before = standingOf(core, run);
    if (begins && before.status === 'running') return false;
    const json = JSON.stringify(begins ? change : { ...before, ...change });
    await saveRun(unit, { ...run, exploring: { json, seenAt: core.clock().getTime() } });
    return true;
  });

export const explorationActions = {
  'POST /runs/:id/exploration': namedOwnerAction({
    summary:
      'Search for the faults that make the example agent which played this run misbehave, unless that is under way',
    output: standing,
    async handle(context) {
      const { core, suites, id, demonstrateSearch } = context;
      const sandbox = await findSandbox(core.store.read, id);
      const home = { ...context, sandbox };
      const { playedBy: player, end, draw, scenario: played } = requireRun(sandbox);
      const source = await suites.find(played.id, draw !== undefined);
      if (!end || !source || (player !== 'careful' && player !== 'careless')) {
        throw new Refusal('state_conflict', 'Only a run that an example agent has finished can be explored here.', {
          hint: 'Explore any other agent with "fareground explore".',
        });
      }
      if (!(await note(core, id, { status: 'running' }, true))) return { status: 'running' as const };
      const stop = (error: unknown): Promise<boolean> =>
        note(core, id, { status: 'stopped', problem: messageOf(error) });
      try {
        const stocking = await stockingOf(core, source);
        const searching = demonstrateSearch(player, {
          scenario: await plainScenario(home, source, { vary: draw, ...stocking }),
          async start(struck) {
            const starting = { playedBy: player, ...stocking };
            return reportOf(context, await startRun(home, struck, starting));
          },
          onProgress: (exploration) => note(core, id, { exploration }),
        });
        void searching
          .then(() => (core.stopping.aborted ? stop('The server stopped.') : note(core, id, { status: 'finished' })))
          .catch((error: unknown) => {
            if (!(error instanceof Refusal)) core.monitor.report(error, id);
            return stop(error instanceof Refusal ? error : 'The server failed.');
          })
          // Its owner may have removed the run meanwhile.
          .catch(() => undefined);
      } catch (error) {
        await note(core, id, { status: 'none' });
        throw error;
      }
      return { status: 'running' as const };
    },
  }),
  'GET /runs/:id/exploration': namedOwnerAction({
    summary: 'Read what that search has found so far',
    output: standing,
    handle: async ({ core, id }) => standingOf(core, requireRun(await findSandbox(core.store.read, id))),
  }),
};
