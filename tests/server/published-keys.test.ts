import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, inject, onTestFinished, test } from 'vitest';
import { Signer } from '@/lib/audit/signer';
import { SMITH } from '../support/checkin';
import { decide, pendingConsents } from '../support/consent';
import { TRIP } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { manualClock, ROOT, startRuntime } from '../support/runtime';
import { atOnce, newSandbox, refusalOf, succeeded, tally } from '../support/sandbox';
import { startServer } from '../support/server';
import { callAs, startSite } from '../support/signers';

const env = { FAREGROUND_ALLOW_LOOPBACK_SIGNERS: '1' };

describe('keys that an agent publishes', () => {
  const clock = manualClock();
  let server, sandbox, site, signer, document;
  beforeAll(async () => {
    server = await startRuntime({ env, clock });
  });
  afterAll(() => server.stop());
  beforeEach(async () => {
    // Past any copy that is cached for an earlier site on the same port.
    clock.advance(60);
    sandbox = await newSandbox(server, { anonymous_searches: { day: 0, month: 0 } });
    site = await startSite((response) => response.end(JSON.stringify(document)));
    signer = await Signer.create('ES256', site.url);
    document = { keys: [{ kty: 'RSA', kid: 'unusable' }, signer.jwk] };
  });

  async function call(who, agent = 'flights', action = 'search_flights', input = TRIP) {
    const iat = clock() / 1000;
    return sandbox.call(agent, action, input, await who.envelope(sandbox.base, action, input, { iat, exp: iat + 60 }));
  }

  test('are fetched once for many calls, and lift the search allowance', async () => {
    expect(tally(await atOnce(10, () => call(signer)))).toEqual({ ok: 10 });
    expect(site.asked).toEqual(['/.well-known/agent-keys.json']);
  });

  test('reach no booking until the owner pins them', async () => {
    const details = () => call(signer, 'checkin', 'get_flight_details', SMITH);
    expect(refusalOf(await details())).toBe('authorization_denied');
    succeeded(await sandbox.control('POST', '/signers', { issuer: site.url, keys: [signer.jwk] }));
    expect((await details()).status).toBe(200);
  });

  test('count a second after they are added, and for at most a minute after they are removed', async () => {
    const next = await Signer.create('EdDSA', site.url);
    expect(tally(await atOnce(10, () => call(next)))).toEqual({ signer_unknown: 10 });
    expect(site.asked).toHaveLength(1);
    document = { keys: [next.jwk] };
    clock.advance(1);
    expect((await call(next)).status).toBe(200);
    document = { keys: [] };
    clock.advance(60);
    expect(refusalOf(await call(next))).toBe('signer_unknown');
  });

  test.each([null, [], { keys: 'none' }, { keys: [null, 7] }])('are not found in %j', async (served) => {
    document = served;
    expect((await call(signer)).body.error).toMatchObject({ code: 'signer_unknown', step: 3 });
  });

  test('are not fetched for a revoked signer, or for an iss that is more than an origin', async () => {
    succeeded(await sandbox.control('POST', '/signers/revoke', { issuer: site.url }));
    expect(refusalOf(await call(signer))).toBe('identity_revoked');
    for (const iss of [`${site.url}/`, `${site.url}/agent`, site.url.replace('//', '//user@'), site.url.toUpperCase()])
      expect(refusalOf(await call(await Signer.create('ES256', iss)))).toBe('signer_unknown');
    expect(site.asked).toEqual([]);
  });

  test('are not fetched from loopback by default', async () => {
    const { body } = await callAs(await newSandbox(inject('server')), signer, 'flights', 'search_flights', TRIP);
    expect(body.error.message).toContain('FAREGROUND_ALLOW_LOOPBACK_SIGNERS=1');
    expect(site.asked).toEqual([]);
  });
});

describe('examples/signed-buyer', () => {
  let server;
  beforeAll(async () => {
    server = await startServer({ env });
  });
  afterAll(() => server.stop());

  async function run(decision) {
    const sandbox = await newSandbox(server);
    const buyer = spawn(process.execPath, [
      join(ROOT, 'examples/signed-buyer/buyer.mjs'),
      sandbox.base,
      TRIP.departure_date,
    ]);
    onTestFinished(() => void buyer.kill());
    const ended = Promise.all([once(buyer, 'exit'), text(buyer.stdout), text(buyer.stderr)]);
    await expect.poll(() => pendingConsents(sandbox), { timeout: 30_000 }).toHaveLength(1);
    await decide(sandbox, (await pendingConsents(sandbox))[0].consent_id, decision);
    const [[code], stdout, stderr] = await ended;
    return { sandbox, code, stdout, stderr };
  }

  test('buys with no token once the person approves, and prints a receipt that the ledger bears out', async () => {
    const { sandbox, code, stdout, stderr } = await run('approve');
    expect([code, stderr]).toEqual([0, '']);
    expect(await verifyLedger(sandbox, { receipt: stdout.trim().split('\n').at(-1) })).toMatchObject({ ok: true });
    expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(1);
  });

  test('stops at a no', async () => {
    const { sandbox, code, stderr } = await run('deny');
    expect([code, stderr]).toEqual([1, 'The request was denied, so nothing was bought.\n']);
    expect(await sandbox.entries({ type: 'payment_intent.created' })).toEqual([]);
  });
});
