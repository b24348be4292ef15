import { once } from 'node:events';
import http, { type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { SECOND_MS } from '@/lib/base/clock';
import { messageOf } from '@/lib/base/startup-error';
import { PROFILE_PATH } from '@/lib/protocols/ucp/profile';
import { isLoopbackName } from '@/lib/runtime/http/origins';

/** Longer than the longest delay that a fault can add. */
const ANSWER_SECONDS = 180;

function refuse(response: ServerResponse, status: number, code: string, content: string): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ code, content }));
}

async function forward(seller: string, own: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const target = new URL(seller + own.pathname + own.search);
  const isProfile = request.method === 'GET' && own.pathname === PROFILE_PATH;
  const onward = (target.protocol === 'https:' ? https : http).request(target, {
    method: request.method,
    headers: { ...request.headers, host: target.host, ...(isProfile && { 'accept-encoding': 'identity' }) },
    signal: AbortSignal.timeout(ANSWER_SECONDS * SECOND_MS),
    // A socket that is used once can only close because the server closed it, which is how a fault loses an answer.
    agent: false,
  });
  request.on('error', (error) => onward.destroy(error)).pipe(onward);
  const [answer] = (await once(onward, 'response')) as [IncomingMessage];
  onward.on('error', () => response.destroy());
  if (!isProfile || answer.statusCode !== 200)
    return pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers));

  const { 'content-length': _stale, ...headers } = answer.headers;
  // Behind a public URL, the server names itself otherwise than it was reached.
  const profile = (await text(answer)).replace(/("endpoint":")[^"]*?\/agents\/[^/"]+/g, `$1${own.origin}`);
  response.writeHead(200, headers).end(profile);
}

/** A server whose root is one seller's path. It adds no credential, and passes on everything but the profile's endpoints unchanged. */
export function sellerOrigin(seller: string): Server {
  return http.createServer((request, response) => {
    // Parsing resolves any dot segments, so the path stays below the seller's.
    const own = request.url?.startsWith('/') ? URL.parse(`http://${request.headers.host}${request.url}`) : null;
    if (!own || !isLoopbackName(own.hostname))
      return refuse(
        response,
        403,
        'host_not_allowed',
        'This origin answers only for a loopback name, such as 127.0.0.1.',
      );
    forward(seller, own, request, response).catch((error: unknown) => {
      const wasDropped = error instanceof Error && 'code' in error && error.code === 'ECONNRESET';
      if (wasDropped || response.headersSent) response.destroy();
      else refuse(response, 502, 'service_unavailable', `${seller} did not answer: ${messageOf(error)}`);
    });
  });
}
