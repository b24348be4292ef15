import { controlRequest } from '@/lib/base/control-request';
import { isRecord, tryParseJson } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';
import type { ControlArguments, ControlOutput, ControlRoute, DocumentAt } from '@/lib/runtime/page-types';

export function refusalIn(answer: unknown): RefusalError | undefined {
  return isRecord(answer) && isRecord(answer.error) ? (answer.error as unknown as RefusalError) : undefined;
}

/** Nothing came from the server itself, so what was asked may or may not have been done. */
export class NoAnswer extends Error {}

/** Fired at the window when the server finds that the page's session is gone. */
export const SESSION_GONE = 'fareground:session-gone';

export function failureOf(response: Response, answer: unknown): Error {
  const refusal = refusalIn(answer);
  if (!refusal) return new NoAnswer(`The server answered with HTTP ${response.status}, and no reason.`);
  if (refusal.code === 'sign_in_required') window.dispatchEvent(new Event(SESSION_GONE));
  return new Error(refusal.message);
}

/** `fetch`, with a message for a person when nothing answers. */
export async function reach(url: string, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(url, { cache: 'no-store', ...init });
  } catch (cause) {
    throw new NoAnswer('The server did not answer. Check that it is still running.', { cause });
  }
}

export async function sendJson(
  method: string,
  url: string,
  { body, token, signal }: { body?: unknown; token?: string; signal?: AbortSignal } = {},
): Promise<{ response: Response; answer: unknown }> {
  const headers = new Headers();
  if (body !== undefined) headers.set('content-type', 'application/json');
  if (token) headers.set('authorization', `Bearer ${token}`);
  const response = await reach(url, { method, headers, body: JSON.stringify(body), signal });
  const text = await response.text().catch((cause: unknown) => {
    throw new NoAnswer('The connection closed with no answer. The call may still have been carried out.', { cause });
  });
  return { response, answer: tryParseJson(text) };
}

export type Path = `/${string}`;

async function answerOf(...sending: Parameters<typeof sendJson>): Promise<unknown> {
  const { response, answer } = await sendJson(...sending);
  if (!response.ok || answer === undefined) throw failureOf(response, answer);
  return answer;
}

/** Reads a public document below a sandbox's base. Throws the server's words for a refusal. */
export function getDocument<At extends Path>(basePath: string, path: At): Promise<DocumentAt<At>> {
  return answerOf('GET', basePath + path) as Promise<DocumentAt<At>>;
}

export type Control = <Route extends ControlRoute>(
  route: Route,
  ...rest: ControlArguments<Route, [signal?: AbortSignal]>
) => Promise<ControlOutput<Route>>;

/** Calls a sandbox's control API with the owner's cookie. Throws the server's words for a refusal. */
export function controlAt(basePath: string): Control {
  return <Route extends ControlRoute>(route: Route, ...[input, signal]: ControlArguments<Route, [AbortSignal?]>) => {
    const { method, path, body } = controlRequest(route, input);
    return answerOf(method, basePath + path, { body, signal }) as Promise<ControlOutput<Route>>;
  };
}
