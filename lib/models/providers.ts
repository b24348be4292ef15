import type { LanguageModel, ModelMessage } from 'ai';

export const REASONING_EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;
export type ReasoningEffort = (typeof REASONING_EFFORTS)[number];

export type ProviderOptions = NonNullable<ModelMessage['providerOptions']>;

/** Both are always given, or the library would read them from variables that were meant for another address. */
interface Connection {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

export interface Provider {
  /** Its name in the table of prices. */
  priceId?: string;
  /** Its tools are in strict mode unless they say otherwise, and its models then fill in optional fields. */
  strictByDefault?: true;
  keyVariables: string[];
  urlVariables: string[];
  defaultUrl?: string;
  /** Adds the API's path to an address, since each provider's own client takes one with or without it. */
  baseUrl?(given: string): string;
  /** Loads the provider's package, which only a process that asks a model pays for. */
  connect(name: string, connection: Connection): Promise<LanguageModel>;
  options(name: string, effort: ReasoningEffort | undefined): ProviderOptions;
}

const endingIn =
  (path: string) =>
  (given: string): string =>
    /\/v1\w*$/.test(given) ? given : given + path;

const openai = (api: 'responses' | 'chat'): Provider => ({
  priceId: 'openai',
  strictByDefault: true,
  keyVariables: ['OPENAI_API_KEY'],
  urlVariables: ['OPENAI_BASE_URL'],
  defaultUrl: 'https://api.openai.com/v1',
  connect: async (name, connection) => (await import('@ai-sdk/openai')).createOpenAI(connection)[api](name),
  // A conversation holds a run's tokens, so it is not left with the provider. Reasoning then travels encrypted.
  options: (_name, reasoningEffort) => ({ openai: { store: false, reasoningEffort } }),
});

const azure = (api: 'responses' | 'chat'): Provider => ({
  priceId: 'azure',
  strictByDefault: true,
  keyVariables: ['AZURE_OPENAI_API_KEY', 'AZURE_API_KEY'],
  urlVariables: ['AZURE_OPENAI_ENDPOINT'],
  baseUrl: (given) => `${given.replace(/\/openai(\/v1)?$/, '')}/openai/v1`,
  connect: async (name, connection) => (await import('@ai-sdk/azure')).createAzure(connection)[api](name),
  options(_name, reasoningEffort) {
    // A deployment's name doesn't show whether its model reasons, and an effort does.
    const options = { store: false, reasoningEffort, forceReasoning: reasoningEffort && true };
    return { azure: options, openai: options };
  },
});

/** Models from before adaptive thinking take a budget of tokens in place of an effort. */
const THINKING_BUDGET = { none: 0, minimal: 1024, low: 2048, medium: 8192, high: 16_384, xhigh: 24_576, max: 24_576 };

const anthropic: Provider = {
  priceId: 'anthropic',
  keyVariables: ['ANTHROPIC_API_KEY'],
  urlVariables: ['ANTHROPIC_BASE_URL'],
  defaultUrl: 'https://api.anthropic.com/v1',
  baseUrl: endingIn('/v1'),
  connect: async (name, connection) => (await import('@ai-sdk/anthropic')).createAnthropic(connection)(name),
  options(name, effort) {
    const thinking =
      effort === 'none'
        ? { thinking: { type: 'disabled' } }
        : /claude-3|-4(-[015])?(-\d{8})?$/.test(name)
          ? effort && { thinking: { type: 'enabled', budgetTokens: THINKING_BUDGET[effort] } }
          : effort && { thinking: { type: 'adaptive' }, effort: effort === 'minimal' ? 'low' : effort };
    // Each step sends the steps before it again, and Anthropic caches only when asked.
    return { anthropic: { cacheControl: { type: 'ephemeral' }, ...thinking } };
  },
};

const google: Provider = {
  priceId: 'google',
  keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
  urlVariables: ['GOOGLE_GEMINI_BASE_URL'],
  defaultUrl: 'https://generativelanguage.googleapis.com/v1beta',
  baseUrl: endingIn('/v1beta'),
  connect: async (name, connection) => (await import('@ai-sdk/google')).createGoogleGenerativeAI(connection)(name),
  options(name, effort): ProviderOptions {
    if (!effort) return {};
    const takesBudget = effort === 'none' || name.includes('gemini-2');
    const amount = takesBudget ? { thinkingBudget: THINKING_BUDGET[effort] } : { thinkingLevel: effort };
    return { google: { thinkingConfig: amount } };
  },
};

const mistral: Provider = {
  priceId: 'mistral',
  keyVariables: ['MISTRAL_API_KEY'],
  urlVariables: ['MISTRAL_BASE_URL'],
  defaultUrl: 'https://api.mistral.ai/v1',
  baseUrl: endingIn('/v1'),
  connect: async (name, connection) => (await import('@ai-sdk/mistral')).createMistral(connection)(name),
  options: (_name, reasoningEffort) => ({ mistral: { reasoningEffort } }),
};

const openrouter: Provider = {
  priceId: 'openrouter',
  keyVariables: ['OPENROUTER_API_KEY'],
  urlVariables: ['OPENROUTER_BASE_URL'],
  defaultUrl: 'https://openrouter.ai/api/v1',
  connect: async (name, connection) => (await import('@openrouter/ai-sdk-provider')).createOpenRouter(connection)(name),
  options: (_name, effort) => ({ openrouter: { usage: { include: true }, reasoning: effort && { effort } } }),
};

/** By the prefix of a model's name. */
export const PROVIDERS: Record<string, Provider> = {
  openai: openai('responses'),
  'openai-chat': openai('chat'),
  azure: azure('responses'),
  'azure-chat': azure('chat'),
  anthropic,
  google,
  gemini: google,
  mistral,
  openrouter,
};
