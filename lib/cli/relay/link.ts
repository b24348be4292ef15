import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { SECOND_MS } from '@/lib/base/clock';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { quoted } from '@/lib/base/refusal';
import { StartupError } from '@/lib/base/startup-error';
import { UsageError } from '@/lib/cli/usage-error';
import type { OperationListing } from '@/lib/protocols/documents/catalog';
import { declarationOf, type ToolCaller } from './tools';

/** What the platform expects of its own SDKs. */
const TIMING = { heartbeatMs: 30_000, firstRetryMs: 1000, longestRetryMs: 60_000 };
const HANDSHAKE_MS = 15_000;
const CLOSING_MS = 1000;
/** The platform accepts every handshake, and closes with this code once it has judged the secret. */
const POLICY_VIOLATION = 1008;
// Above the limit on a body, so that an oversized call is refused by the pipeline and the link survives it.
const LARGEST_MESSAGE = 4 * LIMITS.bodyBytes;

export interface Link {
  url: URL;
  secret: string;
  tools: OperationListing[];
  call: ToolCaller;
  log(line: string): void;
  signal: AbortSignal;
  timing?: typeof TIMING;
}

interface Ending {
  reason: string;
  /** Whether the platform took the tools. One that accepts a connection only to close it is still failing. */
  worked: boolean;
  /** Whether it refused who we are, which trying again won't change. */
  refused: boolean;
}

/** An address with no path gets the one that the platform's SDKs dial. `query` is added to any that it has. */
export function platformUrl(address: string, query: Record<'entity' | 'env', string | undefined>): URL {
  const url = URL.parse(address.replace(/^http/i, 'ws'));
  if (!url || !/^wss?:$/.test(url.protocol) || url.hash)
    throw new UsageError(`${quoted(address)} is not a WebSocket address such as wss://platos.example.com/ws/sdk.`);
  if (url.pathname === '/') url.pathname = '/ws/sdk';
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  return url;
}

async function answer({ call, log }: Link, { call_id, tool_name, params }: Record<string, unknown>): Promise<object> {
  const started = performance.now();
  const outcome = await call(typeof tool_name === 'string' ? tool_name : '', isRecord(params) ? params : {});
  const latency_ms = Math.round(performance.now() - started);
  log(`${quoted(tool_name)}: ${'result' in outcome ? 'ok' : outcome.code}, ${latency_ms} ms`);
  return 'result' in outcome
    ? { type: 'tool_result', call_id, result: outcome.result, latency_ms }
    : { type: 'tool_error', call_id, error: outcome.error };
}

/** One connection, from dialling to its end. */
function connect(link: Link): Promise<Ending> {
  const { url, secret, tools, log, signal, timing = TIMING } = link;
  const socket = new WebSocket(url, {
    headers: { authorization: `Bearer ${secret}` },
    handshakeTimeout: HANDSHAKE_MS,
    maxPayload: LARGEST_MESSAGE,
  });
  const ending: Ending = { reason: '', worked: false, refused: false };
  let heartbeat: NodeJS.Timeout | undefined;
  let registering: NodeJS.Timeout | undefined;
  let heard = true;
  let lastError: string | undefined;

  const send = (message: object): void => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
  const register = (): void => send({ type: 'tool_register', tools: tools.map(declarationOf) });
  const hangUp = (reason: string): void => {
    ending.reason ||= reason;
    socket.terminate();
  };
  const stop = (): void => {
    socket.close(1000);
    setTimeout(() => socket.terminate(), CLOSING_MS).unref();
  };

  // A connection that died on the way never closes by itself.
  function beat(): void {
    if (!heard) hangUp('The platform stopped answering');
    heard = false;
    send({ type: 'heartbeat', tools_health: {} });
    if (socket.readyState === WebSocket.OPEN) socket.ping();
  }

  function receive(message: unknown): void {
    if (!isRecord(message)) {
      log('Ignored a message that is not a JSON object.');
    } else if (message.type === 'tool_call' && typeof message.call_id === 'string') {
      void answer(link, message).then(send);
    } else if (message.type === 'tools_registered') {
      ending.worked = true;
      log(`The platform registered ${tools.length} tools.`);
    } else if (message.type === 'register_throttled') {
      const wait = Math.min(Math.max(Number(message.retry_after_ms) || 0, timing.firstRetryMs), timing.longestRetryMs);
      log(`Registration was throttled. Trying again in ${wait / SECOND_MS} s.`);
      clearTimeout(registering);
      registering = setTimeout(register, wait);
    } else if (message.type === 'error') {
      lastError = String(message.error).slice(0, 500);
      log(`The platform reports an error: ${lastError}`);
    }
  }

  signal.addEventListener('abort', stop);
  socket.on('open', () => {
    register();
    heartbeat = setInterval(beat, timing.heartbeatMs);
  });
  socket.on('message', (data) => {
    heard = true;
    receive(tryParseJson(String(data)));
  });
  socket.on('pong', () => {
    heard = true;
  });
  socket.on('unexpected-response', (_request, { statusCode }) => {
    ending.refused = statusCode === 401 || statusCode === 403;
    hangUp(`The platform answered with HTTP ${statusCode}`);
  });
  socket.on('error', (error: NodeJS.ErrnoException) =>
    hangUp(`The connection failed (${error.message || error.code})`),
  );
  return new Promise((resolve) => {
    socket.on('close', (code, why) => {
      clearInterval(heartbeat);
      clearTimeout(registering);
      signal.removeEventListener('abort', stop);
      if (code === POLICY_VIOLATION) {
        ending.refused = true;
        ending.reason = `The platform refused the connection (${lastError ?? (String(why) || `code ${code}`)})`;
      }
      resolve({ ...ending, reason: ending.reason || `The connection closed (code ${code})` });
    });
  });
}

/** Serves the tools until the signal, reconnecting with back-off. Only a refusal of the secret or the entity ends it sooner. */
export async function keepLinked(link: Link): Promise<void> {
  const { log, signal, timing = TIMING } = link;
  for (let failures = 0; !signal.aborted; failures++) {
    const { reason, worked, refused } = await connect(link);
    if (signal.aborted) return;
    if (refused) throw new StartupError(`${reason}. Check FAREGROUND_RELAY_SECRET, and the entity.`);
    if (worked) failures = 0;
    const wait = Math.min(timing.firstRetryMs * 2 ** failures, timing.longestRetryMs);
    log(`${reason}. Reconnecting in ${wait / SECOND_MS} s.`);
    await sleep(wait, undefined, { signal }).catch(() => undefined);
  }
}
