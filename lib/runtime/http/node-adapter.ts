import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { splitSandboxPath } from '@/lib/base/links';
import { chunksOf } from '@/lib/ledger/verify/lines';
import type { ApiRequest } from '@/lib/protocols/http/route';
import { TextResponse } from '@/lib/protocols/http/text-response';
import type { RouteTable } from './route-table';
import type { ApiHandler } from './router';

export type NodeHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

function fromNodeRequest(incoming: IncomingMessage): ApiRequest {
  const { headers, socket } = incoming;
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
    hasLeft: () => socket.destroyed,
  };
}

/** Serves the API straight from `node:http`. Through `@hono/node-server` a search takes about half as much again. */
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
      // Sent at once, so that a client can tell a download that breaks off from a server that is not there.
      outgoing.writeHead(response.status, headers).flushHeaders();
      outgoing.setTimeout(LIMITS.exportIdleSeconds * SECOND_MS);
      await pipeline(response.body ? chunksOf(response.body) : [], outgoing);
    } else {
      headers['content-length'] = String(response.content.length);
      outgoing.writeHead(response.status, headers).end(response.content);
    }
  };
}

/** Calls reach the same handlers as through Next.js, without its router, which costs more than they do. */
export function apiFirst(table: RouteTable, api: NodeHandler, next: NodeHandler, direct: boolean): NodeHandler {
  return (request, response) => {
    const address = table.addressOf(pathOf(request));
    const isApi = address.matches.length > 0 ? direct : table.isStray(request.method, address);
    return (isApi ? api : next)(request, response);
  };
}

/** The request's path below its sandbox's base, without the query. */
export const pathOf = ({ url = '/' }: IncomingMessage): string => splitSandboxPath(url.split('?', 1)[0] ?? '/').path;
