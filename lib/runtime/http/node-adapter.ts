import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { chunksOf } from '@/lib/ledger/verify/lines';
import type { ApiHandler } from './router';

/** Serves the API straight from `node:http`, for a server that has no pages. */
export function serveApi(api: ApiHandler): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  return async (incoming, outgoing) => {
    const { method = 'GET', url } = incoming;
    const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
    const body = method === 'GET' || method === 'HEAD' ? undefined : (Readable.toWeb(incoming) as ReadableStream);
    const init = { method, headers, body, duplex: 'half' };
    const response = await api(new Request(`http://localhost${url}`, init));
    // A body that was refused unread would otherwise be taken for the next request.
    if (!incoming.complete) response.headers.set('connection', 'close');
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    await pipeline(response.body ? chunksOf(response.body) : [], outgoing);
  };
}
