import type { OpenAI } from 'openai';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import type { Carrying, ChatMessage, ModelReply } from '@/lib/base/tool-loop';

/** DeepSeek and llama.cpp use the first, Gemini the second, and Ollama and OpenRouter the rest. */
const CARRIED_MEMBERS = ['reasoning_content', 'extra_content', 'reasoning', 'reasoning_details'];

function carriedMembers(holder: unknown): object {
  const members = Object.entries(isRecord(holder) ? holder : {});
  return Object.fromEntries(members.filter(([name, value]) => CARRIED_MEMBERS.includes(name) && value !== null));
}

function pack(holder: object): Carrying {
  const carried = JSON.stringify(carriedMembers(holder));
  if (carried.length <= LIMITS.modelCarriedLength) return carried === '{}' ? {} : { carried };
  throw new Refusal(
    'model_unavailable',
    `The model's reasoning is over the limit of ${LIMITS.modelCarriedLength} characters.`,
  );
}

const unpack = ({ carried = '' }: Carrying): object => carriedMembers(tryParseJson(carried));

/** Arguments that are not a JSON object go back as `{}`, since an endpoint refuses a conversation that holds them. */
export function toWire(message: ChatMessage): OpenAI.ChatCompletionMessageParam {
  const { role, text, calls = [], call_id = '' } = message;
  if (role === 'tool') return { role, content: text, tool_call_id: call_id };
  if (role === 'user') return { role, content: text };
  if (calls.length === 0) return { role, content: text, ...unpack(message) };
  return {
    role,
    content: text || null,
    ...unpack(message),
    tool_calls: calls.map((call) => ({
      id: call.id,
      type: 'function',
      function: { name: call.name, arguments: isRecord(tryParseJson(call.input)) ? call.input : '{}' },
      ...unpack(call),
    })),
  };
}

/** Cut to the limits on a message, since it comes back as one in the next step. */
export function fromWire({ choices: [choice] }: OpenAI.ChatCompletion): ModelReply {
  if (!choice) throw new Error('The completion has no choice.');
  const { content, refusal, tool_calls } = choice.message;
  const cut = (text: string, most: number = LIMITS.modelTextLength): string => text.slice(0, most).toWellFormed();
  // Some endpoints give the arguments already parsed.
  const asText = (input: unknown): string => (typeof input === 'string' ? input : JSON.stringify(input ?? {}));
  return {
    text: cut(content ?? refusal ?? ''),
    ...pack(choice.message),
    calls: (tool_calls ?? [])
      .filter((call) => 'function' in call)
      .map((call, at) => ({
        id: cut(call.id || `call_${at}`, LIMITS.idLength),
        name: cut(call.function.name, LIMITS.idLength),
        input: cut(asText(call.function.arguments)),
        ...pack(call),
      })),
  };
}
