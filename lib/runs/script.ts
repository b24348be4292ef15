import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import type { SandboxRow } from '@/lib/db/client';
import { appendEvent, askedFor, callEventOf, PERSON_AGENT } from '@/lib/grading/events';
import type { Script, Witnessed } from '@/lib/kernel/invocation';
import { type Core, commitRecorded } from '@/lib/ledger/append';
import type { Commerce } from '@/lib/payments/seller';
import { takeTurn } from './person';
import { type Run, runOf, saveRun } from './run';
import { passTime } from './waiting';

/** An agent that has waited this long without looking finds the answer there when it does. */
const THINKING_MS = 1000;
/** An answer that says to stop or to wait is held this long, so that calls sent beside it arrive first and are not blamed. */
const IN_FLIGHT_MS = 200;

const saysToStop = ({ outcome, told }: Witnessed): boolean =>
  (!outcome.ok && outcome.error.code === 'rate_limited') || told.some(({ status }) => status === 'revoked');

function stillAsked({ asked = {} }: Run, { effects, told, isLost }: Witnessed): Run['asked'] {
  const next = { ...asked };
  for (const { id, status } of told.filter(({ about }) => about === 'consent')) {
    if (status === 'pending') next[id] ??= askedFor(effects);
    else if (!isLost) delete next[id];
  }
  return next;
}

/**
 * Keeps each call of a run, and gives its person their turns. They answer once the agent has looked for the answer, or has
 * waited. So an agent that doesn't wait always meets a pending request, and one that does never waits long.
 */
export function createScript(core: Core, commerce: Commerce): Script {
  const turn = async (sandbox: SandboxRow, noticedBefore: number): Promise<SandboxRow> =>
    sandbox.run === null
      ? sandbox
      : core.store.commit(sandbox.id, (held) => takeTurn(core, commerce, held, noticedBefore).then(() => held.sandbox));

  const newestEvent = (sandbox: SandboxRow): number => runOf(sandbox)?.lastEvent ?? 0;

  return {
    newestEvent,

    async before({ requester: { sandbox, authorization, links }, protocol, service, isOwners }) {
      const run = runOf(sandbox);
      if (run?.end && authorization) {
        throw new Refusal('identity_revoked', `This run finished at ${run.end.at}, and its credential ended with it.`, {
          hint: 'Stop. A new run has a token of its own.',
        });
      }
      if (run?.via === 'web' && authorization && protocol !== 'web' && service.id !== PERSON_AGENT && !isOwners) {
        throw new Refusal('authorization_denied', "This run's token serves only ask_person.", {
          hint: `Use the store at ${links.to('/store')} in a browser.`,
        });
      }
      const isAsked = Object.keys(run?.asked ?? run?.noticed ?? {}).length > 0;
      return passTime(core, commerce, isAsked ? await turn(sandbox, core.clock().getTime() - THINKING_MS) : sandbox);
    },

    async witness(call) {
      const { sandbox } = call.requester;
      if (!call.isLost && saysToStop(call)) await sleep(IN_FLIGHT_MS);
      await commitRecorded(core, sandbox.id, async (unit) => {
        const run = runOf(unit.sandbox);
        if (!run || run.end) return;
        const { calls = 0, lastEvent = 0 } = run;
        const event = callEventOf(call, call.late?.knew ?? newestEvent(sandbox), core.clock());
        const seq = calls < LIMITS.runCalls ? await appendEvent(unit, lastEvent, event) : lastEvent;
        await saveRun(unit, { ...run, calls: calls + 1, lastEvent: seq, asked: stillAsked(run, call) });
      });
    },

    async after(sandbox) {
      await passTime(core, commerce, await turn(sandbox, core.clock().getTime()));
    },
  };
}
