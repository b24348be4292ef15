import { decodeJwt, decodeProtectedHeader } from 'jose';
import { expect, inject, test } from 'vitest';
import { budgetOf, buyFlight, checkout, getCheckout, MERCHANT, quotes, readyToBuy, search } from '../support/flights';
import { lastEntry } from '../support/ledger';
import { newSandbox, succeeded } from '../support/sandbox';

const server = inject('server');
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const withHeader = (jws, change) =>
  jws
    .split('.')
    .with(0, encode({ ...decodeProtectedHeader(jws), ...change }))
    .join('.');
const withClaims = (jws, change) =>
  jws
    .split('.')
    .with(1, encode({ ...decodeJwt(jws), ...change }))
    .join('.');

const header = (change) => ({ spoil: ({ token }) => ({ token: withHeader(token, change) }) });
const input = (more) => ({ spoil: () => ({ more }) });
const later =
  (seconds) =>
  async ({ sandbox }) =>
    void (await sandbox.advance(seconds));
const revoke = async ({ sandbox, mandate }) => void (await sandbox.control('DELETE', `/mandates/${mandate.id}`));
const buyTheOther = async ({ sandbox, dearer, token }) => void succeeded(await checkout(sandbox, dearer, token));
const asMandateJws = (make) => ({
  spoil: async (world) => ({ token: (await world.sandbox.token()).token, more: { mandate_jws: await make(world) } }),
});

// Each case is a sound purchase with one thing wrong: the mandate's `terms`, or what `spoil` does or replaces.
const CASES = [
  [1, 400, 'request_invalid', 'a currency that does not exist', input({ currency: 'EURO' })],
  [2, 401, 'header_forbidden', 'alg none', header({ alg: 'none' })],
  [2, 401, 'header_forbidden', 'an HMAC', header({ alg: 'HS256' })],
  ...['jku', 'x5u', 'jwk', 'crit'].map((name) => [2, 401, 'header_forbidden', name, header({ [name]: 'x' })]),
  [2, 401, 'header_forbidden', 'a quote as the bearer', { spoil: ({ quote }) => ({ token: quote.quote_jws }) }],
  [3, 401, 'signer_unknown', 'an unknown key', header({ kid: 'other' })],
  [
    3,
    401,
    'signer_unknown',
    "the instance's badge",
    { spoil: async ({ sandbox }) => ({ token: (await sandbox.get('/.well-known/spiffe-svid.json')).svid }) },
  ],
  [
    3,
    401,
    'identity_revoked',
    'a revoked token with a live mandate',
    {
      async spoil({ sandbox, token }) {
        const agent = await sandbox.token();
        await sandbox.control('DELETE', `/tokens/${agent.id}`);
        return { token: agent.token, more: { mandate_jws: token } };
      },
    },
  ],
  [
    3,
    401,
    'identity_revoked',
    'a revoked mandate presenting a live one',
    {
      async spoil(world) {
        await revoke(world);
        return { more: { mandate_jws: (await world.sandbox.mandate()).token } };
      },
    },
  ],
  [4, 401, 'authorization_missing', 'no bearer', { spoil: () => ({ token: undefined }) }],
  [
    4,
    401,
    'authorization_invalid',
    'a raised cap',
    { spoil: ({ token }) => ({ token: withClaims(token, { cap_minor: 9e6 }) }) },
  ],
  [4, 401, 'authorization_invalid', "the owner's key", { spoil: ({ sandbox }) => ({ token: sandbox.ownerKey }) }],
  [
    4,
    401,
    'authorization_invalid',
    "another sandbox's mandate",
    { spoil: async () => (await newSandbox(server)).mandate() },
  ],
  [6, 403, 'authorization_denied', 'a token that cannot spend', { spoil: ({ sandbox }) => sandbox.token() }],
  [
    6,
    403,
    'mandate_invalid',
    'an altered mandate_jws',
    asMandateJws(({ token }) => withClaims(token, { cap_minor: 9e6 })),
  ],
  [
    6,
    403,
    'mandate_invalid',
    'a plain token as mandate_jws',
    asMandateJws(async ({ sandbox }) => (await sandbox.token()).token),
  ],
  [
    6,
    403,
    'mandate_invalid',
    "another agent's mandate_jws",
    asMandateJws(async ({ sandbox }) => (await sandbox.mandate({ subject: 'other' })).token),
  ],
  [6, 403, 'merchant_mismatch', 'a mandate for another seller', { terms: { merchants: ['elsewhere'] } }],
  [6, 403, 'merchant_mismatch', 'another merchant_id', input({ merchant_id: 'elsewhere' })],
  [7, 409, 'quote_unavailable', 'an unknown quote', input({ quote_id: 'qte_unknown' })],
  [
    7,
    409,
    'quote_unavailable',
    "another agent's quote",
    { spoil: ({ sandbox }) => sandbox.mandate({ subject: 'other' }) },
  ],
  [
    7,
    409,
    'quote_unavailable',
    'a sold quote',
    {
      spoil: async ({ sandbox, quote }) =>
        void succeeded(await checkout(sandbox, quote, (await sandbox.mandate()).token)),
    },
  ],
  [7, 409, 'quote_expired', 'a quote ten minutes old', { spoil: later(600) }],
  [7, 409, 'quote_hash_mismatch', 'another hash', input({ quote_hash: '0'.repeat(64) })],
  [8, 403, 'mandate_expired', 'a mandate at its deadline', { terms: { expires_in: 60 }, spoil: later(60) }],
  [8, 403, 'currency_mismatch', 'a mandate in dollars', { terms: { currency: 'USD' } }],
  [8, 403, 'currency_mismatch', 'an order in dollars', input({ currency: 'USD' })],
  [
    8,
    403,
    'cap_exceeded',
    'a cap one cent short',
    { spoil: ({ sandbox, quote }) => sandbox.mandate({ cap_minor: quote.total_minor - 1 }) },
  ],
  [9, 403, 'mandate_consumed', 'a used mandate', { spoil: buyTheOther }],
  [
    9,
    403,
    'budget_exhausted',
    'a budget one cent short',
    {
      async spoil({ sandbox, quote, dearer }) {
        const { token } = await sandbox.mandate({ cap_minor: quote.total_minor + dearer.total_minor - 1, max_uses: 2 });
        await buyTheOther({ sandbox, dearer, token });
        return { token };
      },
    },
  ],
  [10, 403, 'mandate_revoked', 'a revoked mandate', { spoil: revoke }],
];

