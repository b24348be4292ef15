import { fillAddress, pay, press } from '../examples/browser/steps.mjs';
import { succeeded } from '../tests/support/sandbox';
import { expect, test } from './support/fixtures';
import { button, copiedBy, expectAccessible } from './support/page';

const hostile = (field: string): string => `${field}"'><img src=x onerror=alert(1)><script>alert(1)</script>`;
const address = { name: hostile('name'), line1: '1 Sample Street', postal_code: '1', city: 'Lyon', country: 'france' };

test('a card from the Mandates page buys hostile goods once, through Back and reload, and all stays text', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  const columns = ['id', 'title', 'description', 'brand', 'product_type', 'color', 'size'];
  const csv = `${columns},price\n${columns.map((name) => `"${hostile(name).replaceAll('"', '""')}"`)},10.00 EUR\n`;
  const headers = { authorization: `Bearer ${sandbox.ownerKey}` };
  expect((await fetch(`${sandbox.base}/api/control/catalog`, { method: 'PUT', headers, body: csv })).status).toBe(200);
  succeeded(
    await sandbox.control('PUT', '/faults', { faults: [{ fault: 'injected_text', text: hostile('planted') }] }),
  );
  await openAsOwner('/mandates');
  await button(page, 'Issue mandate').click();
  const run = {
    storeUrl: `${sandbox.base}/store`,
    card: JSON.parse(await copiedBy(button(page, 'Copy card'))),
    taskJson: { title: '', option: '', budget_minor: 0, address },
  };

  async function isSound(text: string): Promise<void> {
    await expect(page.getByRole('main')).toContainText(text);
    await expect(page.locator('img, script, a:not([href*="/store"])')).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
    await expectAccessible(page);
  }
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(run.storeUrl);
  await isSound(hostile('planted'));
  await press(page, /^title/);
  await isSound(hostile('color'));
  await press(page, 'Add to cart');
  await isSound(hostile('size'));
  await press(page, 'Check out');
  await fillAddress(page, run);
  await press(page, 'Review order');
  await press(page, 'Continue to payment');
  await isSound(hostile('name'));
  await pay(page, run);
  await page.reload();
  await isSound('Thank you for your order');
  await page.goBack();
  await expect(page.getByRole('main')).toContainText('Total paid');
  expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(1);
});
