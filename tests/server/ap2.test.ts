import { expect, inject, test } from 'vitest';
import {
  ANY_ITEM,
  checkoutJwtOf,
  closedContents,
  closePair,
  digest,
  disclosable,
  openPair,
  sdJwt,
} from '@/lib/audit/ap2';
import { altered, Signer } from '@/lib/audit/signer';
import { decide } from '../support/consent';
import { budgetOf, checkout as buyDirectly, MERCHANT } from '../support/flights';
import { ROSTE } from '../support/hotels';
import { newSandbox, refusalOf, succeeded } from '../support/sandbox';
import { pinned } from '../support/signers';
import { holding, newShopper, priceOf, receiptsOf, resultOf, threeAccounts, told } from '../support/ucp';

const server = inject('server');
const NOW = Date.parse('2027-01-04T09:00:00Z') / 1000;
const RANGE = { type: 'payment.amount_range', currency: 'EUR', max: 100_000 };
const BUDGET = { type: 'payment.budget', currency: 'EUR', max: 1000 };
const NOT_GENUINE = told(6, 'mandate_invalid', 'invalid_credential', 'mandate_invalid_signature');
const UNSIGNED = told(6, 'merchant_authorization_invalid', 'invalid_mandate', 'merchant_authorization_invalid');
const UNRESOLVED = told(6, 'unresolved_constraint', 'unresolved_constraint');
const OUT_OF_SCOPE = told(6, 'mandate_scope_mismatch');
const EXPIRED = told(8, 'mandate_expired', 'invalid_credential', 'mandate_expired');

async function atCheckout() {
  const sandbox = await newSandbox(server);
  const shopper = await newShopper(sandbox);
  const [checkout, authority] = [await shopper.open(), await pinned(sandbox, 'authorities')];
  const outside = (payment, more = {}) => openPair(authority, shopper.key, { payment, ...more });
  return { ...shopper, sandbox, checkout, authority, outside };
}

/** Each is refused, so one checkout serves for all. */
const shared = await atCheckout();
const allowance = await shared.allowance();
const closing = (changes) => () => shared.spend(shared.checkout, allowance, changes);
const limited = (terms) => async () => shared.spend(shared.checkout, await shared.allowance(terms));
const constrained =
  (payment, more = {}) =>
  async () =>
    shared.spend(shared.checkout, await shared.outside(payment, more));
const tampered = (change) => async () => {
  const pair = await closePair(shared.key, allowance, shared.checkout);
  return shared.complete(shared.checkout, { ...pair, ...(await change(pair)) });
};
const wanting = (...acceptable_items) => ({
  checkout: [{ ...ANY_ITEM, items: [{ id: '1', acceptable_items, quantity: 1 }] }],
});