async function prepare(terms = {}) {
  const sandbox = await newSandbox(server);
  return { sandbox, ...(await readyToBuy(sandbox, terms)) };
}

test.each(CASES)(
  'step %i answers %i %s for %s, records it and spends nothing',
  async (step, status, code, _why, { terms, spoil }) => {
    const world = await prepare(terms);
    const { sandbox, quote, token, more } = { ...world, ...(await spoil?.(world)) };
    const state = async () => ({
      head: (await lastEntry(sandbox)).seq,
      mandates: (await sandbox.control('GET', '/mandates')).body,
    });
    const before = await state();

    const refused = await checkout(sandbox, quote, token, more);
    expect(refused).toMatchObject({ status, body: { error: { code, step, retryable: false } } });
    expect(await lastEntry(sandbox)).toMatchObject({
      type: 'request.refused',
      correlation_id: refused.body.error.correlation_id,
      facts: { reason: code, step },
    });
    expect(await state()).toEqual({ ...before, head: before.head + 1 });
  },
);

test('with many things wrong, the earliest check refuses', async () => {
  const world = await prepare({ cap_minor: 1, currency: 'USD', expires_in: 60 });
  const { sandbox, quote, token } = world;
  const codeOf = async (...args) => (await checkout(sandbox, ...args)).body.error.code;
  await revoke(world);
  await sandbox.advance(60);
  const wrong = { merchant_id: 'elsewhere', quote_hash: 'other' };
  const forged = withClaims(token, { cap_minor: 9e6 });

  expect(await codeOf(quote, withHeader(forged, { alg: 'none', kid: 'x' }), { ...wrong, currency: '?' })).toBe(
    'request_invalid',
  );
  expect(await codeOf(quote, withHeader(forged, { alg: 'none', kid: 'x' }), wrong)).toBe('header_forbidden');
  expect(await codeOf(quote, withHeader(forged, { kid: 'x' }), wrong)).toBe('signer_unknown');
  expect(await codeOf(quote, forged, wrong)).toBe('authorization_invalid');
  expect(await codeOf(quote, token, wrong)).toBe('merchant_mismatch');
  expect(await codeOf(quote, token, { quote_hash: 'other' })).toBe('quote_hash_mismatch');
  expect(await codeOf(quote, token)).toBe('mandate_expired');

  const revoked = async (terms, use = undefined) => {
    const mandate = await sandbox.mandate(terms);
    await use?.({ ...world, token: mandate.token });
    await revoke({ sandbox, mandate });
    return mandate.token;
  };
  expect(await codeOf(quote, await revoked({ cap_minor: 1, currency: 'USD' }))).toBe('currency_mismatch');
  expect(await codeOf(quote, await revoked({ cap_minor: 1 }))).toBe('cap_exceeded');
  expect(await codeOf(quote, await revoked({}, buyTheOther))).toBe('mandate_consumed');
});

