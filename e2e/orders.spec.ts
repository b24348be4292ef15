import { readFile } from 'node:fs/promises';
import { formatMoney } from '@/lib/base/money';
import { frontDesk } from '../tests/support/hotels';
import { signedIn } from '../tests/support/oauth';
import { atOnce, succeeded } from '../tests/support/sandbox';
import { buyCheapest } from './support/agent';
import { decide } from './support/consent';
import { expect, test } from './support/fixtures';
import { button, card, itemsOf, open, reload } from './support/page';

const ordersOn = (page) => page.getByRole('list', { name: 'Orders' }).locator('> li');

test('a bought flight is still bought after Back, a reload and in a second tab, with its receipt', async ({
  page,
  context,
  sandbox,
  openAsOwner,
}) => {
  await sandbox.mandate({ max_uses: 2 });
  await openAsOwner('/flights');
  await page.getByLabel('Adults').selectOption('2');
  await button(page, 'Search').click();
  await button(page, 'Check out').first().click();
  await button(page, /^Pay/).click();
  await page.getByRole('link', { name: /^ledger entry/ }).click();
  await expect(itemsOf(page, 'Entries')).toContainText(['mandate.issued', 'quote.created', 'checkout.completed']);

  const [{ payments }] = succeeded(await sandbox.control('GET', '/orders')).orders;
  async function expectBought(tab): Promise<void> {
    await expect(itemsOf(tab, 'Options').first()).toContainText('Bought');
    await expect(tab.getByLabel('Adults')).toHaveValue('2');
    const [download] = await Promise.all([tab.waitForEvent('download'), button(tab, 'Download receipt').click()]);
    expect(download.url()).toMatch(/^blob:/);
    expect(await readFile(await download.path(), 'utf8')).toBe(payments[0].receipt_jws);
    await expect(button(tab, /^Pay/)).toHaveCount(0);
  }
  await page.goBack();
  await expectBought(page);
  await reload(page);
  await expectBought(page);
  expect(await sandbox.entries({ type: 'quote.created' })).toHaveLength(2);
  const other = await context.newPage();
  await open(other, page.url());
  await expectBought(other);

  await button(page, 'Buy another ticket').click();
  await button(page, /^Pay/).click();
  await expect(page.getByText(/^Bought for/)).toBeVisible();
  expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(2);
});

test("the owner changes and cancels an OAuth host's stay, and a no to the price is a no to the change", async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  const { access_token } = await signedIn(sandbox, { currency: 'GBP', cap_minor: 100_000 });
  const { totalMinor } = await frontDesk(sandbox, access_token).booked();
  await openAsOwner('/orders');
  const order = ordersOn(page);
  await expect(order).toContainText(`Paid ${formatMoney(totalMinor, 'GBP')}`);
  await button(order, 'Change').click();
  await order.getByLabel('Leave').fill('2027-03-05');

  await button(order, 'Ask to change').click();
  await decide(page, 'Approve', 'Change your stay');
  await decide(page, 'Cancel', /Pay £/);
  await expect(order).toContainText('You cancelled the request');
  expect(succeeded(await sandbox.control('GET', '/consents?status=approved')).consents).toEqual([]);

  await button(order, 'Ask to change').click();
  await decide(page, 'Approve', 'Change your stay');
  await decide(page, 'Approve', /Pay £/);
  await expect(button(order, 'Download receipt')).toHaveCount(2);
  await button(order, 'Cancel stay').click();
  await decide(page, 'Approve', 'Cancel your stay');
  await expect(order).toContainText('Cancelled, with');

  await reload(page);
  await expect(itemsOf(order, 'Payments and refunds')).toContainText(['Paid', 'Paid', 'Refunded', 'Refunded']);
  await expect(button(order, 'Change')).toHaveCount(0);
  expect(await sandbox.entries({ type: 'booking.cancelled' })).toMatchObject([{ facts: { actor_kind: 'owner' } }]);
});

test('orders page and filter, and the address keeps both', async ({ page, sandbox, openAsOwner }) => {
  await buyCheapest(sandbox, (await sandbox.mandate({ subject: 'early-bird' })).token);
  const { token } = await sandbox.mandate({ cap_minor: 1_000_000, max_uses: 20 });
  await atOnce(20, () => buyCheapest(sandbox, token));
  await openAsOwner('/orders');
  await expect(ordersOn(page)).toHaveCount(20);
  await button(page, 'Older orders').click();
  await reload(page);
  await expect(ordersOn(page)).toContainText(['early-bird']);

  await page.getByLabel('Mentions').fill('early');
  await button(page, 'Find').click();
  await expect(button(page, 'Newest orders')).toHaveCount(0);
  await expect(ordersOn(page)).toHaveCount(1);
  await page.getByLabel('Seller').selectOption('The Roste');
  await expect(card(page, 'All orders')).toContainText('No order matches');
  await page.goBack();
  await expect(ordersOn(page)).toContainText(['early-bird']);
});

test("the tour's step outlasts a reload and Back", async ({ page, sandbox, openAsOwner }) => {
  await openAsOwner('/');
  for (const name of ['Search flights', /^Issue a/, /^Try to pay/]) await button(page, name).click();
  await expect(button(page, /^Pay €/)).toBeVisible();
  await reload(page);
  await expect(card(page, 'The one-minute tour')).toContainText('cap_exceeded');
  await button(page, /^Pay €/).click();
  await page.getByRole('link', { name: /^ledger entry/ }).click();
  await expect(card(page, 'The story of one transaction')).toBeVisible();
  await page.goBack();
  await expect(button(page, 'Verify the chain')).toBeVisible();
  await expect(button(page, 'Download receipt')).toBeVisible();
  expect(await sandbox.entries({ type: 'mandate.issued' })).toHaveLength(1);
});
