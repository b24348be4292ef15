import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { Clock } from '@/lib/base/clock';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import { unlessThrown } from '@/lib/base/unless-thrown';
import type { Settings } from '@/lib/runtime/settings';
import { pathOf } from './node-adapter';
import { CLIENT_HEADER, ORIGIN_HEADER, originOfHost } from './origins';
import type { OwnerOf } from './owners';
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
  if (isIP(address) !== 6 || !ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.toNormalizedString().split(':', 4).join(':') : parsed.toString();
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
  const path = unlessThrown(() => decodeURIComponent(url.split('?', 1)[0] ?? ''));
  return path !== undefined && !path.includes('\0');
}

/** Guests can be made at will, so theirs is enough for a person and no more. */
const RESERVE_PER_SECOND = 20;

/** When an address has used up its requests, an owner there still has some of their own, so no agent can lock its person out. */
function createAdmission(perSecond: number, clock: Clock, ownerOf: OwnerOf) {
  const [ofAddress, ofOwner] = [
    createRateLimit(perSecond, clock),
    createRateLimit(Math.min(perSecond, RESERVE_PER_SECOND), clock),
  ];
  return async (request: IncomingMessage, client: string): Promise<Refusal | undefined> => {
    if (request.url?.startsWith('/_next/static/')) return undefined;
    const refusal = ofAddress(client);
    if (!refusal || (pathOf(request) === '/health' && /^(GET|HEAD)$/.test(request.method ?? ''))) return undefined;
    const owner = await ownerOf(request.headers);
    return owner === undefined ? refusal : ofOwner(owner);
  };
}

/**
 * Runs before anything else. It tidies the path and sets the headers that say who is calling and at what address. It gives
 * the refusal for a foreign host, an unknown method, a malformed path or a client over its rate.
 */
export function createGate(
  settings: Settings,
  clock: Clock,
  ownerOf: OwnerOf,
): (request: IncomingMessage) => Refusal | Promise<Refusal | undefined> {
  const admit = createAdmission(settings.rateLimit, clock, ownerOf);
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
      return invalidRequest('The path is not validly percent-encoded.', 'Check the address.');
    return admit(request, client);
  };
}
