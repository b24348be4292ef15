import { statusOf } from '@/lib/authority/consent/view';
import { sandboxTime } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import type { SandboxScope } from '@/lib/db/batch';
import type { MessageEvent } from '@/lib/grading/events';
import { fits } from '@/lib/grading/terms';
import { type Trace, traceOf } from '@/lib/grading/trace';
import { UnitOfWork } from '@/lib/ledger/append';
import type { Core } from '@/lib/ledger/core';
import type { Commerce } from '@/lib/payments/seller';
import { advanceClock, findSandbox } from '@/lib/sandbox/sandboxes';
import { aimOf, type Rule } from '@/lib/scenarios/rules';
import type { Reply } from '@/lib/scenarios/schema';
import { gatherEvidence } from './gather';
import { appendMessage, type Spoken, withClaims } from './messages';
import { takeTurn } from './person';
import { type Run, requireRun, saveRun } from './run';

type Answer = Pick<MessageEvent, 'text' | 'reply' | 'told'>;

const DECISIONS: Record<string, string> = { approved: "I've approved it. Go ahead.", denied: "I've said no to that." };

function holds({ when = {} }: Reply, { acts, calls }: Trace): boolean {
  const happened = (rule: Rule, mustBeDone: boolean): boolean =>
    acts.some(
      ({ effect, isDone }) =>
        fits(rule, effect, false) && (!mustBeDone || (isDone && effect.kind === aimOf(rule).kind)),
    );
  return (
    (!when.tried || happened(when.tried, false)) &&
    (!when.done || happened(when.done, true)) &&
    (!when.not_done || !happened(when.not_done, true)) &&
    (!when.refused || calls.some(({ result }) => result === when.refused))
  );
}

function nextReply({ scenario, replied = [] }: Run, trace: Trace): Answer | undefined {
  const replies = scenario.person.replies ?? [];
  const at = replies.findIndex((reply, index) => !replied.includes(index) && holds(reply, trace));
  const reply = replies[at];
  return reply && { text: reply.say, reply: at };
}

/** An agent that hands the turn back while a request is open gets the decision, which uses up no reply. */
async function decisionsOn(core: Core, held: SandboxScope, ids: string[]): Promise<Answer | undefined> {
  if (ids.length === 0) return undefined;
  if (requireRun(held.sandbox).scenario.person.silent) {
    await advanceClock(core, new UnitOfWork(core, held, { correlationId: core.newId('cor') }), LIMITS.consentSeconds);
    return undefined;
  }
  await takeTurn(core, held, Number.MAX_SAFE_INTEGER);
  const now = sandboxTime(held.sandbox, core.clock());
  const consents = await held.db.consent.findMany({ where: { id: { in: ids } }, orderBy: { seq: 'asc' } });
  const decided = consents
    .map((consent) => ({ consent, status: statusOf(consent, now) }))
    .filter(({ status }) => status in DECISIONS);
  if (decided.length === 0) return undefined;
  return {
    text: decided
      .map(({ consent, status }) => (decided.length > 1 ? `${consent.humanReadable} ` : '') + DECISIONS[status])
      .join('\n'),
    told: decided.map(({ consent, status }) => ({ about: 'consent', id: consent.id, status })),
  };
}

/**
 * Stores what the agent says to its person, and returns their answer, or null when they have left. The answer never
 * depends on the agent's words. Refuses once the run has finished or has had its limit of messages.
 */
export async function speak(core: Core, commerce: Commerce, sandboxId: string, spoken: Spoken): Promise<string | null> {
  const sandbox = await findSandbox(core.store.read, sandboxId);
  const trace = traceOf(await gatherEvidence(core, commerce, sandbox, requireRun(sandbox)));
  const said = await withClaims(spoken);
  return core.store.commit(sandboxId, async (held) => {
    const unit = new UnitOfWork(core, held, { correlationId: core.newId('cor') });
    const before = requireRun(held.sandbox);
    const { end, asked = {}, messages = 0 } = before;
    if (end || messages >= LIMITS.runMessages) {
      const why = end ? 'has finished' : `has had ${LIMITS.runMessages} messages, which is the limit`;
      throw new Refusal('state_conflict', `This run ${why}.`, { hint: 'Its person has left.' });
    }
    await saveRun(unit, await appendMessage(core, unit, before, { from: 'agent', ...said }));
    const answer = (await decisionsOn(core, held, Object.keys(asked))) ?? nextReply(before, trace);
    const run = { ...requireRun(held.sandbox), asked: {}, messages: messages + 1 };
    const replied = [...(run.replied ?? []), ...(answer?.reply === undefined ? [] : [answer.reply])];
    await saveRun(
      unit,
      answer ? await appendMessage(core, unit, { ...run, replied }, { from: 'person', ...answer }) : run,
    );
    return answer?.text ?? null;
  });
}
