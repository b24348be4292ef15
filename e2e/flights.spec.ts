import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { BIN, cleanEnvironment } from '../tests/support/server';
import { expect, test } from './support/fixtures';
import { alertOn, button, card, expectAccessible, itemsOf, open } from './support/page';

const checksThat = (page: Page, state: string) => itemsOf(page, 'Checks').filter({ hasText: `: ${state}` });

test('search, be refused above the cap, buy, and download a receipt that verifies', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await openAsOwner('/flights');
  await expect(page.getByLabel('Departure')).toHaveValue('2027-03-05');
  await button(page, 'Search').click();
  const options = itemsOf(page, 'Options');
  await expect(options).toContainText(['Cheapest', 'Fastest']);
  const cheapest = await options.first().getByText(/^€/).innerText();

  await button(options.last(), 'Check out').click();
  await button(page, 'New mandate').click();
  await page.getByLabel('Spend cap').fill(cheapest);
  await button(page, 'Issue mandate').click();
  await button(page, /^Pay/).click();
  await expect(alertOn(page)).toContainText('cap_exceeded');
  await expect(checksThat(page, 'passed')).toHaveCount(7);
  await expect(checksThat(page, 'failed')).toContainText('its cap covers the price');

  await button(options.first(), 'Check out').click();
  await button(page, `Pay ${cheapest}`).click();
  await expect(checksThat(page, 'passed')).toHaveCount(12);
  await expect(options.first()).toContainText('Bought');

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download receipt').click()]);
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [BIN, 'verify', '--json', '--receipt', await download.path()],
    { env: cleanEnvironment() },
  );
  const [sale] = await sandbox.entries({ type: 'checkout.completed' });
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, receipt_seq: sale.seq });

  await button(page, 'Send it again').click();
  await expect(card(page, /^Checkout/)).toContainText('Nothing more was paid');
});

test("a quote counts down by the sandbox's clock", async ({ page, sandbox, openAsOwner }) => {
  await sandbox.mandate();
  await openAsOwner('/flights');
  await button(page, 'Search').click();
  const option = itemsOf(page, 'Options').first();
  await expect(option).toContainText('Expires in 10:00');
  await sandbox.advance(595);
  await expect(option).toContainText('Expires in 0:05');
  await sandbox.advance(5);
  await expect(option).toContainText('Expired');

  await button(option, 'Check out').click();
  await button(page, /^Pay/).click();
  await expect(alertOn(page)).toContainText('quote_expired');
});

test('the autocomplete works by keyboard alone', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/flights`);
  const suggestions = page.getByRole('listbox').getByRole('option');
  for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  await expect(page.getByRole('combobox', { name: 'From' })).toBeFocused();

  await page.keyboard.type('lisbon');
  await expect(suggestions.first()).toContainText('LIS');
  await page.keyboard.press('ArrowDown');
  await expectAccessible(page);
  for (const key of ['Enter', 'Tab']) await page.keyboard.press(key);

  await page.keyboard.type('sydney');
  await expect(page.getByRole('listbox').getByRole('option', { name: /^YQY/ })).toBeVisible();
  for (const key of ['ArrowDown', 'Enter', 'Enter']) await page.keyboard.press(key);
  await expect(card(page, 'LIS to SYD, 5 Mar 2027')).toBeVisible();
});

test('a visitor gets suggestions for a city code, and is stopped at checkout', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/flights`);
  const destination = page.getByRole('combobox', { name: 'To' });
  await destination.fill('lon');
  await button(page, 'Search').click();
  await expect(alertOn(page)).toContainText('LON is the city code of London');

  await destination.fill('gatwick');
  await page.getByRole('option', { name: /^LGW/ }).click();
  await button(page, 'Search').click();
  await button(page, 'Check out').first().click();
  await button(page, 'Try without a mandate').click();
  await expect(alertOn(page)).toContainText('Refused at check 4: authorization_missing');
});

test('a place that was typed and not picked is asked about, and Goa is not taken for Genoa', async ({
  page,
  sandbox,
}) => {
  await open(page, `${sandbox.base}/flights`);
  await page.getByRole('combobox', { name: 'From' }).fill('Goa');
  await page.getByRole('combobox', { name: 'To' }).fill('New York');
  await button(page, 'Search').click();
  await button(card(page, /“Goa”/), /^GOI/).click();
  await expect(alertOn(page)).toContainText('Did you mean JFK');
  await button(card(page, /“New York”/), /^EWR/).click();
  await expect(card(page, 'GOI to EWR, 5 Mar 2027')).toBeVisible();
  expect(await sandbox.entries({ type: 'quote.created' })).toHaveLength(await itemsOf(page, 'Options').count());
});
