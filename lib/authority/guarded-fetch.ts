import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';

const TIMEOUT_MS = 3000;
const MAX_BYTES = 64 * 1024;

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

export interface FetchPolicy {
  allowLoopback: boolean;
  resolve?: Resolver | undefined;
}

/** Its message is safe to show to the caller whose URL it was. */
export class FetchRefused extends Error {}

const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

/** Why this server must not connect there, or nothing when it may. */
export function addressProblem(address: string, protocol: string, allowLoopback: boolean): string | undefined {
  const parsed = ipaddr.process(address);
  const range = parsed.range();
  if (range === 'loopback')
    return allowLoopback ? undefined : 'it is on loopback, which needs FAREGROUND_ALLOW_LOOPBACK_SIGNERS=1';
  // All public IPv6 lies in 2000::/3; the rest includes forms that carry an IPv4 address.
  const isPublic = range === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3')));
  if (!isPublic) return 'its address is not a public one';
  return protocol === 'https:' ? undefined : 'it is not HTTPS';
}

async function vettedAddresses(
  url: URL,
  { allowLoopback, resolve = systemResolver }: FetchPolicy,
): Promise<LookupAddress[]> {
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && allowLoopback)) {
    throw new FetchRefused('it is not HTTPS (HTTP on loopback needs FAREGROUND_ALLOW_LOOPBACK_SIGNERS=1)');
  }
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await resolve(host).catch(() => []);
  if (addresses.length === 0) throw new FetchRefused('its name does not resolve');
  for (const { address } of addresses) {
    const problem = addressProblem(address, url.protocol, allowLoopback);
    if (problem) throw new FetchRefused(problem);
  }
  return addresses;
}

async function download(url: URL, policy: FetchPolicy, signal: AbortSignal): Promise<string> {
  const addresses = await vettedAddresses(url, policy);
  signal.throwIfAborted();
  // The socket gets the very addresses that were checked, so a name can't change in between.
  const pinned: LookupFunction = (_name, _options, done) => done(null, addresses);
  const options = {
    lookup: pinned,
    autoSelectFamily: true,
    agent: false,
    signal,
    headers: { accept: 'application/json' },
  };
  const request = (url.protocol === 'https:' ? https : http).get(url, options);
  try {
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    const status = response.statusCode ?? 0;
    if (status >= 300 && status < 400) throw new FetchRefused('it redirects, and redirects are not followed');
    if (status !== 200) throw new FetchRefused(`it answered ${status}`);

    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new FetchRefused(`it is larger than the limit of ${MAX_BYTES / 1024} KiB`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks).toString('utf8');
  } finally {
    request.on('error', () => undefined).destroy();
  }
}

/** Fetches a URL that a stranger chose: HTTPS to public addresses only, no redirects, small and quick. */
export async function guardedFetch(url: URL, policy: FetchPolicy): Promise<string> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    return await Promise.race([
      download(url, policy, signal),
      once(signal, 'abort').then(() => Promise.reject(signal.reason)),
    ]);
  } catch (error) {
    if (error instanceof FetchRefused) throw error;
    throw new FetchRefused(
      signal.aborted ? `it did not answer within ${TIMEOUT_MS / 1000} s` : 'the connection failed',
    );
  }
}
