import { beginSignIn } from '../tests/support/oauth';
import { succeeded } from '../tests/support/sandbox';
import { expect, test } from './support/fixtures';
import { alertOn, button, card, open } from './support/page';

test('two presses issue one mandate, however they come', async ({ page, sandbox, openAsOwner }) => {
  await openAsOwner('/mandates');
  const issue = button(page, 'Issue mandate');
  const ways = [
    () => issue.dblclick(),
    () => issue.evaluate((element: HTMLElement) => [element.click(), element.click()]),
    async () => {
      await page.getByLabel('Spend cap').focus();
      for (const _repeat of [1, 2, 3]) await page.keyboard.down('Enter');
      await page.keyboard.up('Enter');
    },
  ];
  for (const [index, pressTwice] of ways.entries()) {
    await pressTwice();
    await expect(issue).toBeEnabled();
    await expect(card(page, 'Issued mandates').getByRole('listitem')).toHaveCount(index + 1);
  }
  expect(await sandbox.entries({ type: 'mandate.issued' })).toHaveLength(ways.length);

  await button(page, 'Revoke').first().dblclick();
  await expect(button(page, 'Revoke mandate')).toBeVisible();
});

test('the second half of a double click does not buy what has taken the place of "Try to pay"', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await openAsOwner('/');
  await button(page, 'Search flights').click();
  await button(page, /^Issue a/).click();
  await button(page, /^Try to pay/).click();
  await button(page, /^Pay €/).hover();
  await expect(button(page, /^Pay €/)).toBeEnabled();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  await button(page, /^Pay €/).click();
  await expect(page.getByText(/^Bought for €/)).toBeVisible();
  expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(1);
});

test('a lost answer in the console is shown as lost, and the call is made once', async ({
  page,
  sandbox,
  openAsOwner,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_CONTENT_LENGTH_MISMATCH/);
  succeeded(
    await sandbox.control('PUT', '/faults', { faults: [{ fault: 'drop_response', operation: 'create_deal' }] }),
  );
  await openAsOwner('/connect?operation=/agents/deals/create_deal');
  await button(page, 'Send').click();
  await expect(alertOn(page)).toContainText('The connection closed with no answer');
  expect(await sandbox.entries({ type: 'deal.created' })).toHaveLength(1);
});

test('an OAuth request is answered once, after Back and in a second tab', async ({
  page,
  context,
  sandbox,
  openAsOwner,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 409 .*oauth\/approve/);
  await context.route('**/callback?*', (route) => route.fulfill({ body: 'You can close this page.' }));
  const { query } = await beginSignIn(sandbox);
  await openAsOwner(`/oauth/authorize?${query}`);
  const other = await context.newPage();
  // It stays as it loaded, as a tab in the background does.
  await other.route('**/api/sandbox', () => undefined);
  await open(other, page.url());
  await expect(button(other, 'Approve')).toBeVisible();

  await button(page, 'Approve').click();
  await page.waitForURL('**/callback?*');
  await page.goBack();
  await expect(card(page, 'Already approved')).toContainText('Active');
  await expect(button(page, 'Approve')).toHaveCount(0);

  await button(other, 'Approve').click();
  await expect(alertOn(other)).toContainText('already approved');
  await button(other, 'Cancel').click();
  await expect(card(page, 'Already approved')).toContainText('Revoked');
  expect(await sandbox.entries({ type: 'mandate.issued' })).toHaveLength(1);

  await other.goBack();
  await expect(button(other, 'Approve')).toHaveCount(0);
});
