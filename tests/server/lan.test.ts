import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { encode } from 'uqr';
import { expect, onTestFinished, test } from 'vitest';
import { invitation } from '@/lib/cli/invitation';
import { openToLan } from '@/lib/runtime/lan';
import { readSettings } from '@/lib/runtime/settings';
import { fareground, testFolder } from '../support/cli';
import { rawRequest } from '../support/raw-http';
import { ROOT } from '../support/runtime';
import { cleanEnvironment } from '../support/server';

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

/** Runs the real command, on the network above. */
async function serveLan() {
  const program = `
    import { main } from './dist/main.js';
    const host = { root: process.cwd(), preparePages: async () => {}, network: ${JSON.stringify(NETWORK)} };
    await main(host, ['node', 'fareground', 'serve', '--lan', '--port', '0']);`;
  const env = cleanEnvironment({ FAREGROUND_DATA_DIR: testFolder() });
  const child = spawn(process.execPath, ['--input-type=module', '-e', program], { cwd: ROOT, env });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  let output = '';
  for await (const line of createInterface(child.stdout)) {
    output += `${line}\n`;
    if (line.includes('guest sandbox')) break;
  }
  return { output, url: /serving at (\S+)/.exec(output)[1] };
}

test("the machine's own addresses are printed, served and linked to, and no other", async () => {
  const server = await serveLan();
  const { port } = new URL(server.url);
  const hosts = [`192.0.2.7:${port}`, `198.51.100.1:${port}`];
  expect(server.output).toContain(`Join from this network at http://${hosts[0]}\n  or http://${hosts[1]}\n\n`);

  const get = (host, path) => rawRequest(server, path, { headers: { host } });
  for (const host of [...hosts, 'localhost']) {
    expect((await get(host, '/.well-known/agent-card.json')).text).toContain(`http://${host}/a2a`);
    expect((await get(host, '/assistant')).status).toBe(200);
  }
  expect((await get(`192.0.2.8:${port}`, '/')).text).toContain('host_not_allowed');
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
