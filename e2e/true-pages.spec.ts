import { checkout, quotes } from '../tests/support/flights';
import { succeeded } from '../tests/support/sandbox';
import { expect, newSignInLink, test } from './support/fixtures';
import { alertOn, button, card, itemsOf, open } from './support/page';

test('a new credential is no longer offered once it is revoked', async ({ page, openAsOwner }) => {
  for (const [path, kind] of [
    ['/mandates', 'mandate'],
    ['/connect', 'token'],
  ] as const) {
    await openAsOwner(path);
    await button(page, `Issue ${kind}`).click();
    await button(page, 'Revoke').click();
    await button(page, `Revoke ${kind}`).click();
    await expect(page.getByText(`That ${kind} is now revoked`)).toBeVisible();
    await expect(button(page, 'Copy token')).toHaveCount(0);
  }
});

test('a refusal goes when the deal that it was about moves on', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/deals`);
  for (const name of ['Create deal', 'No ack', 'Deliver']) await button(page, name).click();
  await expect(alertOn(page)).toContainText('DELIVERY_REJECTED');
  await button(page, 'Accept').click();
  await expect(card(page, 'Deal')).toContainText('The provider accepted');
  await expect(alertOn(page)).toHaveCount(0);
});

test('signing out signs out every tab', async ({ page, context, server }) => {
  await Promise.all([page.waitForRequest('**/api/sandbox'), page.goto(await newSignInLink(server))]);
  const other = await context.newPage();
  await open(other, `${server.url}/mandates`);
  await expect(other.getByRole('complementary')).toContainText('Operator');
  await button(page, 'Sign out').click();
  await expect(other.getByRole('complementary')).toContainText('Signed out');
});

test('the tamper lab rejects a copy with a repeated key, as the verifier does', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/ledger`);
  await itemsOf(page, 'Entries').first().click();
  await button(page, /^Tamper/).click();
  await expect(page.getByText('The copy verifies')).toBeVisible();
  const copy = page.getByLabel('Your copy');
  await copy.fill((await copy.inputValue()).replace('{', '{"type": "checkout.completed",'));
  await expect(page.getByRole('dialog')).toContainText('it has a key twice');
});

test('a fired sold_out is shown until it is ended', async ({ page, sandbox, openAsOwner }) => {
  const { token } = await sandbox.mandate();
  const [quote] = await quotes(sandbox, token);
  succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'sold_out' }] }));
  await checkout(sandbox, quote, token);
  await openAsOwner('/scenarios');
  const faults = card(page, 'Faults');
  await expect(faults).toContainText(sandbox.id);
  await expect(faults).toContainText('Fareground Flights has nothing to sell');
  await expect(faults).not.toContainText('None is armed');
  expect(await quotes(sandbox, token)).toEqual([]);

  await button(faults, 'End these effects').click();
  await expect(faults).toContainText('None is armed');
  expect(await quotes(sandbox, token)).toHaveLength(2);
});
