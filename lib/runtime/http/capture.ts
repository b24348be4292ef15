import type { Kernel, Observed } from '@/lib/kernel/invocation';
import type { ApiRequest } from '@/lib/protocols/http/api-request';
import { readTextBody } from '@/lib/protocols/http/body';
import { TextResponse } from '@/lib/protocols/http/text-response';
import type { Traffic } from '@/lib/proving/traffic';

export const AGENT_PATH =
  /^\/(a2a|mcp|oauth\/mcp|current\/mcp|agents|api\/playground|checkout-sessions)(\/|$)|^\/\.well-known\/(agent|ucp)/;

/** Where clients look for MCP's older transport, and for OAuth's endpoints. */
const GUESSED_PATH =
  /^\/(sse|messages?|authorize|token|register)(\/|$)|^\/oauth(?!\/(authorize|register|token|mcp)$)(\/|$)/;

/** A call to an address that no agent has, such as the base URL itself. Next.js would answer it with a page. */
export const isStrayCall = (method: string | undefined, path: string): boolean =>
  /^\/(a2a|mcp)\/./.test(path) ||
  GUESSED_PATH.test(path) ||
  (method !== 'GET' && method !== 'HEAD' && !AGENT_PATH.test(path) && !/^\/(api\/|oauth\/|_)/.test(path));

const OAUTH_PATH = /^\/oauth\/(register|token)$|^\/\.well-known\/oauth-/;

const NOTHING = Buffer.alloc(0);

export interface Capture {
  observe(call: Observed): void;
  noteDropped(): void;
  /** Reads the answer, and returns one like it. */
  end(response: Response): Promise<Response>;
}

function protocolOf({ headers }: ApiRequest, path: string, body: Buffer): { protocol: string; version: string | null } {
  if (/\/(checkout-sessions(\/|$)|\.well-known\/ucp$)/.test(path)) return { protocol: 'ucp', version: null };
  if (OAUTH_PATH.test(path)) return { protocol: 'oauth', version: null };
  if (path.endsWith('/mcp'))
    return { protocol: 'mcp', version: headers.get('mcp-protocol-version')?.slice(0, 20) ?? null };
  if (!path.endsWith('/a2a')) return { protocol: 'rest', version: null };
  const method = /"method"\s*:\s*"([^"]*)"/.exec(body.toString())?.[1];
  return { protocol: 'a2a', version: method === undefined ? null : method.includes('/') ? '0.3' : '1.0' };
}

/** Records a request to an agent's path, whether or not it gets as far as an operation. */
export function beginCapture(
  kernel: Kernel,
  traffic: Traffic,
  request: ApiRequest,
  addressed: string,
  path: string,
): Capture | undefined {
  const isOAuth = OAUTH_PATH.test(path);
  if (!(AGENT_PATH.test(path) || isOAuth || isStrayCall(request.method, path)) || request.method === 'OPTIONS')
    return undefined;
  // A sandbox's OAuth metadata is asked for at the root, with the sandbox's path after the well-known name.
  const sandboxId = (isOAuth && /^\/\.well-known\/[^/]+\/s\/(\w+)/.exec(path)?.[1]) || addressed;
  const began = kernel.clock();
  let call: Observed | undefined;
  let dropped = false;

  return {
    observe(observed) {
      call = observed;
    },
    noteDropped() {
      dropped = true;
    },
    async end(response) {
      const read = response.body ? new TextResponse(await response.text(), response) : response;
      // Without this, strangers could push real sandboxes out of the log by naming ones that don't exist.
      const exists =
        call !== undefined || (await kernel.store.read.sandbox.count({ where: { id: sandboxId } }).catch(() => 0)) > 0;
      if (exists) {
        // A host whose credential has lapsed is refused before its call is read.
        if (response.status === 401 && !request.received) await readTextBody(request).catch(() => undefined);
        const body = request.received ?? NOTHING;
        const { protocol, version } = protocolOf(request, path, body);
        traffic.record(sandboxId, {
          began,
          durationMs: kernel.clock().getTime() - began.getTime(),
          protocol,
          version,
          method: request.method,
          path,
          authorization: request.headers.get('authorization'),
          request: body,
          status: dropped ? null : response.status,
          answer: read instanceof TextResponse ? read.content : NOTHING,
          call,
        });
      }
      return read;
    },
  };
}
