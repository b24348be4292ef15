import { formatMoney } from '@/lib/base/money';
import { newShopper, priceOf, resultOf } from '../tests/support/ucp';
import { buyCheapest } from './support/agent';
import { decide } from './support/consent';
import { expect, test } from './support/fixtures';
import { alertOn, button, card, copiedBy, expectAccessible, itemsOf } from './support/page';

test('the cap takes the usual spellings and refuses an ambiguous one', async ({ page, sandbox, openAsOwner }) => {
  await openAsOwner('/mandates');
  const cap = page.getByLabel('Spend cap');
  for (const [index, spelling] of ['300', '300.50', '300,50', '€300'].entries()) {
    await cap.fill(spelling);
    await button(page, 'Issue mandate').click();
    await expect(card(page, 'Issued mandates').getByRole('listitem')).toHaveCount(index + 1);
  }
  for (const [spelling, problem] of Object.entries({ '1,200': 'two readings', $300: 'the currency is EUR' })) {
    await cap.fill(spelling);
    await button(page, 'Issue mandate').click();
    await expect(alertOn(page)).toContainText(problem);
  }
  const issued = await sandbox.entries({ type: 'mandate.issued' });
  expect(issued.map(({ facts }) => facts.cap_minor)).toEqual([30_000, 30_050, 30_050, 30_000]);
});

test('a budget drains while an outside agent buys, until it is revoked', async ({ page, sandbox, openAsOwner }) => {
  await sandbox.mandate({ cap_minor: 50_000, max_uses: 3 });
  await openAsOwner('/mandates');
  const mandate = card(page, 'Issued mandates').getByRole('listitem');
  const token = await copiedBy(button(mandate, 'Copy token'));

  const { checkout } = await buyCheapest(sandbox, token);
  await expect(mandate).toContainText(`${formatMoney(50_000 - checkout.total_minor, 'EUR')} left of €500.00`);
  await expect(mandate).toContainText('1 of 3 uses taken');
  await expect(card(page, 'Purchases')).toContainText(formatMoney(checkout.total_minor, 'EUR'));

  await button(mandate, 'Revoke').click();
  await button(page, 'Revoke mandate').click();
  await expect(mandate).toContainText('Revoked');
  await expect(buyCheapest(sandbox, token)).rejects.toThrow('identity_revoked');
});

test("an open mandate is issued to an agent's key, drains over UCP, and is revoked", async ({
  page,
  sandbox,
  openAsOwner,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 400 .*\/open-mandates$/);
  const agent = await newShopper(sandbox);
  await openAsOwner('/mandates');
  await page.getByRole('tab', { name: 'AP2 open mandate' }).click();
  await page.getByLabel('Uses').fill('3');
  await page.getByLabel('Most for one purchase').fill('250');
  await page.getByLabel('Seller').selectOption('Fareground Flights');
  const key = page.getByLabel("Agent's public key");
  for (const [typed, problem] of [
    ['my key', 'as a JWK'],
    [JSON.stringify({ ...agent.key.jwk, d: 'secret' }), 'That is the private key'],
    ['{"kty":"RSA"}', 'P-256 or Ed25519'],
  ] as const) {
    await key.fill(typed);
    await button(page, 'Issue open mandate').click();
    await expect(alertOn(page)).toContainText(problem);
  }
  await key.fill(JSON.stringify(agent.key.jwk));
  await button(page, 'Issue open mandate').click();

  const mandate = card(page, 'Issued mandates').getByRole('listitem');
  const open = JSON.parse(await copiedBy(button(card(page, 'New mandate'), 'Copy open mandate')));
  expect(JSON.parse(await copiedBy(button(mandate, 'Copy open mandate')))).toEqual(open);
  const checkout = await agent.open();
  expect(resultOf(await agent.spend(checkout, open))).toBe('completed');
  await expect(mandate).toContainText(`${formatMoney(30_000 - priceOf(checkout), 'EUR')} left of €300.00`);
  await expect(mandate).toContainText('Only at agentplayground-travel-seller');
  await expect(mandate).toContainText('At most €250.00 for one purchase');
  await expectAccessible(page);

  await button(mandate, 'Revoke').click();
  await button(page, 'Revoke mandate').click();
  await expect(mandate).toContainText('Revoked');
  expect(resultOf(await agent.spend(await agent.open(), open))).toBe('mandate_revoked');
});

test('a UCP checkout with no mandate is approved at its continue_url', async ({ page, sandbox, openAsOwner }) => {
  const agent = await newShopper(sandbox);
  const checkout = await agent.open();
  const { continue_url } = (await agent.complete(checkout)).body;
  await openAsOwner(continue_url.slice(sandbox.base.length));
  await decide(page, 'Approve', `Pay ${formatMoney(priceOf(checkout), 'EUR')} to Fareground Flights`);
  await expect.poll(async () => (await agent.read(checkout)).status).toBe('ready_for_complete');
  expect(resultOf(await agent.complete(checkout))).toBe('completed');
});

test('an unsettled purchase can be settled', async ({ page, sandbox, openAsOwner }) => {
  const { checkout } = await buyCheapest(sandbox, (await sandbox.mandate()).token);
  // The simulation rail always answers, so the listing is made to say that it did not.
  const { checkouts } = (await sandbox.control('GET', '/checkouts')).body;
  await page.route('**/api/control/checkouts?*', (route) =>
    route.fulfill({ json: { checkouts: [{ ...checkouts[0], status: 'ambiguous' }] } }),
  );
  await openAsOwner('/mandates');

  const [answer] = await Promise.all([
    page.waitForResponse(`**/checkouts/${checkout.id}/reconcile`),
    button(page, 'Settle').click(),
  ]);
  expect(await answer.json()).toMatchObject({ id: checkout.id, status: 'completed' });
});

test('markup in a subject stays text', async ({ page, openAsOwner }) => {
  const subject = '<img src=x onerror=alert(1)><b>bold</b>';
  await openAsOwner('/mandates');
  await page.getByLabel('Agent name').fill(subject);
  await button(page, 'Issue mandate').click();
  await expect(card(page, 'Issued mandates')).toContainText(subject);

  await page.getByRole('link', { name: 'Ledger', exact: true }).click();
  await expect(itemsOf(page, 'Entries').first()).toContainText(subject);
  await expect(page.getByRole('main').locator('img, b')).toHaveCount(0);
});
