import { challengeIn } from '@/components/errands/run-errand';
import type { JsonObject } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { messageOf } from '@/lib/base/startup-error';
import { type ChatMessage, type ModelReply, runToolLoop } from '@/lib/base/tool-loop';
import type { Agent, Stage } from './agent';

export type AskModel = (messages: ChatMessage[], signal: AbortSignal) => Promise<ModelReply>;

/** Leaves room under the limit on a request's body. */
const HISTORY_BYTES = LIMITS.bodyBytes - 1024;

async function resultOf(name: string, input: JsonObject, stage: Stage): Promise<object> {
  const answer = await stage.call(name, input).catch(messageOf);
  if (typeof answer === 'string') return { error: { message: answer } };
  const challenge = challengeIn(answer.refusal);
  if (challenge) return { error: answer.refusal, person: await stage.decision(challenge) };
  if (answer.refusal) return { error: answer.refusal };
  // The receipt is the person's, and no tool takes it back.
  const { receipt_jws: _receipt, ...output } = answer.output;
  const consentId = output.consent_id ?? output.consentId;
  // Waiting here spares the model, and the operator's budget, a call for every poll.
  return typeof consentId === 'string' ? { ...output, status: await stage.decision(consentId) } : output;
}

/** The latest whole turns that fit, since a tool's result means nothing without the request for it. */
function recent(turns: ChatMessage[][]): ChatMessage[] {
  for (let first = 0; first < turns.length; first++) {
    const messages = turns.slice(first).flat();
    const bytes = new TextEncoder().encode(JSON.stringify(messages)).length;
    if (messages.length <= LIMITS.modelMessages && bytes <= HISTORY_BYTES) return messages;
  }
  throw new Error('This request has outgrown what the model may be sent. Ask for one thing at a time.');
}

/** The operator's model chooses the calls. They are made here, with the agent's token. */
export function modelAgent(askModel: AskModel): Agent {
  const turns: ChatMessage[][] = [];

  return async (message, stage) => {
    const turn: ChatMessage[] = [{ role: 'user', text: message }];
    turns.push(turn);
    await runToolLoop(turn, {
      maxSteps: LIMITS.modelSteps,
      longestResult: LIMITS.modelTextLength,
      ask: () => askModel(recent(turns), stage.signal),
      call: (name, input) => resultOf(name, input, stage),
      say: (text) => stage.say(text),
    });
  };
}
