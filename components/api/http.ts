import { isRecord, tryParseJson } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export function refusalIn(answer: unknown): RefusalError | undefined {
  return isRecord(answer) && isRecord(answer.error) ? (answer.error as unknown as RefusalError) : undefined;
}

export function failureOf(response: Response, answer: unknown): Error {
  return new Error(refusalIn(answer)?.message ?? `The server answered with HTTP ${response.status}, and no reason.`);
}

/** `fetch`, with a message for a person when nothing answers. */
export async function reach(url: string, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(url, { cache: 'no-store', ...init });
  } catch (cause) {
    throw new Error('The server did not answer. Check that it is still running.', { cause });
  }
}

export async function sendJson(
  method: Method,
  url: string,
  { body, token, signal }: { body?: unknown; token?: string; signal?: AbortSignal } = {},
): Promise<{ response: Response; answer: unknown }> {
  const headers = new Headers();
  if (body !== undefined) headers.set('content-type', 'application/json');
  if (token) headers.set('authorization', `Bearer ${token}`);
  const response = await reach(url, { method, headers, body: JSON.stringify(body), signal });
  return { response, answer: tryParseJson(await response.text()) };
}

/** For documents and the control API, where a refusal is a failure. */
export async function request<Answer>(
  method: Method,
  url: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Answer> {
  const { response, answer } = await sendJson(method, url, { body, signal });
  if (!response.ok || answer === undefined) throw failureOf(response, answer);
  return answer as Answer;
}
