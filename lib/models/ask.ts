import { setTimeout as sleep } from 'node:timers/promises';
import type { Tool } from '@modelcontextprotocol/server';
import type { JSONSchema7, ToolSet } from 'ai';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { speechIn } from '@/lib/base/speech';
import { messageOf } from '@/lib/base/startup-error';
import type { ChatMessage, ModelReply } from '@/lib/base/tool-loop';
import { contextError, errorOf, ModelError, quotedWords, waitBeforeRetry } from './failure';
import { carriedOf, modelMessagesOf } from './messages';
import type { Model } from './model';
import { costOf, type Usage } from './usage';

/** A longer wait is for a quota that this test will not see renewed. */
const MAX_RETRY_WAIT_MS = 300_000;

export interface Question {
  instructions: string;
  tools?: Tool[] | undefined;
  messages: ChatMessage[];
  signal: AbortSignal;
  /** Is told of every answer that was paid for, even one that is then refused. */
  onStep?(step: Step): void;
}

export interface Step extends ModelReply {
  /** What it thought, where the provider shows that. None of it is in `text`. */
  thinking: string;
  usage: Usage;
  /** Settings that this model doesn't take, and that were left out. */
  ignored: string[];
}

/** Ollama cuts a prompt to its context, a power of two, and says nothing. No text averages five characters a token. */
function wasCut(read: number, { messages, tools }: Question): boolean {
  const fillsContext = read >= 2000 && 2 ** Math.ceil(Math.log2(read)) - read < 8;
  const sent = JSON.stringify([messages, tools], (key, value: unknown) => (key === 'carried' ? undefined : value));
  return fillsContext && sent.length > 5 * read;
}

async function generate(model: Model, { instructions, tools = [], messages, signal }: Question) {
  // The library would print these on standard output, which `--json` needs for itself.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const [{ generateText, jsonSchema }, { patientFetch }] = await Promise.all([import('ai'), import('./patient-fetch')]);
  const { provider, name, url, key = 'none', maxOutputTokens, temperature, reasoningEffort } = model;
  const offered = tools.map(({ name, description, inputSchema }): [string, ToolSet[string]] => [
    name,
    { description, inputSchema: jsonSchema(inputSchema as JSONSchema7), strict: provider.strictByDefault && false },
  ]);
  return generateText({
    model: await provider.connect(name, { baseURL: url, apiKey: key, fetch: patientFetch }),
    system: instructions,
    messages: modelMessagesOf(messages),
    tools: Object.fromEntries(offered),
    providerOptions: provider.options(name, reasoningEffort),
    maxOutputTokens,
    temperature,
    abortSignal: signal,
    // The library's own retries pass over a Retry-After of a minute, which is the usual one.
    maxRetries: 0,
  });
}

/** When time runs out among the retries, the outage is what is thrown. */
async function withRetries(model: Model, question: Question): ReturnType<typeof generate> {
  const { signal } = question;
  let outage: ModelError | undefined;
  for (let tries = 0; ; tries += 1) {
    try {
      return await generate(model, question);
    } catch (error) {
      if (signal.aborted) throw outage ?? error;
      if (!(await import('ai')).APICallError.isInstance(error))
        throw new ModelError(`The model could not be asked: ${quotedWords(messageOf(error))}`, 'outage');
      outage = errorOf(error);
      const wait = waitBeforeRetry(error, tries);
      if (!error.isRetryable || outage.kind !== 'outage' || tries >= model.retries || wait > MAX_RETRY_WAIT_MS)
        throw outage;
      await sleep(wait, undefined, { signal }).catch(() => Promise.reject(outage));
    }
  }
}

/** One step of a model: its words, and the calls that it wants. Throws a `ModelError`, or the signal's reason. */
export async function askModel(model: Model, question: Question): Promise<Step> {
  const result = await withRetries(model, question);
  const { inputTokens: input_tokens = 0, outputTokens: output_tokens = 0, inputTokenDetails: cache } = result.usage;
  const stated = result.providerMetadata?.openrouter?.usage;
  const cached = { cache_read_tokens: cache.cacheReadTokens, cache_write_tokens: cache.cacheWriteTokens };
  const cost_usd =
    isRecord(stated) && typeof stated.cost === 'number'
      ? stated.cost
      : await costOf(model, { input_tokens, output_tokens, ...cached });
  const reply = result.response.messages.find((message) => message.role === 'assistant');
  const text = speechIn(result.text);
  const step: Step = {
    text,
    thinking: [result.reasoningText, result.text.replace(text, '')].join('\n').trim(),
    calls: result.toolCalls.map(({ toolCallId: id, toolName: name, input }) => ({
      id,
      name,
      input: typeof input === 'string' ? input : JSON.stringify(input),
    })),
    carried: reply && carriedOf(reply),
    usage: { turns: 1, input_tokens, output_tokens, cost_usd },
    ignored: (result.warnings ?? []).flatMap((warning) => (warning.type === 'unsupported' ? warning.feature : [])),
  };
  question.onStep?.(step);

  const { finishReason, rawFinishReason } = result;
  if (wasCut(input_tokens, question)) throw contextError();
  if (finishReason === 'length') {
    const limit = `the output limit of ${model.maxOutputTokens} tokens`;
    // A local server gives the same reason when its context fills up.
    throw output_tokens > 0 && output_tokens < 0.9 * model.maxOutputTokens
      ? new ModelError(`The model's reply was cut off before ${limit}, so its context is probably full.`, 'context')
      : new ModelError(`The model's reply was cut off at ${limit}.`, 'limit');
  }
  if (!text && step.calls.length === 0 && (finishReason === 'content-filter' || finishReason === 'error'))
    throw new ModelError(`The provider stopped the model's reply, with the reason ${rawFinishReason}.`, 'answer');
  return step;
}

export type Asking = Pick<Question, 'signal' | 'onStep'>;

/** Puts some data to a model, and gives the JSON object in its answer, if there is one. */
export async function askForJson(model: Model, instructions: string, data: object, asking: Asking): Promise<unknown> {
  const messages: ChatMessage[] = [{ role: 'user', text: JSON.stringify(data) }];
  const { text } = await askModel(model, { instructions, messages, ...asking });
  return tryParseJson(/\{[\s\S]*\}/.exec(text)?.[0] ?? '');
}
