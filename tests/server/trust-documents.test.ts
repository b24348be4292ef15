import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { AgentCard, verifyAgentCardSignature } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { createLocalJWKSet, decodeProtectedHeader, jwtVerify } from 'jose';
import { afterAll, describe, expect, inject, test, vi } from 'vitest';
import { quotes } from '../support/flights';
import { startRuntime } from '../support/runtime';
import { http, newSandbox, sandboxAt, succeeded } from '../support/sandbox';

const ARD_SCHEMA = fileURLToPath(new URL('../../../shared/data/ard/ai-catalog.schema.json', import.meta.url));
const DOMAIN = 'travel.example.test';

const sandbox = await newSandbox(inject('server'));
const { agents } = await sandbox.get('/api/agents');
const hosted = await startRuntime({
  env: { FAREGROUND_PUBLIC_URL: `https://${DOMAIN}` },
  origin: `https://${DOMAIN}`,
});
afterAll(() => hosted.stop());
// The SDK logs each signature that it passes over.
vi.spyOn(console, 'debug').mockImplementation(() => undefined);
const PLACES = {
  'the root on loopback': sandboxAt(inject('server').url),
  'a sandbox on loopback': sandbox,
  'the root of a domain': sandboxAt(hosted.url, undefined, hosted.send),
  'a sandbox of a domain': await newSandbox(hosted),
};

describe.each(Object.entries(PLACES))('the catalog of %s', (name, place) => {
  test("validates against ARD's schema", async ({ skip }) => {
    skip(!existsSync(ARD_SCHEMA), "ARD's schema is not in ../shared/data/ard.");
    const ajv = addFormats(new Ajv({ allErrors: true, strict: false }));
    const validate = ajv.compile(JSON.parse(readFileSync(ARD_SCHEMA, 'utf8')));
    const catalog = await place.get('/.well-known/ai-catalog.json');
    expect([validate(catalog), validate.errors]).toEqual([true, null]);
    expect(validate({ ...catalog, entries: [{}] })).toBe(false);
  });

  test('lists every agent at both addresses, and cites DNS only where records can exist', async () => {
    const catalog = await place.get('/.well-known/ard.json');
    expect(await place.get('/.well-known/ai-catalog.json')).toEqual(catalog);
    expect(catalog.entries.map(({ url }) => url)).toEqual(
      agents.map(({ id }) => `${place.base}/agents/${id}/.well-known/agent-card.json`),
    );
    const cited =
      name === 'the root of a domain' ? ['DNS-AID-CapDigest', 'DNSSEC-SignedRecord', 'DANE-TLSA'] : undefined;
    for (const { trustManifest } of catalog.entries)
      expect(trustManifest.attestations?.map(({ type }) => type)).toEqual(cited);
  });

  test('names only identities that resolve by the rules of did:web', async () => {
    const { host, entries } = await place.get('/.well-known/ard.json');
    const { origin, port } = new URL(place.base);
    for (const { identity } of [host, ...entries].map(({ trustManifest }) => trustManifest)) {
      const [authority, ...path] = identity.replace('did:web:', '').split(':');
      expect(authority).toBe(port ? `localhost%3A${port}` : DOMAIN);
      const document = await http('GET', `${origin}/${path.join('/') || '.well-known'}/did.json`, { send: place.send });
      expect(succeeded(document).id).toBe(identity);
    }
  });
});

describe.each([undefined, '1.0'])('the cards for A2A-Version %s', (version) => {
  const cardAt = async (path) =>
    succeeded(await http('GET', sandbox.base + path, { headers: version && { 'a2a-version': version } }));
  const verify = verifyAgentCardSignature(async (kid, jku) => {
    expect(jku).toBe(`${sandbox.base}/.well-known/jwks.json`);
    return (await sandbox.get('/.well-known/jwks.json')).keys.find((key) => key.kid === kid);
  });

  test('verify with the A2A SDK, as served and as the SDK parses them', async () => {
    for (const prefix of ['', ...agents.map(({ id }) => `/agents/${id}`)]) {
      const card = await cardAt(`${prefix}/.well-known/agent-card.json`);
      await expect(verify(card)).resolves.toBeUndefined();
      await expect(verify(AgentCard.fromJSON(card))).resolves.toBeUndefined();
    }
  });

  test("verify in the SDK's own client", async () => {
    const client = await new ClientFactory().createFromAgentCard(await cardAt('/.well-known/agent-card.json'));
    await expect(verify(await client.getAgentCard())).resolves.toBeUndefined();
  });

  test('do not verify with another name, interface, skill or security scheme', async () => {
    const card = await cardAt('/.well-known/agent-card.json');
    const securitySchemes = { bearer: { httpAuthSecurityScheme: { scheme: 'basic' } } };
    const moved = card.supportedInterfaces.map((entry) => ({ ...entry, url: `${entry.url}/other` }));
    for (const change of [
      { name: 'Other' },
      { supportedInterfaces: moved },
      { skills: card.skills.slice(1) },
      { securitySchemes },
    ])
      await expect(verify({ ...card, ...change })).rejects.toThrow(/No valid signature/);
  });
});

test("the seller's DID document holds the key that signs its quotes", async () => {
  const [{ quote_jws }] = await quotes(sandbox);
  const { id, verificationMethod, assertionMethod } = await sandbox.get('/.well-known/did.json');
  const keys = createLocalJWKSet({ keys: verificationMethod.map(({ publicKeyJwk }) => publicKeyJwk) });
  const { protectedHeader } = await jwtVerify(quote_jws, keys, { currentDate: new Date(0) });
  expect(assertionMethod).toContain(`${id}#${protectedHeader.kid}`);
});

test('the badge is a JWT-SVID from the domain key, and binds another key', async () => {
  const { spiffe_id, public_jwk, svid } = await sandbox.get('/.well-known/spiffe-svid.json');
  const bundle = await sandbox.get('/.well-known/spiffe-bundle.json');
  const [{ use, ...domainKey }] = bundle.keys;
  const { payload } = await jwtVerify(svid, domainKey, { subject: spiffe_id, requiredClaims: ['aud', 'exp'] });
  expect([use, Object.keys(decodeProtectedHeader(svid)).sort()]).toEqual(['jwt-svid', ['alg', 'kid', 'typ']]);
  expect(payload.cnf.jwk).toEqual(public_jwk);
  expect(public_jwk.x).not.toBe(domainKey.x);
});
