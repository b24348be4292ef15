import { createLocalJWKSet, decodeJwt, jwtVerify } from 'jose';
import { beforeEach, describe, expect, inject, test } from 'vitest';
import { altered, Signer } from '@/lib/audit/signer';
import { decide, pendingConsents } from '../support/consent';
import { MERCHANT, quotes } from '../support/flights';
import { frontDesk } from '../support/hotels';
import { atOnce, newSandbox, refusalOf, succeeded, tally } from '../support/sandbox';
import {
  askWallet,
  buyAs,
  callAs,
  collect,
  mandateClaims,
  pinned,
  refusalAndRecord,
  refusedAt,
  walletMandate,
} from '../support/signers';

let sandbox, buyer, quote, dearer;
beforeEach(async () => {
  sandbox = await newSandbox(inject('server'));
  buyer = await pinned(sandbox);
  [quote, dearer] = await quotes(sandbox);
});

const outcomeOf = async (mandate, who = buyer, wanted = quote) =>
  refusalAndRecord(sandbox, await buyAs(sandbox, who, wanted, mandate));
const INVALID = refusedAt(6, 'mandate_invalid');

describe('the wallet', () => {
  test('shows the person the price, and then gives one mandate, for that quote and that key', async () => {
    const consent = await askWallet(sandbox, buyer, quote);
    expect(await pendingConsents(sandbox)).toMatchObject([
      { human_readable: expect.stringMatching(`^Pay €${quote.total} to .*MAD.*LHR`) },
    ]);
    expect((await collect(sandbox, buyer, consent)).body).toEqual({ status: 'pending' });

    await decide(sandbox, consent.consent_id);
    const copies = new Set(
      (await atOnce(8, () => collect(sandbox, buyer, consent))).map(({ body }) => body.mandate_jws),
    );
    expect(copies.size).toBe(1);
    const keys = createLocalJWKSet(await sandbox.get('/.well-known/jwks.json'));
    const { payload } = await jwtVerify([...copies][0], keys, { typ: 'mandate+jwt', currentDate: new Date(0) });
    expect(payload).toEqual({
      ...(await mandateClaims(sandbox, { issuer: 'agentplayground-wallet' }, buyer, quote)),
      jti: expect.stringMatching(/^mdt_/),
      exp: payload.iat + 600,
    });
  });

  test.each([
    ['denied', (consent) => decide(sandbox, consent.consent_id, 'deny')],
    ['expired', () => sandbox.advance(120)],
  ])('gives nothing for a request that is %s', async (status, end) => {
    const consent = await askWallet(sandbox, buyer, quote);
    await end(consent);
    expect((await collect(sandbox, buyer, consent)).body).toEqual({ status });
  });

  test("gives no agent another's mandate, and asks about no quote that can't be bought", async () => {
    const consent = await askWallet(sandbox, buyer, quote);
    await decide(sandbox, consent.consent_id);
    const namesake = (await sandbox.token({ subject: buyer.issuer })).token;
    for (const other of [await pinned(sandbox), namesake])
      expect(refusalOf(await collect(sandbox, other, consent))).toBe('not_found');

    const ask = async (who, quote_id) =>
      refusalOf(await callAs(sandbox, who, 'wallet', 'request_mandate', { quote_id }));
    expect(await ask(undefined, quote.id)).toBe('authorization_missing');
    expect(await ask(buyer, (await quotes(sandbox, namesake))[0].id)).toBe('quote_unavailable');
    await sandbox.advance(600);
    expect(await ask(buyer, quote.id)).toBe('quote_expired');
  });

  test('serves an agent token at a hotel in pounds, and that mandate buys no flight', async () => {
    const { token } = await sandbox.token();
    const desk = frontDesk(sandbox, token);
    const rate = await desk.rate();
    const mandateJws = await walletMandate(sandbox, token, { id: rate.quoteId });
    expect(await outcomeOf(mandateJws, token)).toEqual(refusedAt(6, 'merchant_mismatch'));
    expect(succeeded(await desk.book(rate, { mandateJws })).booking.currency).toBe('GBP');
  });
});

