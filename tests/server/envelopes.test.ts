import { afterAll, beforeAll, beforeEach, describe, expect, inject, test } from 'vitest';
import { altered, Signer } from '@/lib/audit/signer';
import { keepHouse } from '@/lib/runtime/housekeeping';
import { SMITH } from '../support/checkin';
import { A2A_CLIENTS, MCP_CLIENTS } from '../support/clients';
import { quotes, search, TRIP } from '../support/flights';
import { PROTOCOLS } from '../support/rpc';
import { databaseSettings, describeProviders, manualClock, startRuntime } from '../support/runtime';
import { atOnce, newSandbox, refusalOf, succeeded, tally } from '../support/sandbox';
import { callAs, pinned, refusalAndRecord, refusedAt, walletMandate } from '../support/signers';

const now = () => Math.floor(Date.now() / 1000);
let sandbox, signer;
async function prepare(server, options = {}) {
  sandbox = await newSandbox(server, options);
  signer = await pinned(sandbox);
}
const forSearch = (claims = {}, input = TRIP) => signer.envelope(sandbox.base, 'search_flights', input, claims);

describe('an envelope', () => {
  beforeEach(() => prepare(inject('server')));

  // Each case spoils the envelope of a sound checkout. `sign` takes the claims to change, and the input.
  const header = (change) => async (sign) => altered(await sign(), 'header', change);
  const claims = (change) => (sign) => sign(change);
  const lasting = (from, to) => (sign) => sign({ iat: now() + from, exp: now() + to });
  test.each([
    [2, 'header_forbidden', 'alg none', header({ alg: 'none' })],
    [2, 'header_forbidden', 'an HMAC', header({ alg: 'HS256' })],
    [2, 'header_forbidden', 'no kid', header({ kid: undefined })],
    ...['jku', 'x5u', 'jwk', 'crit'].map((name) => [2, 'header_forbidden', name, header({ [name]: 'x' })]),
    [3, 'signer_unknown', 'a kid that was not pinned', header({ kid: 'other' })],
    [3, 'signer_unknown', 'an issuer that is neither pinned nor an origin', claims({ iss: 'urn:nobody' })],
    [3, 'signer_unknown', 'no issuer', claims({ iss: undefined })],
    [4, 'authorization_invalid', "another curve's alg", header({ alg: 'EdDSA' })],
    [4, 'authorization_invalid', 'edited claims', async (sign) => altered(await sign(), 'claims', { jti: 'other' })],
    [4, 'authorization_invalid', "the server's root as audience", (sign) => sign({ aud: inject('server').url })],
    [4, 'authorization_invalid', 'a second audience', (sign) => sign({ aud: [sandbox.base, 'urn:other'] })],
    [5, 'envelope_invalid', 'an exp that has passed', lasting(-90, -30)],
    [5, 'envelope_invalid', 'an iat in the future', lasting(600, 660)],
    [5, 'envelope_invalid', 'an nbf in the future', (sign) => sign({ nbf: now() + 600 })],
    [5, 'envelope_invalid', 'a life of over 120 s', lasting(0, 125)],
    ...['iat', 'exp', 'jti', 'action', 'input_hash'].map((name) => [
      5,
      'envelope_invalid',
      `no ${name}`,
      claims({ [name]: undefined }),
    ]),
    [5, 'envelope_invalid', 'another action', claims({ action: 'get_checkout' })],
    [5, 'envelope_invalid', 'a changed input', (sign, input) => sign({}, { ...input, quote_id: 'qte_other' })],
  ])('is refused at step %i, %s, for %s, and buys nothing', async (step, code, _why, spoil) => {
    const [quote] = await quotes(sandbox);
    const input = { quote_id: quote.id, mandate_jws: await walletMandate(sandbox, signer, quote) };
    const sign = (change = {}, signed = input) => signer.envelope(sandbox.base, 'create_checkout', signed, change);
    const send = (envelope) => sandbox.call('flights', 'create_checkout', input, envelope);

    expect(await refusalAndRecord(sandbox, await send(await spoil(sign, input)))).toEqual(refusedAt(step, code));
    expect(succeeded(await send(await sign())).replayed).toBe(false);
  });

  test.each(Object.entries(PROTOCOLS))('signs the input as sent over %s, and works there once', async (_name, call) => {
    const untidy = { ...TRIP, origin: 'mad', adults: '1' };
    const send = (envelope) => call(sandbox, 'flights', 'search_flights', untidy, envelope);
    expect((await send(await forSearch({}, { ...TRIP, adults: 1 }))).error.code).toBe('envelope_invalid');
    const envelope = await forSearch({}, untidy);
    expect((await send(envelope)).options).toHaveLength(2);
    expect(await refusalAndRecord(sandbox, { body: await send(envelope) })).toEqual(refusedAt(5, 'envelope_replayed'));
  });

  test.each(Object.entries({ ...A2A_CLIENTS, ...MCP_CLIENTS }))('outlasts the handshake of %s', async (_name, open) => {
    const client = await open(sandbox, await forSearch());
    expect((await client.call('search_flights', TRIP)).options).toHaveLength(2);
  });

  test.each(['1e999', '"\\ud800"'])('over an input holding %s, which has no hash, is refused', async (value) => {
    const response = await fetch(`${sandbox.base}/agents/flights/search_flights`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${await forSearch()}` },
      body: JSON.stringify({ ...TRIP, note: 0 }).replace('"note":0', `"note":${value}`),
    });
    expect((await response.json()).error.code).toMatch(/^(request|envelope)_invalid$/);
  });

  test("goes by real time, whatever the sandbox's clock says", async () => {
    const envelope = await forSearch();
    await sandbox.advance(86_400);
    expect((await search(sandbox, envelope)).status).toBe(200);
  });
});

describe('a pinned signer', () => {
  beforeEach(() => prepare(inject('server'), { anonymous_searches: { day: 0, month: 0 } }));
  const searchAs = (who) => callAs(sandbox, who, 'flights', 'search_flights', TRIP);

  test.each(['ES256', 'EdDSA'])('with an %s key searches past the allowance, and reaches bookings', async (alg) => {
    const agent = await pinned(sandbox, 'signers', alg);
    expect(refusalOf(await search(sandbox))).toBe('search_budget_exhausted');
    expect((await searchAs(agent)).status).toBe(200);
    expect((await callAs(sandbox, agent, 'checkin', 'get_flight_details', SMITH)).status).toBe(200);
  });

  test('is known in its own sandbox only', async () => {
    const elsewhere = await newSandbox(inject('server'));
    expect(refusalOf(await callAs(elsewhere, signer, 'flights', 'search_flights', TRIP))).toBe('signer_unknown');
  });

  test('is refused once revoked, and pinning again replaces its keys', async () => {
    const { issuer } = signer;
    succeeded(await sandbox.control('POST', '/signers/revoke', { issuer }));
    expect(await refusalAndRecord(sandbox, await searchAs(signer))).toEqual(refusedAt(3, 'identity_revoked'));
    const successor = await Signer.create('ES256', issuer);
    succeeded(await sandbox.control('POST', '/signers', { issuer, keys: [successor.jwk] }));
    expect([refusalOf(await searchAs(signer)), (await searchAs(successor)).status]).toEqual(['signer_unknown', 200]);
  });

  test.each(['signers', 'authorities'])('/%s takes only public keys, under no built-in name', async (list) => {
    const { jwk } = signer;
    const answers = [];
    for (const key of [{ ...jwk, d: jwk.x }, { ...jwk, y: jwk.x }, { kty: 'oct', k: jwk.x }, null])
      answers.push(await sandbox.control('POST', `/${list}`, { issuer: 'urn:new', keys: [key] }));
    for (const issuer of ['agentplayground-wallet', ' AgentPlayground-Wallet', 'agentplayground-demo-issuer'])
      answers.push(await sandbox.control('POST', `/${list}`, { issuer, keys: [jwk] }));
    expect(tally(answers)).toEqual({ request_invalid: 7 });
  });
});

describeProviders('a jti', (provider) => {
  const clock = manualClock();
  let server;
  beforeAll(async () => {
    server = await startRuntime({ clock, env: await databaseSettings(provider) });
    await prepare(server);
  });
  afterAll(() => server.stop());
  const fresh = (jti) => forSearch({ jti, iat: clock() / 1000, exp: clock() / 1000 + 120 });

  test('is used by one of twenty simultaneous copies', async () => {
    const envelope = await fresh('raced');
    expect(tally(await atOnce(20, () => search(sandbox, envelope)))).toEqual({ ok: 1, envelope_replayed: 19 });
  });

  test('is remembered for as long as its envelope lasts, and is then pruned', async () => {
    const envelope = await fresh('kept');
    succeeded(await search(sandbox, envelope));
    const refusalAfter = async (seconds) => {
      clock.advance(seconds);
      await keepHouse(server.runtime.kernel);
      return refusalOf(await search(sandbox, envelope));
    };
    expect(await refusalAfter(119)).toBe('envelope_replayed');
    expect([await refusalAfter(1), await refusalAfter(121)]).toEqual(['envelope_invalid', 'envelope_invalid']);
    expect(await server.runtime.kernel.store.read.envelopeUse.count()).toBe(0);
  });
});
