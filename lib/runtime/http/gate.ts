import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { Clock } from '@/lib/base/clock';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Settings } from '@/lib/runtime/settings';
import { CLIENT_HEADER, ORIGIN_HEADER, originOfHost } from './origins';
import { createRateLimit } from './rate-limit';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

/** Each trusted proxy appends to a forwarded header. Whatever stands before those is the client's own claim. */
function forwarded(request: IncomingMessage, name: string, proxies: number): string | undefined {
  if (proxies === 0) return undefined;
  const values = String(request.headers[name] ?? '').split(',');
  return values.at(-Math.min(proxies, values.length))?.trim() || undefined;
}

/** An IPv6 client usually holds a whole /64. */
function clientOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)/, '');
  if (isIP(plain) !== 6) return plain;
  const [front = [], back = []] = plain.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...front, ...Array<string>(Math.max(0, 8 - front.length - back.length)).fill('0'), ...back];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(':');
}

/** Next.js would redirect a doubled or trailing slash, and a redirected POST loses its body. */
function tidyPath(url: string): string {
  const cut = url.includes('?') ? url.indexOf('?') : url.length;
  const path = url
    .slice(0, cut)
    .replace(/^https?:\/\/[^/]*/, '')
    .replace(/[/\\]+/g, '/')
    .replace(/\/$/, '');
  return (path.startsWith('/') ? path : `/${path}`) + url.slice(cut);
}

function isDecodable(url: string): boolean {
  try {
    return !decodeURIComponent(url.split('?', 1)[0] ?? '').includes('\0');
  } catch {
    return false;
  }
}

/** Runs before anything else: settles who is calling and at what address, and turns away what must go no further. */
export function createGate(settings: Settings, clock: Clock): (request: IncomingMessage) => Refusal | undefined {
  const rateLimit = createRateLimit(settings.rateLimit, clock);
  const { trustedProxies, publicOrigin } = settings;

  return (request) => {
    const { headers } = request;
    request.url = tidyPath(request.url ?? '/');

    const claimed = forwarded(request, 'x-forwarded-for', trustedProxies) ?? '';
    const client = clientOf(isIP(claimed) ? claimed : (request.socket.remoteAddress ?? ''));
    const host = forwarded(request, 'x-forwarded-host', trustedProxies) ?? headers.host;
    const protocol = forwarded(request, 'x-forwarded-proto', trustedProxies) === 'https' ? 'https' : 'http';
    const origin = publicOrigin ?? originOfHost(settings, protocol, host);
    if (origin === undefined)
      return new Refusal('host_not_allowed', `This server does not answer for the host ${quoted(host)}.`);

    headers[CLIENT_HEADER] = client;
    headers[ORIGIN_HEADER] = origin;
    // next-auth builds its addresses from these two.
    [headers['x-forwarded-proto'], headers['x-forwarded-host']] = origin.split('://');

    if (!METHODS.includes(request.method ?? '')) {
      return new Refusal('method_not_allowed', `No path takes ${request.method}.`, {
        hint: `Use one of ${METHODS.join(', ')}.`,
      });
    }
    if (!isDecodable(request.url))
      return new Refusal('request_invalid', 'The path is not validly percent-encoded.', { hint: 'Check the address.' });
    return request.url.startsWith('/_next/static/') ? undefined : rateLimit(client);
  };
}
