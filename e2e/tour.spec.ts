import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures';
import { alertOn, button, card, expectAccessible, itemsOf, open } from './support/page';

async function walkTheTour(page: Page, afterEachStep?: (page: Page) => Promise<void>): Promise<void> {
  const tour = card(page, 'The one-minute tour');

  await button(tour, 'Search flights').click();
  await expect(itemsOf(tour, 'Options')).toContainText(['Cheapest', 'Fastest']);

  await button(tour, /^Issue a €[\d.]+ mandate$/).click();
  await expect(tour).toContainText('0 of 1 use taken');
  await afterEachStep?.(page);

  await button(tour, /^Try to pay/).click();
  await expect(alertOn(page)).toContainText('Refused at check 8: cap_exceeded');
  await afterEachStep?.(page);

  await button(tour, /^Pay €/).click();
  await expect(tour).toContainText('Bought for €');
  await expect(tour).toContainText('1 of 1 use taken');
  await afterEachStep?.(page);

  await button(tour, 'Verify the chain').click();
  await expect(tour).toContainText(/Verified \d+ entries in this browser/);
  await expect(itemsOf(tour, 'Entries')).toContainText([
    'quote.created',
    'quote.created',
    'mandate.issued',
    'request.refused',
    'payment_intent.created',
    'checkout.completed',
  ]);
  await expectAccessible(page);
}

test('the operator follows the printed link and walks the tour', async ({ page, server }) => {
  await Promise.all([page.waitForRequest('**/api/sandbox'), page.goto(server.signInLink)]);
  await expect(page).toHaveURL(`${server.url}/`);
  await walkTheTour(page, expectAccessible);

  await page.getByRole('link', { name: 'connect your own agent' }).click();
  await expect(page).toHaveURL(`${server.url}/connect`);
  await expect(page.getByRole('link', { name: 'Connect', exact: true })).toHaveAttribute('aria-current', 'page');
});

test('a visitor on a phone becomes a guest in one click and walks the tour', async ({ page, server }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await open(page, server.url);
  await Promise.all([page.waitForRequest('**/s/sbx_*/api/sandbox'), button(page, 'Start a guest sandbox').click()]);
  await expect(page.getByRole('banner')).toContainText('sbx_');
  await walkTheTour(page);

  await button(page, 'Menu').click();
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('link', { name: 'Mandates' }).click();
  await expect(card(page, 'Purchases')).toContainText('Completed');
});
