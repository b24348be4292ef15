import { isRecord, type JsonObject, tryParseJson } from './json';

interface Carrying {
  /** The reply with its reasoning and signatures, which the model must be given back unchanged. */
  carried?: string | undefined;
}

export interface ToolRequest {
  id: string;
  name: string;
  /** JSON, if the model got it right. */
  input: string;
}

export interface ModelReply extends Carrying {
  text: string;
  calls: ToolRequest[];
}

export interface ChatMessage extends Carrying {
  role: 'user' | 'assistant' | 'tool';
  text: string;
  calls?: ToolRequest[] | undefined;
  call_id?: string | undefined;
}

export interface ToolLoop {
  /** One step, given this turn so far. */
  ask(turn: ChatMessage[]): Promise<ModelReply>;
  /** A refusal is a result like any other. */
  call(name: string, input: JsonObject): Promise<object>;
  say(text: string): void;
  maxSteps: number;
  /** Without it, every result is passed on whole. */
  longestResult?: number;
}

/** A mistake of the model's is told to it, so that it can try again. */
async function resultOf({ name, input }: ToolRequest, { call, longestResult = Infinity }: ToolLoop): Promise<string> {
  const parsed = tryParseJson(input.trim() || '{}');
  const message = `The arguments are not a JSON object, so nothing was called: ${input.slice(0, 200).toWellFormed()}`;
  const text = JSON.stringify(isRecord(parsed) ? await call(name, parsed as JsonObject) : { error: { message } });
  return text.length > longestResult ? `${text.slice(0, longestResult - 12)} [cut short]` : text;
}

/**
 * Lets a model call tools until it answers in words alone, adding each step to `turn`, which is a valid conversation
 * whenever it is stopped. Throws when the model answers with nothing or runs out of steps.
 */
export async function runToolLoop(turn: ChatMessage[], loop: ToolLoop): Promise<void> {
  for (let step = 0; step < loop.maxSteps; step++) {
    const { text, calls, carried } = await loop.ask(turn);
    if (text.trim()) loop.say(text);
    else if (calls.length === 0) throw new Error('The model answered with nothing.');

    const results = calls.map(({ id }): ChatMessage => ({ role: 'tool', call_id: id, text: 'Interrupted.' }));
    turn.push({ role: 'assistant', text, calls, carried }, ...results);
    if (calls.length === 0) return;
    for (const [index, call] of calls.entries())
      Object.assign(results[index] ?? {}, { text: await resultOf(call, loop) });
  }
  throw new Error(`The model was stopped after ${loop.maxSteps} steps, which is the limit for one message.`);
}
