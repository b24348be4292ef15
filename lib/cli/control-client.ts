import { controlRequest } from '@/lib/base/control-request';
import { isRecord } from '@/lib/base/json';
import { messageOf, StartupError } from '@/lib/base/startup-error';
import type { ControlArguments, ControlOutput, ControlRoute } from '@/lib/control/route-types';
import { findOperatorKey } from '@/lib/runtime/secrets';
import { processEnvironment, readSettings, type Settings } from '@/lib/runtime/settings';
import { UsageError } from './usage-error';

const ANSWER_TIMEOUT_MS = 30_000;

export interface RemoteOptions {
  url?: string;
  dataDir?: string;
  /** For a server that this process started. */
  operatorKey?: string;
  json?: boolean;
}

export function baseUrlOf(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError(`"${text}" is not a base URL such as http://127.0.0.1:3000.`);
  return (url.origin + url.pathname).replace(/\/+$/, '');
}

const settingsOf = ({ dataDir }: RemoteOptions): Settings => readSettings({ dataDir }, processEnvironment());

export function serverBase(options: RemoteOptions): string {
  return baseUrlOf(options.url ?? `http://127.0.0.1:${settingsOf(options).port}`);
}

/** Fetches, and turns a failure or a refusal into one line. The timeout covers the wait for an answer, not a long download. */
export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const waiting = new AbortController();
  const timer = setTimeout(
    () => waiting.abort(new Error(`no answer in ${ANSWER_TIMEOUT_MS / 1000} s`)),
    ANSWER_TIMEOUT_MS,
  );
  const response = await fetch(url, { ...init, signal: waiting.signal })
    .catch((error: Error) => {
      throw new StartupError(
        `Cannot reach ${new URL(url).origin} (${messageOf(error.cause ?? error)}). Is the server running?`,
      );
    })
    .finally(() => clearTimeout(timer));
  if (response.ok) return response;
  const body: unknown = await response.json().catch(() => undefined);
  const refusal =
    isRecord(body) && isRecord(body.error)
      ? `${body.error.message} ${body.error.hint}`
      : `It answered ${response.status}.`;
  throw new StartupError(`${url}: ${messageOf(refusal)}`);
}

/** Calls a control action with the operator key. Throws a `StartupError` for a refusal, or when no server answers. */
export async function callControl<Route extends ControlRoute>(
  options: RemoteOptions,
  route: Route,
  ...[input]: ControlArguments<Route>
): Promise<ControlOutput<Route>> {
  const { method, path, body } = controlRequest(route, input);
  const base = serverBase(options);
  const response = await request(base + path, {
    method,
    headers: {
      authorization: `Bearer ${options.operatorKey ?? findOperatorKey(settingsOf(options))}`,
      'content-type': 'application/json',
    },
    body: body && JSON.stringify(body),
    redirect: 'error',
  });
  return (await response.json().catch(() => {
    throw new StartupError(`${base} did not answer as a Fareground server does.`);
  })) as ControlOutput<Route>;
}
