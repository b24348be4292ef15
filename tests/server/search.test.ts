import { createHash } from 'node:crypto';
import { compactVerify, createLocalJWKSet } from 'jose';
import { afterAll, describe, expect, test } from 'vitest';
import { LIMITS } from '@/lib/base/limits';
import { buyFlight, checkout, MERCHANT, quotes, search } from '../support/flights';
import { lastEntry } from '../support/ledger';
import { startRuntime } from '../support/runtime';
import { atOnce, newSandbox, sandboxAt, succeeded, tally } from '../support/sandbox';

const server = await startRuntime();
afterAll(() => server.stop());

const from = (address, sandbox) => sandboxAt(sandbox.base, sandbox.ownerKey, server.sendFrom(address));

test('a quote is signed, hashed, recorded and good for ten minutes', async () => {
  const sandbox = await newSandbox(server);
  const { options, merchant_id, correlation_id } = succeeded(await search(sandbox));
  const keys = createLocalJWKSet(await sandbox.get('/.well-known/jwks.json'));
  expect([merchant_id, options.length]).toEqual([MERCHANT, 2]);

  for (const { id, total, total_minor, itinerary, expires_at, quote_jws, quote_hash } of options) {
    const { payload, protectedHeader } = await compactVerify(quote_jws, keys);
    expect(protectedHeader).toMatchObject({ alg: 'ES256', typ: 'quote+jwt' });
    expect(createHash('sha256').update(payload).digest('hex')).toBe(quote_hash);
    expect(JSON.parse(Buffer.from(payload).toString())).toMatchObject({
      quote_id: id,
      total_minor,
      currency: 'EUR',
      itinerary,
      sandbox: sandbox.id,
    });
    expect([total, expires_at]).toEqual([(total_minor / 100).toFixed(2), '2027-01-04T09:10:00.000Z']);
  }
  const entries = await sandbox.entries({ correlation_id });
  expect(entries).toMatchObject(
    options.map(({ id }) => ({ facts: { quote_id: id, provider: 'fixture', actor: null } })),
  );
  expect(entries[0].facts).not.toHaveProperty('authorization_id');
});

test('the same seed gives the same fares, another seed gives others, and each adult pays', async () => {
  const fares = async (seed, adults = 1) =>
    succeeded(await search(await newSandbox(server, { seed }), undefined, { adults })).options.map(
      ({ total_minor, itinerary }) => ({ each: total_minor / adults, itinerary }),
    );
  expect(await fares(7)).toEqual(await fares(7, 3));
  expect(await fares(7)).not.toEqual(await fares(8));
});

test.each([
  [{ destination: 'LON' }, /destination LON is the city code of London.*LHR.*LGW/],
  [{ origin: 'Madrid' }, /origin "MADRID" is not.*Did you mean MAD/],
  [{ origin: 'LHQQ' }, /origin "LHQQ" is not an IATA airport code/],
  [{ destination: 'MAD' }, /both MAD/],
  [{ departure_date: '2027-01-03' }, /in the past. Today is 2027-01-04/],
  [{ departure_date: '2027-02-30' }, /departure_date must be a real date as YYYY-MM-DD/],
  [{ adults: 10 }, /adults must be a whole number from 1 to 9/],
])('%j is refused with its cause, and costs no search', async (change, message) => {
  const sandbox = await newSandbox(server, { anonymous_searches: { day: 1 } });
  expect(await search(sandbox, undefined, change)).toMatchObject({
    status: 400,
    body: { error: { code: 'request_invalid', message: expect.stringMatching(message) } },
  });
  expect((await search(sandbox)).status).toBe(200);
});

test('today is the date at the origin', async () => {
  // It is 17:00 on the 3rd in Los Angeles.
  const sandbox = await newSandbox(server, { now: '2027-01-04T01:00:00Z' });
  const onThe3rd = (origin) => search(sandbox, undefined, { origin, departure_date: '2027-01-03' });
  const [{ itinerary }] = succeeded(await onThe3rd('LAX')).options;
  expect(itinerary.segments[0].departs_at > '2027-01-03T17:00').toBe(true);
  expect((await onThe3rd('MAD')).body.error.message).toContain('Today is 2027-01-04 at MAD');
});

