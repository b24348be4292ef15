import { isRecord, tryParseJson } from '@/lib/base/json';
import type { Provider } from './providers';

/** What an address has shown of its dialect. */
interface Dialect {
  /** OpenAI's reasoning models refuse `max_tokens`, also behind a proxy, and Ollama reads nothing else. */
  limit: 'max_tokens' | 'max_completion_tokens';
  /** A server wants its reasoning back under the name that it gave it. */
  reasoning: 'reasoning_content' | 'reasoning';
}

const dialects = new Map<string, Dialect>();

/** Renames what the library sends, and takes a call's arguments as an object too, which some local servers give. */
function inDialect(send: typeof fetch, dialect: Dialect): typeof fetch {
  const post: typeof fetch = (url, init) => {
    const { max_tokens: limit, messages, ...rest } = JSON.parse(String(init?.body));
    const renamed = messages.map(({ reasoning_content: reasoning, ...message }: Record<string, unknown>) => ({
      ...message,
      [dialect.reasoning]: reasoning,
    }));
    return send(url, { ...init, body: JSON.stringify({ ...rest, messages: renamed, [dialect.limit]: limit }) });
  };
  const exchange: typeof fetch = async (url, init) => {
    const { limit } = dialect;
    const response = await post(url, init);
    const text = await response.text();
    if (response.status === 400 && limit === 'max_tokens' && /unsupported.*max_tokens/is.test(text)) {
      dialect.limit = 'max_completion_tokens';
      return exchange(url, init);
    }
    const mended = JSON.stringify(tryParseJson(text), (key, value: unknown) => {
      if (key === 'reasoning' && typeof value === 'string') dialect.reasoning = key;
      return key === 'arguments' && isRecord(value) ? JSON.stringify(value) : value;
    });
    return new Response(mended ?? text, response);
  };
  return exchange;
}

/** Any address that speaks OpenAI's Chat Completions. */
export const COMPATIBLE: Provider = {
  keyVariables: [],
  urlVariables: [],
  async connect(name, { baseURL, apiKey, fetch }) {
    const dialect = dialects.get(baseURL + name) ?? { limit: 'max_tokens', reasoning: 'reasoning_content' };
    dialects.set(baseURL + name, dialect);
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    // Only under this name does the library send back the thought signatures of a Gemini behind a proxy.
    return createOpenAICompatible({ name: 'google', baseURL, apiKey, fetch: inDialect(fetch, dialect) })(name);
  },
  options: (_name, reasoningEffort) => ({ openaiCompatible: { reasoningEffort } }),
};
