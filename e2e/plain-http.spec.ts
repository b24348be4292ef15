import config from '../playwright.config';
import { expect, PLAIN_HTTP_HOST, test } from './support/fixtures';
import { button, copiedBy, open } from './support/page';

const launchOptions = config.use?.launchOptions;
test.use({
  launchOptions: {
    ...launchOptions,
    args: [...(launchOptions?.args ?? []), `--host-resolver-rules=MAP ${PLAIN_HTTP_HOST} 127.0.0.1`],
  },
});

test('on plain HTTP a guest can sign in, issue, copy and verify', async ({ page, server }) => {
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
});