test.for([
  [
    'a total changed in the checkout',
    UNSIGNED,
    closing({ checkoutJwt: altered(checkoutJwtOf(shared.checkout), 'claims', { totals: [] }) }),
  ],
  ['another thing that the seller signed, as the checkout', UNSIGNED, closing({ checkoutJwt: shared.token })],
  [
    'a total changed in the payment',
    OUT_OF_SCOPE,
    closing({ payment: { payment_amount: { amount: 1, currency: 'EUR' } } }),
  ],
  ['a wrong checkout_hash', OUT_OF_SCOPE, closing({ checkout: { checkout_hash: digest('other') } })],
  ['a wrong transaction_id', OUT_OF_SCOPE, closing({ payment: { transaction_id: digest('other') } })],
  ['a payment put off until later', OUT_OF_SCOPE, closing({ payment: { execution_date: '2027-02-01' } })],
  ['another payee', told(6, 'merchant_mismatch'), closing({ payment: { payee: { id: ROSTE, name: 'The Roste' } } })],
  ['another audience', told(6, 'merchant_mismatch'), closing({ hop: { aud: ROSTE } })],
  ['a mandate for another merchant', told(6, 'merchant_mismatch'), limited({ merchants: [ROSTE] })],
  ['a mandate in another currency', told(8, 'currency_mismatch'), limited({ currency: 'GBP' })],
  ['a price above the limit for one purchase', told(8, 'cap_exceeded'), limited({ max_each_minor: 100 })],
  ['a closed mandate that has expired', EXPIRED, closing({ payment: { exp: NOW } })],
  ['another key', NOT_GENUINE, tampered(async () => closePair(await Signer.create(), allowance, shared.checkout))],
  ['a hop made for another open mandate', NOT_GENUINE, closing({ hop: { sd_hash: digest('other') } })],
  ['a hop with no nonce', NOT_GENUINE, closing({ hop: { nonce: undefined } })],
  ['a hop that delegates further', NOT_GENUINE, closing({ payment: { cnf: {} } })],
  ['another version of the type', NOT_GENUINE, closing({ payment: { vct: 'mandate.payment.2' } })],
  ['open mandates that were never closed', NOT_GENUINE, tampered(() => allowance)],
  ['the two mandates swapped', NOT_GENUINE, tampered((pair) => ({ checkout_mandate: pair.payment_mandate }))],
  [
    'a third hop',
    NOT_GENUINE,
    tampered(({ payment_mandate: chain }) => ({ payment_mandate: `${chain}~${chain.split('~~')[1]}` })),
  ],
  [
    'a disclosure that was never signed',
    NOT_GENUINE,
    tampered((pair) => ({ payment_mandate: `${pair.payment_mandate}${disclosable({}).text}~` })),
  ],
  [
    'a mandate from an authority that nobody trusts',
    NOT_GENUINE,
    tampered(async () =>
      closePair(shared.key, await openPair(shared.key, shared.key, { payment: [RANGE] }), shared.checkout),
    ),
  ],
  [
    "another sandbox's mandate",
    NOT_GENUINE,
    async () => shared.spend(shared.checkout, await (await atCheckout()).allowance({ agent_key: shared.key.jwk })),
  ],
  [
    'halves of two mandates',
    OUT_OF_SCOPE,
    async () =>
      shared.spend(shared.checkout, { ...allowance, payment_mandate: (await shared.allowance()).payment_mandate }),
  ],
  [
    'a reference to another checkout mandate',
    OUT_OF_SCOPE,
    constrained([RANGE, { type: 'payment.reference', conditional_transaction_id: 'x' }]),
  ],
  ['a withheld constraint', UNRESOLVED, constrained([RANGE, disclosable({ ...RANGE, max: 1 }).placeholder])],
  ['a withheld member of a constraint', UNRESOLVED, constrained([{ ...RANGE, _sd: [digest('min')] }])],
  [
    'a withheld list of items',
    OUT_OF_SCOPE,
    constrained([RANGE], wanting(disclosable({ id: 'qte_other' }).placeholder)),
  ],
  [
    'a withheld list of payees',
    told(6, 'merchant_mismatch'),
    constrained([RANGE, { type: 'payment.allowed_payees', allowed: [disclosable({ id: MERCHANT }).placeholder] }]),
  ],
  ['an unknown constraint', UNRESOLVED, constrained([RANGE, { type: 'payment.only_on_sundays' }])],
  ['a malformed constraint', UNRESOLVED, constrained([{ ...RANGE, max: 100.5 }])],
  ['no limit on the amount', UNRESOLVED, constrained([])],
  ['no line items', UNRESOLVED, constrained([RANGE], { checkout: [] })],
  [
    'recurrence with no budget',
    UNRESOLVED,
    constrained([RANGE, { type: 'payment.agent_recurrence', frequency: 'DAILY' }]),
  ],
  ['a list of payment initiators', UNRESOLVED, constrained([RANGE, { type: 'payment.allowed_pisps', allowed: [] }])],
  ['another item', OUT_OF_SCOPE, constrained([RANGE], wanting({ id: 'qte_other', title: 'Other' }))],
  [
    'another instrument',
    OUT_OF_SCOPE,
    constrained([RANGE, { type: 'payment.allowed_payment_instruments', allowed: [{ id: 'card-2', type: 'card' }] }]),
  ],
  ['a price below the range', OUT_OF_SCOPE, constrained([{ ...RANGE, min: 99_999 }])],
  [
    'a window that has closed',
    EXPIRED,
    constrained([RANGE, { type: 'payment.execution_date', not_after: '2027-01-03' }]),
  ],
  [
    'a budget one cent short',
    told(8, 'cap_exceeded'),
    constrained([{ ...BUDGET, max: (priceOf(shared.checkout) - 1) / 100 }]),
  ],
])('%s is refused in the terms of UCP and AP2, and recorded', async ([_name, expected, attempt]) => {
  const answer = await attempt();
  expect(await threeAccounts(shared.sandbox, answer)).toEqual(expected);
  expect([answer.status, answer.body.status]).toEqual([200, 'ready_for_complete']);
});

