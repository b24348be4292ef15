import type { Page } from '@playwright/test';
import { succeeded } from '../tests/support/sandbox';
import { expect, test } from './support/fixtures';
import { alertOn, button, card, itemsOf, open } from './support/page';

async function press(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await button(page, name).click();
}

test('refused deliveries leave a deal as it was, and a correct one then passes', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/deals`);
  await press(page, 'Create deal', 'No ack', 'Deliver');
  await expect(alertOn(page)).toContainText('DELIVERY_REJECTED');
  await expect(page.getByText('Experimental')).toBeVisible();
  await press(page, 'Accept', 'Wrong hash', 'Deliver');
  await expect(alertOn(page)).toContainText('TAMPER_DETECTED');
  await press(page, 'Altered id', 'Deliver');
  await expect(alertOn(page)).toContainText('INVALID_DEAL');
  await press(page, 'Correct', 'Deliver', 'Verify');
  await expect(page.getByText('PASS: ELIGIBLE for settlement')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('row').filter({ hasText: 'Passed' })).toHaveCount(5);
});

for (const [mode, check] of Object.entries({
  'Item missing': 'itemCount',
  'One URL twice': 'sourceCount',
  'In Spanish': 'outputLanguageMatches',
})) {
  test(`${mode} fails on ${check} alone`, async ({ page, sandbox }) => {
    await open(page, `${sandbox.base}/deals`);
    await press(page, 'Create deal', 'Accept', mode, 'Deliver', 'Verify');
    await expect(alertOn(page)).toContainText('FAIL: NOT ELIGIBLE');
    await expect(page.getByRole('row').filter({ hasText: 'Failed' })).toContainText(check);
  });
}

test("an outside agent's delivery appears live, exactly as sent and inert", async ({ page, sandbox }) => {
  const call = async (name: string, input: object) => succeeded(await sandbox.call('deals', name, input));
  const { dealId, acceptanceSpec } = await call('create_deal', {
    criteria: { requiredItemCount: 3, sourcesRequired: true, outputLanguage: 'en' },
  });
  await open(page, `${sandbox.base}/deals?deal=deal_unknown`);
  await expect(alertOn(page)).toContainText('INVALID_DEAL');
  await page.getByLabel("Existing deal's id").fill(dealId);
  await press(page, 'Open');
  await expect(card(page, 'Deal')).toContainText('AWAITING_ACCEPTANCE');

  const items = ['<img src=x onerror="alert(1)">', '<script>alert(2)</script>', 'Fish & chips < £9 &amp; crème brûlée'];
  const sources = [
    { name: '<b>Bold</b>', url: 'javascript:alert(3)' },
    { name: 'Data', url: 'data:text/html,https://example.com' },
    { name: 'Café', url: 'https://example.com/?a=1&b=2' },
  ];
  await call('acknowledge_deal', { dealId, party: 'provider', accepted: true });
  await call('submit_delivery', { dealId, acceptanceSpecHash: acceptanceSpec.acceptanceSpecHash, items, sources });
  await expect(itemsOf(page, 'Items')).toHaveText(items);
  await expect(itemsOf(page, 'Sources')).toHaveText(sources.map(({ name, url }) => `${name} ${url}`));
  await expect(itemsOf(page, 'Sources').locator('a')).toHaveAttribute('href', 'https://example.com/?a=1&b=2');
  await expect(card(page, 'Deal').locator('img, script, b')).toHaveCount(0);
});