describe("the wallet's mandate", () => {
  test('buys once, however many newly signed retries arrive', async () => {
    const mandate = await walletMandate(sandbox, buyer, quote);
    const answers = await atOnce(8, () => buyAs(sandbox, buyer, quote, mandate));
    expect(tally(answers)).toEqual({ ok: 8 });
    expect(await sandbox.entries({ type: 'checkout.completed' })).toMatchObject([
      { facts: { mandate_id: decodeJwt(mandate).jti } },
    ]);
  });

  test('is useless when stolen: to another signer, another key of its signer, or a token of the same name', async () => {
    const mandate = await walletMandate(sandbox, buyer, quote);
    const sibling = await Signer.create('ES256', buyer.issuer);
    succeeded(await sandbox.control('POST', '/signers', { issuer: buyer.issuer, keys: [buyer.jwk, sibling.jwk] }));
    const thieves = [await pinned(sandbox), sibling, (await sandbox.token({ subject: buyer.issuer })).token];
    for (const thief of thieves) expect(await outcomeOf(mandate, thief)).toEqual(INVALID);
    succeeded(await buyAs(sandbox, buyer, quote, mandate));
    for (const thief of thieves) expect(await outcomeOf(mandate, thief)).toEqual(INVALID);
  });

  test("for a token is useless to another agent's token, and to a signer of the same name", async () => {
    const mandate = await walletMandate(sandbox, (await sandbox.token({ subject: buyer.issuer })).token, quote);
    for (const thief of [buyer, (await sandbox.token()).token])
      expect(await outcomeOf(mandate, thief)).toEqual(INVALID);
  });

  test('is no bearer, takes no edit, buys no other quote, and can be revoked', async () => {
    const mandate = await walletMandate(sandbox, buyer, quote);
    expect(await outcomeOf(undefined, mandate)).toEqual(refusedAt(2, 'header_forbidden'));
    expect(await outcomeOf(undefined)).toEqual(refusedAt(6, 'authorization_denied'));
    expect(await outcomeOf(altered(mandate, 'claims', { cap_minor: 9e6 }))).toEqual(INVALID);
    expect(await outcomeOf(mandate, buyer, dearer)).toEqual(refusedAt(7, 'quote_hash_mismatch'));
    succeeded(await sandbox.control('DELETE', `/mandates/${decodeJwt(mandate).jti}`));
    expect(await outcomeOf(mandate)).toEqual(refusedAt(10, 'mandate_revoked'));
  });
});

describe("an outside authority's mandate", () => {
  let authority, claims;
  beforeEach(async () => {
    authority = await pinned(sandbox, 'authorities', 'EdDSA');
    claims = await mandateClaims(sandbox, authority, buyer, quote);
  });
  const issue = (change = {}, header = {}, by = authority) => by.sign('mandate+jwt', { ...claims, ...change }, header);

  test('buys once when its first uses race, and its jti then names no other terms', async () => {
    const mandate = await issue();
    expect(tally(await atOnce(8, () => buyAs(sandbox, buyer, quote, mandate)))).toEqual({ ok: 8 });
    expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(1);

    const other = await pinned(sandbox);
    const reissued = [
      [{ quote_hash: dearer.quote_hash }, buyer, dearer],
      [{ cap_minor: 9e6 }],
      [{ currency: 'GBP' }],
      [{ aud: 'another-seller' }],
      [{ sub: other.issuer, cnf: { jkt: other.jwk.kid } }, other],
    ];
    for (const [change, ...use] of reissued) expect(await outcomeOf(await issue(change), ...use)).toEqual(INVALID);
  });

  test('buys for the agent token that sub names', async () => {
    const mandate = await issue({ sub: 'agent', aud: [MERCHANT], cnf: undefined }, { kid: undefined });
    expect((await buyAs(sandbox, (await sandbox.token()).token, quote, mandate)).status).toBe(200);
  });

  test.each([
    [6, 'mandate_invalid', 'that the agent issued itself', () => issue({ iss: buyer.issuer }, {}, buyer)],
    [
      6,
      'mandate_invalid',
      "that the agent signed in the authority's name",
      () => issue({}, { kid: authority.jwk.kid }, buyer),
    ],
    [6, 'mandate_invalid', "in the wallet's name", () => issue({ iss: 'agentplayground-wallet' })],
    [6, 'mandate_invalid', 'that brings its own key', () => issue({}, { jwk: authority.jwk })],
    [6, 'mandate_invalid', 'of another type', () => issue({}, { typ: 'JWT' })],
    [6, 'mandate_invalid', 'for another sandbox', () => issue({ sandbox: 'default' })],
    [6, 'mandate_invalid', 'bound to no key', () => issue({ cnf: undefined })],
    [6, 'mandate_invalid', 'bound to no quote', () => issue({ quote_hash: undefined })],
    [6, 'mandate_invalid', 'with a fractional cap', () => issue({ cap_minor: 100_000.5 })],
    [6, 'mandate_invalid', 'that never ends', () => issue({ exp: 1e300 })],
    [6, 'mandate_invalid', 'that has not begun', () => issue({ nbf: claims.iat + 1 })],
    [6, 'merchant_mismatch', 'for another seller', () => issue({ aud: 'another-seller' })],
    [7, 'quote_hash_mismatch', 'for another quote', () => issue({ quote_hash: dearer.quote_hash })],
    [8, 'mandate_expired', 'at its deadline', () => issue({ exp: claims.iat })],
    [8, 'currency_mismatch', 'in pounds', () => issue({ currency: 'GBP' })],
    [8, 'cap_exceeded', 'one cent short', () => issue({ cap_minor: quote.total_minor - 1 })],
  ])('is refused at step %i, %s, when it is one %s', async (step, code, _why, make) => {
    expect(await outcomeOf(await make())).toEqual(refusedAt(step, code));
  });

  test('stops working when the authority is revoked', async () => {
    succeeded(await sandbox.control('POST', '/authorities/revoke', { issuer: authority.issuer }));
    expect(await outcomeOf(await issue())).toEqual(INVALID);
  });

  test('does not make the authority a signer', async () => {
    expect(await outcomeOf(await issue(), authority)).toEqual(refusedAt(3, 'signer_unknown'));
  });
});
