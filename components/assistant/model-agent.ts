import { isRecord, type JsonObject, tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import type { ChatMessage, ModelReply, ToolRequest } from '@/lib/runtime/page-types';
import type { Agent, Stage } from './agent';
import { reasonOf } from './transcript';

export type AskModel = (messages: ChatMessage[], signal: AbortSignal) => Promise<ModelReply>;

/** Leaves room under the limit on a request's body. */
const HISTORY_BYTES = LIMITS.bodyBytes - 1024;

function forModel(result: object): string {
  // The receipt is the person's, and no tool takes it back.
  const text = JSON.stringify({ ...result, receipt_jws: undefined });
  return text.length > LIMITS.modelTextLength ? `${text.slice(0, LIMITS.modelTextLength - 12)} [cut short]` : text;
}

/** A mistake of the model's is told to it, so that it can try again. */
async function resultOf({ name, input }: ToolRequest, stage: Stage): Promise<object> {
  const parsed = tryParseJson(input.trim() || '{}');
  if (!isRecord(parsed))
    return {
      error: {
        message: `The arguments are not a JSON object, so nothing was called: ${input.slice(0, 200).toWellFormed()}`,
      },
    };
  const answer = await stage.call(name, parsed as JsonObject).catch(reasonOf);
  if (typeof answer === 'string') return { error: { message: answer } };
  if (answer.refusal) return { error: answer.refusal };
  const { output } = answer;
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
    for (let step = 0; step < LIMITS.modelSteps; step++) {
      const { text, calls, carried } = await askModel(recent(turns), stage.signal);
      if (text.trim()) stage.say(text);
      else if (calls.length === 0) throw new Error('The model answered with nothing.');

      // Every request needs a result, even when the turn is stopped part way.
      const results = calls.map(({ id }): ChatMessage => ({ role: 'tool', call_id: id, text: 'Interrupted.' }));
      turn.push({ role: 'assistant', text, calls, carried }, ...results);
      if (calls.length === 0) return;
      for (const [index, call] of calls.entries()) {
        Object.assign(results[index] ?? {}, { text: forModel(await resultOf(call, stage)) });
      }
    }
    throw new Error(`The model was stopped after ${LIMITS.modelSteps} steps, which is the limit for one message.`);
  };
}
