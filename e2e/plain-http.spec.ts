import config from '../playwright.config';
import { decide } from './support/consent';
import { expect, PLAIN_HTTP_HOST, test } from './support/fixtures';
import { button, card, copiedBy, itemsOf, open } from './support/page';

const launchOptions = config.use?.launchOptions;
test.use({
  launchOptions: {
    ...launchOptions,
    args: [...(launchOptions?.args ?? []), `--host-resolver-rules=MAP ${PLAIN_HTTP_HOST} 127.0.0.1`],
  },
});

test('on plain HTTP a guest can sign in, issue, copy, verify, search and use the assistant', async ({
  page,
  server,
}) => {
  await open(page, `http://${PLAIN_HTTP_HOST}:${new URL(server.url).port}/mandates`);
  expect(await page.evaluate(() => [typeof crypto.subtle, typeof navigator.clipboard])).toEqual([
    'undefined',
    'undefined',
  ]);

  await button(page, 'Start a guest sandbox').click();
  await expect(page.getByText('No mandates yet')).toBeVisible();
  await button(page, 'Issue mandate').click();
  expect(await copiedBy(button(page.getByRole('listitem'), 'Copy token'))).toMatch(/^eyJ[\w-]+\.[\w-]+\.[\w-]+$/);

  await page.getByRole('link', { name: 'Ledger', exact: true }).click();
  await button(page, 'Verify the chain').click();
  await expect(page.getByText('Verified 2 entries in this browser')).toBeVisible();

  await page.getByRole('link', { name: 'Flights', exact: true }).click();
  await button(page, 'Search').click();
  await expect(itemsOf(page, 'Options').first()).toContainText('Cheapest');

  await page.getByRole('link', { name: 'Assistant', exact: true }).click();
  await button(page, /^Can you check me in/).click();
  await decide(page, 'Approve', 'Check in Alex Smith');
  await expect(card(page, 'Boarding pass').getByRole('img', { name: /barcode/ })).toBeVisible();
});
