import http from 'node:http';
import https from 'node:https';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createAgentKeys } from '@/lib/authority/agent-keys';
import { addressProblem, guardedFetch } from '@/lib/authority/guarded-fetch';
import { startSite } from '../support/signers';

const NOT_PUBLIC = [
  ...['10.0.0.7', '172.16.0.7', '192.168.0.7', '100.64.0.7', '169.254.0.7', '0.0.0.0', '192.0.2.7', '198.18.0.7'],
  ...['224.0.0.7', '240.0.0.7', '255.255.255.255', '::', 'fe80::7', 'fec0::7', 'fd00::7', 'ff02::7', '2001:db8::7'],
  // IPv6 forms that carry 10.0.0.7.
  ...['::ffff:10.0.0.7', '::ffff:a00:7', '::a00:7', '64:ff9b::a00:7', '2002:a00:7::', '2001:0:a00:7::'],
];
/** These only ever reach a pure function, or a request that is stubbed out. */
const PUBLIC = ['93.184.216.34', '2606:2800:220:1::7'];

const resolvingTo = (...addresses) =>
  vi.fn(async () => addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 })));
const problemWith = (url, policy) =>
  guardedFetch(new URL(url), policy).then(
    () => 'none',
    ({ message }) => message,
  );

afterEach(() => vi.restoreAllMocks());

describe('with requests stubbed out, so that even a broken guard opens no socket', () => {
  let opened;
  beforeEach(() => {
    opened = [];
    for (const client of [http, https]) {
      vi.spyOn(client, 'get').mockImplementation((_url, options) => {
        opened.push(options);
        throw new Error('stubbed out');
      });
    }
  });

  test.each(NOT_PUBLIC)('%s is refused, by name or as a literal, alone or beside a public address', async (address) => {
    const literal = address.includes(':') ? `[${address}]` : address;
    for (const allowLoopback of [false, true]) {
      const problems = await Promise.all([
        problemWith(`https://${literal}`, { allowLoopback, resolve: resolvingTo() }),
        problemWith('https://agent.test', { allowLoopback, resolve: resolvingTo(address) }),
        problemWith('https://agent.test', { allowLoopback, resolve: resolvingTo(PUBLIC[0], address) }),
      ]);
      expect(problems).toEqual(Array(3).fill('its address is not a public one'));
    }
    expect(opened).toEqual([]);
  });

  test.each(['127.0.0.1', '127.9.9.9', '2130706433', '0x7f.1', '[::1]', '[::ffff:127.0.0.1]', 'agent.test'])(
    'loopback as %s needs the setting',
    async (host) => {
      const policy = { allowLoopback: false, resolve: resolvingTo('127.0.0.1') };
      for (const scheme of ['http', 'https'])
        expect(await problemWith(`${scheme}://${host}`, policy)).toContain('FAREGROUND_ALLOW_LOOPBACK_SIGNERS=1');
      expect(opened).toEqual([]);
    },
  );

  test.each(['http', 'ftp'])('%s to a public address is refused, whatever the setting', async (scheme) => {
    const policy = { allowLoopback: true, resolve: resolvingTo(PUBLIC[0]) };
    expect([await problemWith(`${scheme}://agent.test`, policy), opened]).toEqual([
      expect.stringContaining('not HTTPS'),
      [],
    ]);
  });

  test.each(PUBLIC)('%s is allowed, and a name that then changes does not move the socket', async (address) => {
    expect(addressProblem(address, 'https:', false)).toBeUndefined();
    const vetted = await resolvingTo(address)();
    const resolve = resolvingTo('10.0.0.7').mockResolvedValueOnce(vetted);
    await problemWith('https://agent.test', { allowLoopback: false, resolve });
    const found = vi.fn();
    opened[0].lookup('agent.test', { all: true }, found);
    expect(found.mock.calls).toEqual([[null, vetted]]);
  });
});

describe('against a site on loopback', () => {
  const policy = { allowLoopback: true, resolve: resolvingTo('127.0.0.1') };

  test('a name is fetched from the address that it resolved to', async () => {
    const { port } = await startSite((response, { headers }) => response.end(headers.host));
    expect(await guardedFetch(new URL(`http://agent.localhost:${port}`), policy)).toBe(`agent.localhost:${port}`);
  });

  test.each([301, 302, 303, 307, 308])('a %i is not followed', async (status) => {
    const target = await startSite((response) => response.end('{}'));
    const { url } = await startSite((response) => response.writeHead(status, { location: target.url }).end());
    expect([await problemWith(url, policy), target.asked]).toEqual([expect.stringContaining('redirects'), []]);
  });

  test.each([
    ['answered 404', (response) => response.writeHead(404).end()],
    ['larger than the limit', (response) => response.write(' '.repeat(64 * 1024 + 1))],
    ['connection failed', (response) => response.destroy()],
    ['connection failed', (response) => response.write('{', () => response.destroy())],
  ])('a bad answer is refused as: %s', async (problem, respond) => {
    expect(await problemWith((await startSite(respond)).url, policy)).toContain(problem);
  });

  test('a resolver, an answer or a body that stalls is given up on, after one try', async () => {
    const sites = [await startSite(() => undefined), await startSite((response) => response.write('{'))];
    const stalled = vi.fn(() => new Promise(() => undefined));
    const keyOf = createAgentKeys({ allowLoopback: true, resolve: stalled }, () => new Date());
    const issuers = ['https://agent.test', ...sites.map(({ url }) => url)];
    const refusals = await Promise.all(issuers.map((issuer) => keyOf(issuer, 'kid').catch(({ message }) => message)));
    expect(refusals).toEqual(Array(3).fill(expect.stringContaining('did not answer within 3 s')));
    expect([stalled.mock.calls, ...sites.map(({ asked }) => asked)].map(({ length }) => length)).toEqual([1, 1, 1]);
  });
});
