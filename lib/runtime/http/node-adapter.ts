import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { splitSandboxPath } from '@/lib/base/links';
import { chunksOf } from '@/lib/ledger/verify/lines';
import { attachBody } from '@/lib/protocols/http/body';
import { TextResponse } from '@/lib/protocols/http/text-response';
import { AGENT_PATH, isStrayCall } from './capture';
import type { ApiHandler } from './router';

export type NodeHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Serves the API straight from `node:http`. */
export function serveApi(api: ApiHandler): NodeHandler {
  return async (incoming, outgoing) => {
    const request = new Request(`http://localhost${incoming.url}`, { method: incoming.method });
    for (const [name, value] of Object.entries(incoming.headers)) request.headers.append(name, String(value));
    attachBody(request, () => incoming.iterator({ destroyOnReturn: false }));

    const response = await api(request);
    // Whatever is left of a body that was refused unread must not hold up the answer, or the next request.
    incoming.resume();
    const headers = Object.fromEntries(response.headers);
    if (!(response instanceof TextResponse)) {
      outgoing.writeHead(response.status, headers);
      await pipeline(response.body ? chunksOf(response.body) : [], outgoing);
    } else {
      const body = Buffer.from(response.content);
      headers['content-length'] = String(body.length);
      outgoing.writeHead(response.status, headers).end(body);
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