test('no odd value inside a mandate gets a 500, or buys', async () => {
  const nested = JSON.parse('['.repeat(2000) + ']'.repeat(2000));
  const odd = [null, -1, 1e300, 'a\0b', '\ud800', [], [null], { toString: 1 }, { '...': '__proto__' }, nested];
  const spoilings = odd.flatMap((value) => [
    closing({ checkout: { checkout_jwt: value } }),
    ...['payee', 'payment_amount', 'execution_date'].map((name) => closing({ payment: { [name]: value } })),
    ...['aud', '_sd_alg', 'delegate_payload'].map((name) => closing({ hop: { [name]: value } })),
    closing({ checkoutJwt: altered('e30.e30.AA', 'claims', { x: value, ap2: shared.checkout.ap2 }) }),
    constrained([value]),
    constrained([{ ...BUDGET, currency: value }]),
    tampered((pair) => ({ checkout_mandate: altered(pair.checkout_mandate, 'header', { kid: value }) })),
    tampered((pair) => ({ checkout_mandate: altered(pair.checkout_mandate, 'claims', { iss: value }) })),
  ]);
  const garbage = ['', '~', '~~~', 'a.b.c~', 'e30.e30.AA~!~'].map((text) =>
    tampered(() => ({ payment_mandate: text })),
  );
  for (const { status, body } of await Promise.all([...spoilings, ...garbage].map((attempt) => attempt()))) {
    expect([status, body.status], JSON.stringify(body)).toEqual([200, 'ready_for_complete']);
    expect(body.messages[0].content).not.toMatch(/Cannot (read|convert)|call stack|undefined/);
  }
});

test('a budget drains, a replay and an overdraft are refused, and the receipts cite the ledger', async () => {
  const { sandbox, checkout, key, ...shopper } = await atCheckout();
  const price = priceOf(checkout);
  const open = await shopper.allowance({ cap_minor: 3 * price - 1, max_uses: 5 });
  const pair = await closePair(key, open, checkout);
  const { body: bought } = await shopper.complete(checkout, pair);

  const [sale] = await sandbox.entries({ type: 'checkout.completed' });
  const [{ facts }] = await sandbox.entries({ type: 'session.accepted' });
  const references = Object.values(pair).map((chain) => digest(chain.split('~~')[1]));
  const cited = references.map((reference) => ({
    status: 'Success',
    reference,
    evidence: { seq: sale.seq, hash: sale.hash },
  }));
  expect(await receiptsOf(sandbox, bought)).toMatchObject(cited);
  expect(await receiptsOf(sandbox, await shopper.read(checkout))).toMatchObject(cited);
  expect([facts.checkout_reference, facts.payment_reference]).toEqual(references);

  const second = await shopper.open();
  expect(await threeAccounts(sandbox, await shopper.complete(second, pair))).toEqual(OUT_OF_SCOPE);
  expect(resultOf(await shopper.spend(second, open))).toBe('completed');
  expect(await threeAccounts(sandbox, await shopper.spend(await shopper.open(), open))).toEqual(
    told(9, 'budget_exhausted'),
  );
  expect(await budgetOf(sandbox, open)).toMatchObject({ spent_minor: 2 * price, uses: 2, key_thumbprint: key.jwk.kid });
});

