import type { HeaderSource } from '@/lib/protocols/http/route';
import type { Settings } from '@/lib/runtime/settings';

type OriginSettings = Pick<Settings, 'publicOrigin' | 'allowedHosts' | 'allowedOrigins'>;

/** Set by the launcher on every request, over whatever the client sent. */
export const CLIENT_HEADER = 'x-fareground-client';
export const REQUEST_HEADER = 'x-fareground-request';
export const ORIGIN_HEADER = 'x-fareground-origin';

/** Judges by spelling alone, and resolves nothing. */
export function isLoopbackName(hostname: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d{1,3}){3}|\[::1\])$/.test(hostname);
}

/** Only a name that the operator chose, or a page elsewhere could reach this server by rebinding its own name. */
export function originOfHost(settings: OriginSettings, protocol: string, host: string | undefined): string | undefined {
  const url = /^[\w.:[\]-]+$/.test(host ?? '') ? URL.parse(`${protocol}://${host}`) : null;
  return url &&
    (isLoopbackName(url.hostname) ||
      settings.allowedHosts.some((allowed) => [allowed, `dns-aid.${allowed}`].includes(url.hostname)))
    ? url.origin
    : undefined;
}

/** Behind a public URL, the operator can still open the pages on the machine itself. */
export function isOwnOrigin(settings: OriginSettings, origin: string, headers: HeaderSource): boolean {
  return (
    origin === headers.get(ORIGIN_HEADER) || origin === originOfHost(settings, 'http', headers.get('host') ?? undefined)
  );
}

/** Whether that origin's pages may call agents: loopback ones, and those that the operator listed. */
export function isAllowedOrigin(settings: OriginSettings, origin: string): boolean {
  const url = URL.parse(origin);
  return (
    settings.allowedOrigins.includes(origin) ||
    (url !== null && /^https?:$/.test(url.protocol) && isLoopbackName(url.hostname))
  );
}
