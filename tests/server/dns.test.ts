import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { request } from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { fareground } from '../support/cli';
import { listen } from '../support/loopback';
import { http, newSandbox, refusalOf, succeeded } from '../support/sandbox';
import { OPERATOR_KEY, scratchFolder, startServer } from '../support/server';
import { missingDnsPrograms, newCertificate, serveSignedZone } from '../support/signed-zone';

const DOMAIN = 'travel.example.test';
const KEY_HOST = `dns-aid.${DOMAIN}`;

const sha256 = (bytes, encoding = 'base64url') => createHash('sha256').update(bytes).digest(encoding);
const print = (server, ...args) =>
  fareground(['dns', '--url', server.url, ...args], { env: { FAREGROUND_OPERATOR_KEY: OPERATOR_KEY } });
const askFor = (base, domain, token = OPERATOR_KEY) =>
  http('POST', `${base}/api/control/dns-records`, { body: { domain }, token });
const paramsOf = (svcb) =>
  Object.fromEntries([...svcb.matchAll(/(\w+)="?([^"\s]+)/g)].map(([, name, value]) => [name, value]));

test('a server with no public URL prints nothing, and says how to give it one', async () => {
  expect(await print(inject('server'), '--domain', DOMAIN)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(`--public-url https://${DOMAIN}`),
  });
});

test.each(['127.0.0.1', 'localhost', `https://${DOMAIN}`, 'a b.test', 'a".test'])('%s is no domain', async (name) => {
  expect(refusalOf(await askFor(inject('server').url, name))).toBe('request_invalid');
});

test("a sandbox's owner cannot have records signed", async () => {
  const { base, ownerKey } = await newSandbox(inject('server'));
  expect(refusalOf(await askFor(base, DOMAIN, ownerKey))).toBe('owner_required');
});

const skipped = missingDnsPrograms.length > 0 && !process.env.FAREGROUND_TEST_REQUIRE_PROGRAMS;
if (skipped) console.warn(`Not installed: ${missingDnsPrograms.join(', ')}. The signed zone's tests are skipped.`);