test('revocation and expiry stop the next purchase, but not the retry of the last', async () => {
  const { sandbox, checkout, ...shopper } = await atCheckout();
  const [revoked, brief] = [await shopper.allowance({ max_uses: 2 }), await shopper.allowance({ expires_in: 60 })];
  const { order } = succeeded(await shopper.spend(checkout, revoked));
  succeeded(await sandbox.control('DELETE', `/mandates/${revoked.id}`));
  await sandbox.advance(60);
  const next = await shopper.open();
  expect(await threeAccounts(sandbox, await shopper.spend(next, revoked))).toEqual(told(10, 'mandate_revoked'));
  expect(await threeAccounts(sandbox, await shopper.spend(next, brief))).toEqual(EXPIRED);
  await sandbox.advance(86_400);
  expect(succeeded(await shopper.spend(checkout, revoked)).order).toEqual(order);

  const late = succeeded(await shopper.spend(checkout, brief));
  expect(late.messages[0].reason).toBe('quote_unavailable');
  expect((await receiptsOf(sandbox, late)).map(({ status }) => status)).toEqual(['Success', 'Success']);
});

test('a mandate for a checkout does not follow it to another item', async () => {
  const { sandbox, checkout, ...shopper } = await atCheckout();
  succeeded(await shopper.send('PUT', `/${checkout.id}`, holding(await shopper.quote())));
  expect(await threeAccounts(sandbox, await shopper.spend(checkout, await shopper.allowance()))).toEqual(OUT_OF_SCOPE);
});

test('the sellers that do not matter can be withheld', async () => {
  const { checkout, ...shopper } = await atCheckout();
  const open = await shopper.allowance({ merchants: [ROSTE, MERCHANT] });
  const trim = (token) =>
    token
      .split('~')
      .filter((part) => !Buffer.from(part, 'base64url').includes(ROSTE))
      .join('~');
  const trimmed = { checkout_mandate: trim(open.checkout_mandate), payment_mandate: trim(open.payment_mandate) };
  expect(trimmed.checkout_mandate.split('~')).toHaveLength(open.checkout_mandate.split('~').length - 1);
  expect(resultOf(await shopper.spend(checkout, trimmed))).toBe('completed');
});

test("an outside authority's mandate meets every kind of constraint, recurs as often as it says, and ends with the trust", async () => {
  const { sandbox, checkout, authority, outside, ...shopper } = await atCheckout();
  const payee = disclosable({ name: checkout.merchant.name, website: checkout.merchant.website });
  const constraints = [
    { ...RANGE, min: 1 },
    BUDGET,
    { type: 'payment.agent_recurrence', frequency: 'WEEKLY', max_occurrences: 3 },
    { type: 'payment.allowed_payees', allowed: [payee.placeholder] },
    { type: 'payment.allowed_payment_instruments', allowed: [{ id: 'card-1', type: 'card' }] },
    { type: 'payment.execution_date', not_before: '2027-01-04', not_after: '2027-01-11' },
  ];
  const open = await outside(constraints, { shown: [payee.text] });
  const again = async () => shopper.spend(await shopper.open(), open);
  expect(resultOf(await shopper.spend(checkout, open, { hop: { aud: 'merchant' } }))).toBe('completed');
  await sandbox.advance(7 * 86_400 - 1);
  expect(await threeAccounts(sandbox, await again())).toEqual(told(9, 'mandate_consumed'));
  await sandbox.advance(1);
  expect(resultOf(await again())).toBe('completed');

  succeeded(await sandbox.control('POST', '/authorities/revoke', { issuer: authority.issuer }));
  expect(await threeAccounts(sandbox, await again())).toEqual(NOT_GENUINE);
  expect(succeeded(await sandbox.control('GET', '/mandates')).mandates).toMatchObject([
    { issuer: authority.issuer, status: 'revoked', cap_minor: 100_000, uses: 2, max_uses: 3 },
  ]);
});

