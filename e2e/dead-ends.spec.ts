import { formatMoney } from '@/lib/base/money';
import { atOnce, succeeded } from '../tests/support/sandbox';
import { askConsent, CHECK_IN, MOVE, modalOn } from './support/consent';
import { expect, newSignInLink, test } from './support/fixtures';
import { alertOn, button, card, copiedBy, itemsOf, open } from './support/page';

test('a guest keeps their sandbox in an older tab, and is warned before becoming the operator', async ({
  page,
  context,
  server,
}) => {
  const older = await context.newPage();
  for (const tab of [older, page]) await open(tab, `${server.url}/mandates`);
  await button(page, 'Start a guest sandbox').click();
  await expect(card(page, 'New mandate')).toBeVisible();
  const own = page.url();
  await button(older, 'Start a guest sandbox').click();
  await expect(older).toHaveURL(own);
  await older.close();

  const link = await newSignInLink(server);
  await page.goto(link);
  await expect(page.getByRole('heading')).toHaveText('Leave your guest sandbox?');
  await page.getByRole('link', { name: 'Stay a guest' }).click();
  await expect(page.getByRole('complementary')).toContainText('Guest');
  await page.goto(link);
  await button(page, 'Sign in as the operator').click();
  await expect(page.getByRole('complementary')).toContainText('Operator');
});

test("checkout picks a mandate that can pay, and pays with it under any agent's name", async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  const able = await sandbox.mandate({ subject: 'shopper' });
  for (const terms of [{ cap_minor: 100 }, { currency: 'GBP' }, { merchants: ['the-roste-burnton'] }])
    await sandbox.mandate(terms);
  await openAsOwner('/flights');
  await button(page, 'Search').click();
  await button(page, 'Check out').first().click();
  await expect(page.getByLabel('Pay with')).toHaveValue(able.id);
  await button(page, /^Pay/).click();
  await expect(button(page, 'Download receipt')).toBeVisible();
  const [{ facts }] = await sandbox.entries({ type: 'checkout.completed' });
  expect(facts).toMatchObject({ actor: 'shopper', mandate_id: able.id });
  await expect(itemsOf(page, 'Options').first()).toContainText(formatMoney(facts.total_minor, 'EUR'));
});

test('a mandate behind 200 newer ones can be found and revoked', async ({ page, sandbox, openAsOwner }) => {
  await sandbox.mandate({ subject: 'oldest', expires_in: 86_400 });
  await atOnce(200, () => sandbox.mandate({ expires_in: 60 }));
  await sandbox.advance(60);
  await openAsOwner('/mandates');
  const listed = card(page, 'Issued mandates').getByRole('listitem');
  for (const _page of [1, 2, 3, 4]) {
    await expect(listed).toHaveCount(50);
    await button(page, 'Older mandates').click();
  }
  await expect(listed).toContainText(['oldest']);

  await card(page, 'Issued mandates').getByLabel('Status').selectOption('Active');
  await expect(listed).toHaveCount(1);
  await button(listed, 'Revoke').click();
  await button(page, 'Revoke mandate').click();
  await expect(page.getByText('No mandate matches')).toBeVisible();
});

test('the tour goes on after its quotes, and then its mandate, have run out', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await openAsOwner('/');
  await button(page, 'Search flights').click();
  await button(page, /^Issue a/).click();
  await expect(button(page, /^Try to pay/)).toBeVisible();
  await sandbox.advance(601);
  await button(page, /^Try to pay/).click();
  await expect(alertOn(page)).toContainText('cap_exceeded');

  await sandbox.advance(3600);
  await expect(page.getByText('The last mandate no longer fits')).toBeVisible();
  for (const name of [/^Issue a/, /^Try to pay/, /^Pay €/]) await button(page, name).click();
  await expect(page.getByText(/^Bought for €/)).toBeVisible();
});

test('on a phone the console shows its answer, copies a consent token, and keeps input across venues', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await openAsOwner('/connect?operation=/agents/the-roste-burnton/check-availability');
  await page.getByLabel('checkOut').fill('2027-03-09');
  await page.getByLabel('Venue', { exact: true }).selectOption({ index: 3 });
  await expect(page.getByLabel('checkOut')).toHaveValue('2027-03-09');
  await button(page, 'Send').click();
  await expect(page.getByRole('figure', { name: 'Answer' })).toBeInViewport();

  await page.getByLabel('Operation', { exact: true }).selectOption('/agents/checkin/request_consent');
  await button(page, 'Send').click();
  await button(modalOn(page), 'Decide later').click();
  const [{ consent_id }] = succeeded(await sandbox.control('GET', '/consents')).consents;
  expect(await copiedBy(button(page, 'Copy consent token'))).toMatch(new RegExp(`^${consent_id}\\.[0-9a-f]{16,}$`));
});

test('the sidebar counts the requests that were put off', async ({ page, sandbox, openAsOwner }) => {
  for (const input of [CHECK_IN, MOVE]) await askConsent(sandbox, input);
  await openAsOwner('/flights');
  await button(modalOn(page), 'Decide later').click();
  await page.getByRole('link', { name: 'Approvals 2 waiting' }).click();
  await expect(button(page, 'Review')).toHaveCount(2);
});

test('sources are read however they were pasted, and a line with no address is not sent', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/deals`);
  for (const name of ['Create deal', 'Accept', 'Correct']) await button(page, name).click();
  const sources = page.getByLabel(/^Sources, one to a line/);
  await sources.fill('The Atlas\twww.example.com');
  await button(page, 'Deliver').click();
  await expect(alertOn(page)).toContainText('must hold one address');

  await sources.fill(
    'The Atlas\thttps://example.com/a\r\n \n"Tide, tables",https://example.com/b,\nhttps://example.com/c_(d) – Wiki\n[Notes](https://example.com/e)',
  );
  for (const name of ['Deliver', 'Verify']) await button(page, name).click();
  await expect(itemsOf(page, 'Sources')).toHaveText([
    'The Atlas https://example.com/a',
    'Tide, tables https://example.com/b',
    'Wiki https://example.com/c_(d)',
    'Notes https://example.com/e',
  ]);
  await expect(page.getByText('PASS: ELIGIBLE')).toBeVisible();
});