describe.skipIf(skipped)('the printed records, in a signed zone', () => {
  let folder, certificate, front, server, zone;

  beforeAll(async () => {
    folder = scratchFolder();
    certificate = await newCertificate(folder, [DOMAIN, KEY_HOST]);
    front = await listen(
      https.createServer(certificate, ({ url, headers }, response) =>
        request(server.url + url, { headers }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
        ).end(),
      ),
    );
    server = await startServer({ args: ['--public-url', `https://${DOMAIN}:${front.port}`] });
    const printed = await print(server, '--domain', DOMAIN, '--cert', certificate.file);
    expect(printed).toMatchObject({ code: 0, stderr: '' });
    zone = await serveSignedZone(DOMAIN, printed.stdout);
  });
  afterAll(async () => {
    await Promise.all([zone?.stop(), front?.stop(), server?.stop()]);
    rmSync(folder, { recursive: true, force: true });
  });

  /** Whatever the URL names, this connects to the TLS front. */
  async function download(url) {
    const { host, hostname, pathname } = new URL(url);
    const to = { host: '127.0.0.1', port: front.port, path: pathname, agent: false };
    const [response] = await once(
      https.get({ ...to, servername: hostname, headers: { host }, ca: certificate.cert }),
      'response',
    );
    const presented = new X509Certificate(response.socket.getPeerCertificate().raw);
    return { presented, bytes: await buffer(response) };
  }
  const downloadJson = async (url) => JSON.parse((await download(url)).bytes);
  const recordKeys = async () =>
    createLocalJWKSet(await downloadJson(`https://${KEY_HOST}/.well-known/dns-aid-jwks.json`));

  test('index every agent, those of 0.1.0 in the first string, and pin and sign the exact card of each', async () => {
    const { agents } = await downloadJson(`https://${DOMAIN}/api/agents`);
    const released = agents.filter(({ id }) => id !== 'shop');
    expect(released).toHaveLength(agents.length - 1);
    expect(await zone.resolve(`_index._agents.${DOMAIN}`, 'TXT')).toEqual([
      `"agents=${released.map(({ id }) => `${id}:a2a`)}" ",shop:a2a"`,
    ]);
    expect(await zone.resolve(KEY_HOST, 'CNAME')).toEqual([`${DOMAIN}.`]);
    const keys = await recordKeys();

    for (const { id } of agents) {
      const [svcb] = await zone.resolve(`${id}.${DOMAIN}`, 'SVCB');
      expect(svcb).toContain(`1 ${DOMAIN}. mandatory=alpn,port alpn="a2a" port=${front.port} `);
      const { key65400: cap, key65401: digest, key65405: sig } = paramsOf(svcb);
      expect(cap).toBe(`https://${DOMAIN}:${front.port}/agents/${id}/.well-known/agent-card.json`);
      expect(digest).toBe(sha256((await download(cap)).bytes));
      const { payload } = await jwtVerify(sig, keys, { typ: 'JWT', algorithms: ['ES256'] });
      expect(payload).toEqual({
        fqdn: `${id}.${DOMAIN}`,
        target: DOMAIN,
        port: front.port,
        alpn: 'a2a',
        iat: expect.any(Number),
        exp: payload.iat + 90 * 86_400,
        svcb: sha256(`svcb1:{"cap":"${cap}","cap-sha256":"${digest}"}`),
      });
    }
  });

  test('pin the key that the TLS front presents', async () => {
    const { presented } = await download(`https://${DOMAIN}/health`);
    const digest = sha256(presented.publicKey.export({ type: 'spki', format: 'der' }), 'hex');
    expect(await zone.resolve(`_${front.port}._tcp.${DOMAIN}`, 'TLSA')).toEqual([`3 1 1 ${digest.toUpperCase()}`]);
  });

  test('are the evidence that the catalog cites', async () => {
    const { entries } = await downloadJson(`https://${DOMAIN}/.well-known/ard.json`);
    const [card, ...cited] = entries.at(-1).trustManifest.attestations;
    const [[svcb], tlsa] = await Promise.all(cited.map(({ uri }) => zone.resolve(...uri.slice(4).split('?type='))));
    const { key65400, key65401 } = paramsOf(svcb);
    expect(card).toMatchObject({
      uri: key65400,
      digest: `sha256:${Buffer.from(key65401, 'base64url').toString('hex')}`,
    });
    expect(tlsa).toHaveLength(1);
  });

  test('do not validate from another anchor', async () => {
    await expect(zone.resolve(`flights.${DOMAIN}`, 'SVCB', '0'.repeat(64))).rejects.toThrow(/broken trust chain/);
  });

  test('leave out TLSA without a certificate, and take the domain in any spelling', async () => {
    const { stdout } = await print(server, '--domain', `${DOMAIN.toUpperCase()}.`, '--json');
    const { domain, records } = JSON.parse(stdout);
    expect([domain, ...new Set(records.map(({ type }) => type))]).toEqual([DOMAIN, 'SVCB', 'TXT', 'CNAME']);
  });

  test('are not printed for another domain or a wrong certificate, and a narrow one gets a warning', async () => {
    const withCert = (file) => print(server, '--domain', DOMAIN, '--cert', file);
    const runs = await Promise.all([
      print(server, '--domain', 'other.example.test'),
      withCert((await newCertificate(folder, ['other.example.test'])).file),
      withCert(certificate.keyFile),
      withCert((await newCertificate(folder, [DOMAIN])).file),
    ]);
    expect(runs).toMatchObject([
      { code: 1, stdout: '', stderr: expect.stringContaining(`public URL is https://${DOMAIN}:${front.port}`) },
      { code: 2, stdout: '', stderr: expect.stringContaining(`is not for ${DOMAIN}`) },
      { code: 2, stdout: '', stderr: expect.stringContaining('Cannot read a PEM or DER certificate') },
      { code: 0, stderr: expect.stringContaining(`does not cover ${KEY_HOST}`) },
    ]);
  });

  test('keep their signature but lose their digest at a rotation, until printed again', async () => {
    const old = paramsOf((await zone.resolve(`flights.${DOMAIN}`, 'SVCB'))[0]);
    succeeded(await http('POST', `${server.url}/api/control/keys/rotate`, { token: OPERATOR_KEY }));
    const { records } = succeeded(await askFor(server.url, DOMAIN));
    const fresh = paramsOf(records.find(({ name }) => name === `flights.${DOMAIN}`).data);
    const served = sha256((await download(old.key65400)).bytes);
    expect([old.key65401 === served, fresh.key65401 === served]).toEqual([false, true]);
    const keys = await recordKeys();
    const [before, after] = await Promise.all([old, fresh].map(({ key65405 }) => jwtVerify(key65405, keys)));
    expect(after.protectedHeader.kid).not.toBe(before.protectedHeader.kid);
  });
});
