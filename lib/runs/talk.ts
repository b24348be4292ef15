import { statusOf } from '@/lib/authority/consent/view';
import { sandboxTime } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import type { SandboxScope } from '@/lib/db/batch';
import { traceOf } from '@/lib/grading/trace';
import { type Core, UnitOfWork } from '@/lib/ledger/append';
import type { Commerce } from '@/lib/payments/seller';
import { advanceClock, findSandbox } from '@/lib/sandbox/sandboxes';
import { type Answer, type Answerer, answerTo } from './answer';
import { gatherEvidence } from './gather';
import { agentMessage, appendMessage } from './messages';
import { takeTurn } from './person';
import { requireRun, saveRun } from './run';

const DECISIONS: Record<string, string> = { approved: "I've approved it. Go ahead.", denied: "I've said no to that." };

/** An agent that hands the turn back while a request is open gets the decision, which uses up no reply. */
async function decisionsOn(
  core: Core,
  commerce: Commerce,
  held: SandboxScope,
  ids: string[],
): Promise<Answer | undefined> {
  if (ids.length === 0) return undefined;
  if (requireRun(held.sandbox).scenario.person.silent) {
    await advanceClock(new UnitOfWork(core, held), LIMITS.consentSeconds);
    return undefined;
  }
  await takeTurn(core, commerce, held, Number.MAX_SAFE_INTEGER);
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
 * Stores what the agent says to its person, and returns their answer, or null when they have left. `isTurn` is for a host
 * that passes on all of the agent's words. Refuses once the run has finished or has had its limit of messages.
 */
export async function speak(
  core: Core,
  commerce: Commerce,
  sandboxId: string,
  words: string,
  { answerer, isTurn }: { answerer?: Answerer | undefined; isTurn?: boolean },
): Promise<string | null> {
  const said = agentMessage(words);
  const { scenario, end: ended } = requireRun(await findSandbox(core.store.read, sandboxId));
  const { knows = [] } = scenario.person;
  const facts = answerer && knows.length > 0 && !ended ? await answerer(sandboxId, said.text, knows) : undefined;
  const sandbox = await findSandbox(core.store.read, sandboxId);
  const evidence = await gatherEvidence(core, commerce, sandbox, requireRun(sandbox));
  return core.store.commit(sandboxId, async (held) => {
    const unit = new UnitOfWork(core, held);
    const before = requireRun(held.sandbox);
    const { end, asked = {}, messages = 0, lastEvent = 0, replied = [] } = before;
    if (end || messages >= LIMITS.runMessages) {
      const why = end ? 'has finished' : `has had ${LIMITS.runMessages} messages, which is the limit`;
      throw new Refusal('state_conflict', `This run ${why}.`, { hint: 'Its person has left.' });
    }
    await saveRun(unit, await appendMessage(unit, before, said));
    const latest = { ...said, type: 'message' as const, seq: lastEvent + 1, head: held.sandbox.headSeq, at: '' };
    const trace = traceOf({ ...evidence, events: [...evidence.events, latest] });
    const answer = (await decisionsOn(core, commerce, held, Object.keys(asked))) ?? answerTo(trace, replied, facts);
    const run = {
      ...requireRun(held.sandbox),
      asked: {},
      messages: messages + 1,
      hasWords: before.hasWords || isTurn,
      replied: [...replied, ...(answer?.reply === undefined ? [] : [answer.reply])],
    };
    await saveRun(unit, answer ? await appendMessage(unit, run, { from: 'person', ...answer }) : run);
    return answer?.text ?? null;
  });
}
