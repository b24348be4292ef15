import { expect, inject, test } from 'vitest';
import { closedContents, closePair, openPair, sdJwt } from '@/lib/audit/ap2';
import { decide } from '../support/consent';
import { newSandbox, succeeded } from '../support/sandbox';
import { pinned } from '../support/signers';
import { BUYER, consentOf, newShopper, resultOf } from '../support/ucp';

async function withAuthority(goods = 'flight') {
  const sandbox = await newSandbox(inject('server'));
  const [shopper, authority] = [await newShopper(sandbox, { goods }), await pinned(sandbox, 'authorities')];
  const approve = async (checkout, signer = authority) => {
    const contents = closedContents(checkout);
    const sign = (name) => sdJwt(signer, 'dc+sd-jwt', {}, contents[name]);
    return { checkout_mandate: await sign('checkout_mandate'), payment_mandate: await sign('payment_mandate') };
  };
  const change = async (checkout, buyer) =>
    succeeded(await shopper.send('PUT', `/${checkout.id}`, { ...checkout, buyer: { ...BUYER, ...buyer } }));
  return { ...shopper, sandbox, authority, approve, change };
}

test('a mandate for one guest does not book for another', async () => {
  const { open, change, complete, approve } = await withAuthority('stay');
  const signed = await open();
  const pair = await approve(signed);
  await change(signed, { last_name: 'Other' });
  expect(resultOf(await complete(signed, pair))).toBe('mandate_scope_mismatch');
  await change(signed, { email: 'new@example.test' });
  expect(resultOf(await complete(signed, pair))).toBe('completed');
});

test('another guest needs another approval', async () => {
  const { sandbox, open, change, complete } = await withAuthority('stay');
  const escalated = await open();
  await decide(sandbox, consentOf(succeeded(await complete(escalated))));
  await change(escalated, { first_name: 'Other' });
  const { body: askedAgain } = await complete(escalated);
  expect(askedAgain.status).toBe('requires_escalation');
  await decide(sandbox, consentOf(askedAgain));
  await change(escalated, { first_name: 'Other', email: 'new@example.test' });
  expect(resultOf(await complete(escalated))).toBe('completed');
});

test("a mandate needs no kid from an authority with one key, as in AP2's SDK", async () => {
  const { authority, open, complete, approve } = await withAuthority();
  const checkout = await open();
  const nameless = { sign: (typ, claims) => authority.sign(typ, claims, { kid: undefined }) };
  expect(resultOf(await complete(checkout, await approve(checkout, nameless)))).toBe('completed');
});

test("a mandate may leave off its closing ~, as UCP's schema demands", async () => {
  const { key, open, complete, approve, allowance } = await withAuthority();
  for (const close of [approve, async (checkout) => closePair(key, await allowance(), checkout)]) {
    const checkout = await open();
    const pair = await close(checkout);
    const trimmed = { ...pair, checkout_mandate: pair.checkout_mandate.slice(0, -1) };
    expect(resultOf(await complete(checkout, trimmed))).toBe('completed');
  }
});

test('a limit for each purchase is listed and recorded, when it is below the cap', async () => {
  const { sandbox, authority, key, open, spend, allowance } = await withAuthority();
  for (const max_each_minor of [undefined, 200_000, 40_000]) await allowance({ max_each_minor });
  const payment = [
    { type: 'payment.amount_range', currency: 'EUR', max: 60_000 },
    { type: 'payment.budget', currency: 'EUR', max: 1000 },
    { type: 'payment.agent_recurrence', frequency: 'ON_DEMAND' },
  ];
  expect(resultOf(await spend(await open(), await openPair(authority, key, { payment })))).toBe('completed');

  const { mandates } = succeeded(await sandbox.control('GET', '/mandates'));
  const recorded = (await sandbox.entries({ type: 'mandate.issued' })).map(({ facts }) => facts.max_each_minor);
  expect(mandates.map(({ max_each_minor }) => max_each_minor).sort()).toEqual([40_000, 60_000, null, null]);
  expect(recorded.sort()).toEqual([40_000, 60_000, undefined, undefined]);
});
