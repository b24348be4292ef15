import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { splitSandboxPath } from '@/lib/base/links';
import { chunksOf } from '@/lib/ledger/verify/lines';
import type { ApiRequest } from '@/lib/protocols/http/api-request';
import { TextResponse } from '@/lib/protocols/http/text-response';
import { AGENT_PATH, isStrayCall } from './capture';
import type { ApiHandler } from './router';

export type NodeHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

function fromNodeRequest(incoming: IncomingMessage): ApiRequest {
  const { headers } = incoming;
  return {
    method: incoming.method ?? 'GET',
    url: new URL(`http://localhost${incoming.url}`),
    headers: {
      get: (name) => headers[name]?.toString() ?? null,
      entries: () => Object.entries(headers).map(([name, value]) => [name, String(value)]),
    },
    // Most bodies arrive whole with their headers.
    chunks: () =>
      incoming.complete && incoming.readableLength > 0
        ? [incoming.read()]
        : incoming.iterator({ destroyOnReturn: false }),
    received: undefined,
  };
}

/** Serves the API straight from `node:http`. */
export function serveApi(api: ApiHandler): NodeHandler {
  let turn: Promise<void> | undefined;
  return async (incoming, outgoing) => {
    // Calls that arrive together take each step together, while the processor still has that step's code at hand.
    turn ??= nextTurn().then(() => {
      turn = undefined;
    });
    await turn;
    const response = await api(fromNodeRequest(incoming));
    // Whatever is left of a body that was refused unread must not hold up the answer, or the next request.
    incoming.resume();
    const headers = Object.fromEntries(response.headers);
    if (!(response instanceof TextResponse)) {
      outgoing.writeHead(response.status, headers);
      await pipeline(response.body ? chunksOf(response.body) : [], outgoing);
    } else {
      headers['content-length'] = String(response.content.length);
      outgoing.writeHead(response.status, headers).end(response.content);
    }
  };
}

const OTHER_API_PATH = /^\/(api\/(?!auth)|\.well-known\/|health$)/;

/** Calls reach the same handlers as through Next.js, without its router, which costs more than they do. */
export function apiFirst(api: NodeHandler, next: NodeHandler, direct: boolean): NodeHandler {
  return (request, response) => {
    const { path } = splitSandboxPath(request.url?.split('?', 1)[0] ?? '/');
    const isApi = AGENT_PATH.test(path) || OTHER_API_PATH.test(path);
    return ((direct && isApi) || isStrayCall(request.method, path) ? api : next)(request, response);
  };
}
