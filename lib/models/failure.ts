import type { APICallError } from 'ai';
import { maskSecrets } from '@/lib/base/secrets';

const MAX_QUOTED_LENGTH = 400;

/** Statuses that say nothing of the agent: a wrong key, no credit, an unknown model, a limit, or a server in trouble. */
const KEEPS_FROM_PLAYING = /^(40[1-489]|429|5\d\d)$/;

/** A model gave no usable answer. The message holds the provider's own words, with keys masked. */
export class ModelError extends Error {
  constructor(
    message: string,
    /** `outage` is no doing of the model's. `context` is a conversation that doesn't fit, and `limit` a reply that doesn't. */
    readonly kind: 'outage' | 'context' | 'limit' | 'answer',
  ) {
    super(message);
  }
}

export const contextError = (words = ''): ModelError =>
  new ModelError(
    `The tools and the conversation do not fit the model's context${words && `: ${words}`}`.replace(/\.?$/, '.'),
    'context',
  );

/** Masks before it cuts, so that no key is left in part. */
export function quotedWords(text: string): string {
  const words = maskSecrets(text).replace(/\s+/g, ' ').trim();
  return words.length > MAX_QUOTED_LENGTH ? `${words.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…` : words;
}

export function errorOf({ statusCode: status, message, responseBody, data, isRetryable }: APICallError): ModelError {
  // There is `data` when the body had the shape of that provider's errors, and `message` is then taken from it.
  const words = quotedWords(data ? message : responseBody || message);
  if (status === undefined || (status < 300 && isRetryable))
    return new ModelError(`The model's endpoint could not be reached: ${words}`, 'outage');
  if (status < 300) return new ModelError(`The model's endpoint did not answer as its API does: ${words}`, 'outage');
  if (status !== 429 && /context.(size|length|window)|prompt is too long|input token count/i.test(words))
    return contextError(words);
  const kind = KEEPS_FROM_PLAYING.test(String(status)) ? 'outage' : 'answer';
  return new ModelError(`The model's endpoint answered with HTTP ${status}: ${words}`, kind);
}

/** What the provider asked for, in seconds or as a date, or else a wait that doubles and is spread among callers. */
export function waitBeforeRetry({ responseHeaders: headers = {} }: APICallError, tries: number): number {
  const { 'retry-after-ms': ms, 'retry-after': after } = headers;
  const asked = [Number(ms), 1000 * Number(after), Date.parse(after ?? '') - Date.now()].find((wait) => wait >= 0);
  return asked ?? Math.min(60_000, 1000 * 2 ** tries) * (0.5 + Math.random() / 2);
}
