import { isIP } from 'node:net';

/** The origin, if DNS records can be published under its name. An address or a local name has none. */
export function domainOf(origin: string | undefined): URL | undefined {
  const url = origin === undefined ? undefined : new URL(origin);
  return url?.protocol === 'https:' &&
    url.hostname.includes('.') &&
    !isIP(url.hostname) &&
    !url.hostname.endsWith('.localhost')
    ? url
    : undefined;
}

export const portOf = ({ port }: URL): number => Number(port || 443);

export const agentName = ({ hostname }: URL, agentId: string): string => `${agentId}.${hostname}`;

export const tlsaName = (domain: URL): string => `_${portOf(domain)}._tcp.${domain.hostname}`;

/** Where a DNS-AID client looks for the keys of the records' signatures. */
export const keyHostOf = (hostname: string): string => `dns-aid.${hostname}`;