test('the twin of an ECDSA signature is the same mandate, with no budget of its own', async () => {
  const { sandbox, checkout, outside, ...shopper } = await atCheckout();
  const open = await outside([RANGE]);
  const order = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;
  const twin = open.payment_mandate.replace(/[\w-]{86}(?=~)/, (signature) => {
    const hex = Buffer.from(signature, 'base64url').toString('hex');
    const s = (order - BigInt(`0x${hex.slice(64)}`)).toString(16).padStart(64, '0');
    return Buffer.from(hex.slice(0, 64) + s, 'hex').toString('base64url');
  });
  expect(twin).not.toBe(open.payment_mandate);
  expect(resultOf(await shopper.spend(checkout, open))).toBe('completed');
  const second = await shopper.spend(await shopper.open(), { ...open, payment_mandate: twin });
  expect(await threeAccounts(sandbox, second)).toEqual(told(9, 'mandate_consumed'));
});

test('an authority known by its kid alone signs closed mandates, around the whole checkout as UCP describes it', async () => {
  const { checkout, authority, complete } = await atCheckout();
  const contents = closedContents(checkout, { checkoutJwt: await authority.sign('JWT', checkout) });
  const sign = (name) => sdJwt(authority, 'example+sd-jwt', {}, contents[name]);
  const pair = { checkout_mandate: await sign('checkout_mandate'), payment_mandate: await sign('payment_mandate') };
  expect(resultOf(await complete(checkout, pair))).toBe('completed');
});

test("the wallet's closed mandates need the person's yes, serve only the agent that asked, and share one use with mandate_jws", async () => {
  const sandbox = await newSandbox(server);
  const [owner, other] = [
    await newShopper(sandbox),
    await newShopper(sandbox, await sandbox.token({ subject: 'other' })),
  ];
  const [quote, dearer] = succeeded(
    await sandbox.call('flights', 'search_flights', {
      origin: 'MAD',
      destination: 'LHR',
      departure_date: '2027-03-01',
    }),
  ).options;
  const checkout = succeeded(await owner.send('POST', '', holding(quote.id)));
  const ask = ({ token }, { id }, checkout_jwt = checkoutJwtOf(checkout)) =>
    sandbox.call('wallet', 'request_mandate', { quote_id: id, checkout_jwt }, token);
  const approved = async (who) => {
    const { consent_id } = succeeded(await ask(who, quote));
    const collect = async () => succeeded(await sandbox.call('wallet', 'get_mandate', { consent_id }, who.token));
    expect(await collect()).toEqual({ status: 'pending' });
    await decide(sandbox, consent_id);
    return collect();
  };

  expect(refusalOf(await ask(owner, dearer))).toBe('request_invalid');
  expect(refusalOf(await ask(owner, quote, 'e30.e30.AA'))).toBe('merchant_authorization_invalid');
  expect(await threeAccounts(sandbox, await owner.complete(checkout, await approved(other)))).toEqual(NOT_GENUINE);
  const { mandate_jws, ...pair } = await approved(owner);
  expect(resultOf(await owner.complete(checkout, pair))).toBe('completed');
  expect(succeeded(await buyDirectly(sandbox, quote, owner.token, { mandate_jws })).replayed).toBe(true);
});

test('an open mandate needs a public key and real sellers, and is no bearer token', async () => {
  const { sandbox } = shared;
  const issue = (terms) => sandbox.control('POST', '/open-mandates', { cap_minor: 1, currency: 'EUR', ...terms });
  for (const [terms, cause] of [
    [{}, 'agent_key'],
    [{ agent_key: { ...shared.key.jwk, d: 'secret' } }, 'no private part'],
    [{ agent_key: shared.key.jwk, merchants: ['nobody'] }, '"nobody"'],
  ])
    expect((await issue(terms)).body.error).toMatchObject({
      code: 'request_invalid',
      message: expect.stringContaining(cause),
    });
  expect(succeeded(await sandbox.control('GET', `/open-mandates/${allowance.id}`))).toEqual(allowance);
  expect(refusalOf(await sandbox.control('GET', `/mandates/${allowance.id}/token`))).toBe('state_conflict');
  const [jwt] = allowance.payment_mandate.split('~');
  expect(refusalOf(await buyDirectly(sandbox, { id: 'qte_x' }, jwt))).toBe('header_forbidden');
});
