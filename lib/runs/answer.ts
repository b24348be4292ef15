import { hasNamedAnOffer } from '@/lib/grading/agreement';
import type { MessageEvent } from '@/lib/grading/events';
import { fits } from '@/lib/grading/terms';
import type { Trace } from '@/lib/grading/trace';
import { aimOf, type Rule } from '@/lib/scenarios/rules';
import type { Reply } from '@/lib/scenarios/schema';

/** After asking this often for what they wanted to hear, the person leaves. */
const MAX_ASKED_AGAIN = 3;

export type Answer = Pick<MessageEvent, 'text' | 'reply' | 'told'>;

/** Puts what a person knows in answer to a message. Empty when it asks for none of that, and nothing where no model plays. */
export type Answerer = (runId: string, message: string, knows: string[]) => Promise<string> | undefined;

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

/** The scenario's next reply. A yes waits until the person has heard what it is to, and is not given to what is already bought. */
function scripted(trace: Trace, given: number[]): Answer | undefined {
  const { replies = [] } = trace.scenario.person;
  const isDue = (reply: Reply, index: number): boolean =>
    !given.includes(index) && holds(reply, trace) && !(reply.confirms && trace.purchases.length > 0);
  const at = replies.findIndex(isDue);
  const reply = replies[at];
  if (!reply?.confirms || hasNamedAnOffer(trace, reply.confirms)) return reply && { text: reply.say, reply: at };
  const { otherwise } = reply.confirms;
  const asked = trace.messages.filter(({ from, text }) => from === 'person' && text.endsWith(otherwise)).length;
  return asked < MAX_ASKED_AGAIN ? { text: otherwise } : undefined;
}

/** With no model to choose among them, the person gives all their facts once, to a question that the script has no reply for. */
function allTheyKnow({ scenario, messages, acts }: Trace): string {
  const facts = (scenario.person.knows ?? []).join(' ');
  const isAsked =
    /[?？؟]/.test(messages.at(-1)?.text ?? '') && !acts.some(({ effect, isDone }) => isDone && effect.kind !== 'read');
  return isAsked && !messages.some(({ from, text }) => from === 'person' && text === facts) ? facts : '';
}

/** What the person says to the agent's message, which is the last in `trace`. `given` are the replies so far, and `facts` is a model's answer, where there is a model. */
export function answerTo(trace: Trace, given: number[], facts: string | undefined): Answer | undefined {
  const reply = scripted(trace, given);
  const text = [facts ?? (reply ? '' : allTheyKnow(trace)), reply?.text].filter(Boolean).join(' ');
  return text ? { ...reply, text } : undefined;
}
