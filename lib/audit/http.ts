// The auditor is an outside client. Nothing in this folder imports the seller's code, and the linter holds that.

export type Send = (url: string, init: RequestInit) => Promise<Response>;

export interface Answer {
  status: number;
  body: unknown;
}

/** The audit could not be carried out, as opposed to the seller failing a vector. */
export class AuditError extends Error {}

const TIMEOUT_MS = 25_000;

/** The value at a dotted path of some JSON that nothing is known about. */
export function at(value: unknown, path: string): unknown {
  return path
    .split('.')
    .reduce((inner, key) => (typeof inner === 'object' && inner !== null ? Reflect.get(inner, key) : undefined), value);
}

export async function exchange(
  send: Send,
  method: string,
  url: string,
  bearer?: string,
  body?: unknown,
  more: Record<string, string> = {},
): Promise<Answer> {
  const headers = { 'content-type': 'application/json', ...(bearer && { authorization: `Bearer ${bearer}` }), ...more };
  let response: Response;
  let text: string;
  try {
    response = await send(url, {
      method,
      headers,
      body: JSON.stringify(body),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch (error) {
    return {
      status: 0,
      body: { error: { code: 'no_answer', message: String(at(error, 'cause.message') ?? at(error, 'message')) } },
    };
  }
  try {
    return { status: response.status, body: JSON.parse(text) };
  } catch {
    return { status: response.status, body: text };
  }
}

/** For a step on the way to a vector, which has to work. */
export function required(answer: Answer, step: string): unknown {
  if (answer.status >= 200 && answer.status < 300) return answer.body;
  throw new AuditError(`${step} failed: ${at(answer.body, 'error.message') ?? `status ${answer.status}`}`);
}
