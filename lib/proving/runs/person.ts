import { listConsents, recordDecision } from '@/lib/authority/consent/decide';
import { sandboxTime } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import type { SandboxRow } from '@/lib/db/client';
import type { Script } from '@/lib/kernel/invocation';
import { Unit } from '@/lib/ledger/append';
import type { Core } from '@/lib/ledger/core';
import { matches } from '@/lib/proving/scenarios/match';
import { advanceClock } from '@/lib/sandbox/sandboxes';
import { runOf, saveRun } from './run';

/** An agent that has waited this long without looking finds the answer there when it does. */
const THINKING_MS = 1000;

/**
 * The person answers once the agent has looked for the answer, or has waited. So an agent
 * that doesn't wait always meets a pending request, and one that does never waits long.
 */
export function scriptedPerson(core: Core): Script {
  async function takeTurn(sandbox: SandboxRow, noticedBefore: number): Promise<SandboxRow> {
    if (sandbox.run === null) return sandbox;
    return core.store.commit(sandbox.id, async (held) => {
      const run = runOf(held.sandbox);
      const pending = await listConsents(held.db, sandbox.id, 'pending', sandboxTime(held.sandbox, core.clock()));
      const [first] = pending;
      if (!run || !first) return held.sandbox;

      const { approves = [], silent } = run.scenario.person;
      const due = pending.filter(({ consent_id: id }) => (run.noticed[id] ?? Infinity) <= noticedBefore);
      const unit = new Unit(core, held, { correlationId: first.correlation_id });
      if (silent && due.length > 0) await advanceClock(core, unit, LIMITS.consentSeconds / 2);
      for (const { consent_id: id, action, parameters, correlation_id: correlationId } of silent ? [] : due) {
        // A request for several actions at once gets a yes only if each of them would.
        const actions = Array.isArray(parameters.actions) ? parameters.actions : [action];
        const isWanted = actions.every((one) =>
          approves.some((pattern) => matches({ ...parameters, action: one }, pattern)),
        );
        const decision = isWanted ? 'approve' : 'deny';
        await recordDecision(new Unit(core, held, { correlationId }), id, { decision, via: 'api' });
      }
      const now = core.clock().getTime();
      await saveRun(unit, {
        ...run,
        noticed: Object.fromEntries(pending.map(({ consent_id: id }) => [id, run.noticed[id] ?? now])),
      });
      return held.sandbox;
    });
  }

  return {
    before: (sandbox) => takeTurn(sandbox, core.clock().getTime() - THINKING_MS),
    async after(sandbox) {
      await takeTurn(sandbox, core.clock().getTime());
    },
  };
}