describe('the anonymous allowance', () => {
  test('is ten a day for each address, however fast they come, and spares callers with a token', async () => {
    const sandbox = await newSandbox(server);
    expect(tally(await atOnce(15, () => search(sandbox)))).toEqual({ ok: 10, search_budget_exhausted: 5 });
    const { status, headers, body } = await search(sandbox);
    expect([status, headers.get('retry-after')]).toEqual([429, String(15 * 3600)]);
    expect(body.error).toMatchObject({
      message: expect.stringContaining('2027-01-05T00:00'),
      hint: expect.stringContaining('token'),
    });
    expect(await quotes(sandbox, (await sandbox.token()).token)).toHaveLength(2);
    expect(await quotes(from('127.0.0.2', sandbox))).toHaveLength(2);
  });

  test("renews by the sandbox's day and month, by a reset, and when the owner raises it", async () => {
    const sandbox = await newSandbox(server, { anonymous_searches: { day: 2, month: 3 } });
    const allowed = async () => tally(await atOnce(4, () => search(sandbox))).ok ?? 0;
    expect(await allowed()).toBe(2);
    await sandbox.advance(86_400);
    expect(await allowed()).toBe(1);
    expect((await search(sandbox)).body.error.message).toContain('2027-02-01');
    await sandbox.advance(27 * 86_400);
    expect(await allowed()).toBe(2);
    await sandbox.control('POST', '/reset');
    expect(await allowed()).toBe(2);
    await sandbox.control('PATCH', '/settings', { anonymous_searches: { day: 3 } });
    expect(await allowed()).toBe(1);
  });
});

describe("the strangers' quota of ledger entries", () => {
  // Writing thousands of entries would take seconds, so the counters are moved to one short of the limit.
  async function leaveOne(sandbox, where, limit) {
    await checkout(sandbox, { id: 'qte_x' });
    await server.runtime.kernel.store.commit(sandbox.id, ({ db }) =>
      db.counter.updateMany({ where: { sandboxId: sandbox.id, ...where }, data: { used: limit - 1 } }),
    );
  }
  const refusalTo = async (sandbox, token = undefined, quote = { id: 'qte_x' }) =>
    (await checkout(sandbox, quote, token)).body.error?.code;

  test.each([
    ['address', { holder: { not: 'everyone' } }, LIMITS.strangerEntriesPerAddress, 'authorization_missing'],
    ['sandbox', { holder: 'everyone' }, LIMITS.strangerEntriesPerSandbox, 'quota_exhausted'],
  ])('for one %s stops the writing until the next day', async (_scope, where, limit, forAnotherAddress) => {
    const sandbox = await newSandbox(server);
    await leaveOne(sandbox, where, limit);
    expect(await refusalTo(sandbox)).toBe('authorization_missing');
    const head = await lastEntry(sandbox);
    expect((await search(sandbox)).body.error).toMatchObject({
      code: 'quota_exhausted',
      message: expect.stringContaining(String(limit)),
    });
    expect(await lastEntry(sandbox)).toEqual(head);

    expect(await refusalTo(from('127.0.0.2', sandbox))).toBe(forAnotherAddress);
    expect(await refusalTo(sandbox, (await sandbox.token()).token)).toBe('authorization_denied');
    await sandbox.advance(86_400);
    expect(await refusalTo(sandbox)).toBe('authorization_missing');
  });

  test('covers lapsed credentials, but never keeps one from its receipt', async () => {
    const sandbox = await newSandbox(server);
    const { mandate, quote } = await buyFlight(sandbox);
    const [revoked, expired] = [await sandbox.token(), await sandbox.token({ expires_in: 1 })];
    await sandbox.control('DELETE', `/tokens/${revoked.id}`);
    await sandbox.control('DELETE', `/mandates/${mandate.id}`);
    await sandbox.advance(1);
    await leaveOne(sandbox, {}, LIMITS.strangerEntriesPerSandbox);

    for (const { token } of [revoked, expired, mandate])
      expect(await refusalTo(sandbox, token)).toBe('quota_exhausted');
    expect((await checkout(sandbox, quote, mandate.token)).body.replayed).toBe(true);
  });
});
