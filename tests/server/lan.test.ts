import { encode } from 'uqr';
import { expect, onTestFinished, test } from 'vitest';
import { invitation } from '@/lib/cli/invitation';
import { openToLan } from '@/lib/runtime/lan';
import { startServer } from '@/lib/runtime/server';
import { readSettings } from '@/lib/runtime/settings';
import { fareground, testFolder } from '../support/cli';
import { rawRequest } from '../support/raw-http';
import { ROOT } from '../support/runtime';
import { OPERATOR_KEY } from '../support/server';

const ipv4 = (address, internal = false) => ({ address, family: 'IPv4', internal });

// Documentation addresses, which appear only in Host headers. Every connection is to the loopback.
const NETWORK = {
  bindAddress: '127.0.0.1',
  interfaces: {
    lo: [ipv4('127.0.0.1', true)],
    docker0: [ipv4('198.51.100.1')],
    eth0: [ipv4('169.254.7.7')],
    wlan0: [{ address: '2001:db8::7', family: 'IPv6', internal: false }, ipv4('192.0.2.7')],
  },
};

test("the machine's own addresses are served and linked to, and no other", async () => {
  const { settings, addresses } = openToLan(readSettings({ port: '0', dataDir: testFolder() }, {}), NETWORK);
  expect(addresses).toEqual(['192.0.2.7', '198.51.100.1']);
  const secrets = { secret: 'secret-for-tests', operatorKey: OPERATOR_KEY };
  const server = await startServer({ root: ROOT, settings, secrets, pages: 'none' });
  onTestFinished(() => server.stop());
  const cardAt = (host) =>
    rawRequest({ url: server.localOrigin }, '/.well-known/agent-card.json', { headers: { host } });

  for (const address of addresses)
    expect((await cardAt(`${address}:3000`)).text).toContain(`http://${address}:3000/a2a`);
  expect((await cardAt('localhost')).status).toBe(200);
  expect((await cardAt('192.0.2.8:3000')).text).toContain('host_not_allowed');
});

test('the invitation warns, and draws the code of the first address', () => {
  const text = invitation(['http://192.0.2.7:3000', 'http://198.51.100.1:3000'], { guests: true, colour: false });
  expect(text).toMatch(/at http:\/\/192\.0\.2\.7:3000\n {2}or http:\/\/198\.51\.100\.1:3000.*plain HTTP/s);
  const dark = text
    .split('\n')
    .filter((line) => /[█▀]/.test(line))
    .flatMap((line) => ['█▀', '█▄'].map((lit) => [...line.trim()].map((square) => !lit.includes(square))));
  const { data } = encode('http://192.0.2.7:3000', { border: 2 });
  expect(dark.slice(0, data.length)).toEqual(data);
});

test('with no network, a public URL or a host, --lan says what is wrong', async () => {
  const offline = { ...NETWORK, interfaces: { lo: NETWORK.interfaces.lo } };
  expect(() => openToLan(readSettings({}, {}), offline)).toThrow('found no IPv4 network address');
  expect(() => openToLan(readSettings({ publicUrl: 'https://fares.example' }, {}), NETWORK)).toThrow('public URL');
  expect(await fareground(['serve', '--lan', '--host', '127.0.0.1'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("'--lan' cannot be used with option '--host"),
  });
});
