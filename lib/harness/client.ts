import { controlRequest } from '@/lib/base/control-request';
import { isRecord } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';
import { messageOf, StartupError } from '@/lib/base/startup-error';
import type { ControlArguments, ControlOutput, ControlRoute } from '@/lib/control/route-types';

const ANSWER_TIMEOUT_MS = 30_000;
/** A draw is limited by its steps, and a busy machine may take minutes over them. Node's fetch waits for five at most. */
const DRAW_TIMEOUT_MS = 290_000;

/** A refusal, or a server that did not answer. */
export class FaregroundError extends StartupError {
  constructor(
    message: string,
    /** Absent when there was no answer, or one that is not a refusal. */
    readonly refusal?: RefusalError,
  ) {
    super(message);
  }

  /** The refusal's code. */
  get code(): RefusalError['code'] | undefined {
    return this.refusal?.code;
  }
}

/** Fetches, and throws a `FaregroundError` for anything but success. The timeout covers the wait for an answer, not a long download. */
export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const waiting = new AbortController();
  const limit = /\/api\/control\/(runs|draws)$/.test(url) ? DRAW_TIMEOUT_MS : ANSWER_TIMEOUT_MS;
  const timer = setTimeout(() => waiting.abort(new Error(`no answer in ${limit / 1000} s`)), limit);
  const response = await fetch(url, { ...init, signal: waiting.signal })
    .catch((error: Error) => {
      throw new FaregroundError(
        `Cannot reach ${new URL(url).origin} (${messageOf(error.cause ?? error)}). Is the server running?`,
      );
    })
    .finally(() => clearTimeout(timer));
  if (response.ok) return response;

  const body: unknown = await response.json().catch(() => undefined);
  const refusal = isRecord(body) && isRecord(body.error) ? (body.error as unknown as RefusalError) : undefined;
  const why = refusal ? `${refusal.message} ${refusal.hint}` : `It answered ${response.status}.`;
  throw new FaregroundError(`${url}: ${messageOf(why)}`, refusal);
}

/** Sends JSON and reads JSON, and follows no redirect, since it may carry a key. */
export async function send(
  method: string,
  url: string,
  bearer: string | undefined,
  body: object | undefined,
): Promise<unknown> {
  const response = await request(url, {
    method,
    headers: { 'content-type': 'application/json', ...(bearer !== undefined && { authorization: `Bearer ${bearer}` }) },
    body: body && JSON.stringify(body),
    redirect: 'error',
  });
  return response.json().catch(() => {
    throw new FaregroundError(`${new URL(url).origin} did not answer as a Fareground server does.`);
  });
}

/** Calls a control action by its method and path, as in `control('POST /mandates', { cap_minor: 30000, currency: 'EUR' })`. */
export type Control = <Route extends ControlRoute>(
  route: Route,
  ...input: ControlArguments<Route>
) => Promise<ControlOutput<Route>>;

/** The control API of the sandbox at `base`, under its owner's key or the operator's. */
export function controlOf(base: string, key: string): Control {
  return async <Route extends ControlRoute>(route: Route, ...[input]: ControlArguments<Route>) => {
    const { method, path, body } = controlRequest(route, input);
    return (await send(method, base + path, key, body)) as ControlOutput<Route>;
  };
}