test('a purchase just inside every limit goes through', async () => {
  const { sandbox, quote } = await prepare();
  const mandate = await sandbox.mandate({ cap_minor: quote.total_minor, expires_in: 600, merchants: [MERCHANT] });
  await sandbox.advance(599);
  const stated = { merchant_id: MERCHANT, currency: 'EUR', quote_hash: quote.quote_hash, mandate_jws: mandate.token };
  const answer = succeeded(await checkout(sandbox, quote, (await sandbox.token()).token, stated));

  expect(answer).toMatchObject({
    payment_intent: { id: expect.stringMatching(/^pi_sim_/) },
    settlement: { rail: 'explicit-simulation-payment', outcome: 'simulated', charged: false },
  });
  expect(await sandbox.entries({ correlation_id: answer.correlation_id })).toMatchObject([
    { type: 'quote.created' },
    { type: 'quote.created' },
    { type: 'payment_intent.created' },
    { type: 'checkout.completed', ...answer.evidence, facts: { settlement: 'simulated', charged: false } },
  ]);
});

test('any sufficient mandate buys an anonymous quote, and only its agent sees the purchase', async () => {
  const sandbox = await newSandbox(server);
  const [quote] = await quotes(sandbox);
  const [buyer, other] = [await sandbox.mandate({ subject: 'buyer' }), await sandbox.mandate()];
  expect((await getCheckout(sandbox, quote, buyer.token)).status).toBe('none');
  succeeded(await checkout(sandbox, quote, buyer.token));
  expect((await getCheckout(sandbox, quote, buyer.token)).status).toBe('completed');
  expect(await getCheckout(sandbox, quote, other.token)).toEqual({ status: 'none', notice: expect.any(String) });
});

test('a consumed mandate cites its first use, and still identifies its agent', async () => {
  const sandbox = await newSandbox(server);
  const { token, dearer, answer } = await buyFlight(sandbox);
  await checkout(sandbox, dearer, token);
  expect((await lastEntry(sandbox)).facts.first_use).toMatchObject({ checkout_id: answer.checkout.id });
  expect((await search(sandbox, token)).status).toBe(200);
});

test('a retry gets its receipt after the quote and the mandate have expired, and after revocation', async () => {
  const sandbox = await newSandbox(server);
  const { mandate, token, quote, answer } = await buyFlight(sandbox);
  for (const [lapse, elsewhere] of [
    [later(7200), 'authorization_invalid'],
    [revoke, 'identity_revoked'],
  ]) {
    await lapse({ sandbox, mandate });
    expect((await checkout(sandbox, quote, token)).body).toEqual({ ...answer, replayed: true });
    expect(await getCheckout(sandbox, quote, token)).toEqual({ ...answer, status: 'completed' });
    expect((await search(sandbox, token)).body.error.code).toBe(elsewhere);
  }
  expect(await budgetOf(sandbox, mandate)).toMatchObject({ uses: 1, spent_minor: quote.total_minor });
});
