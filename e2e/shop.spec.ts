import { decide } from './support/consent';
import { expect, test } from './support/fixtures';
import { button, card, itemsOf, open, reload } from './support/page';

const csv = (text: string) => ({ name: 'products.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

test('from a search to an order and its cancellation, each through the modal', async ({ page, openAsOwner }) => {
  await openAsOwner('/shop');
  await page.getByRole('textbox', { name: 'Search' }).fill('desk lamp');
  await button(page, 'Search').click();
  await button(page, 'Add for €64.00').dblclick();
  await page.getByRole('textbox', { name: 'Street' }).fill('7 Quince Lane');
  await page.goBack();
  await expect(page.getByRole('textbox', { name: 'Search' })).toBeEmpty();
  await reload(page);
  await expect(itemsOf(page, 'In the cart')).toContainText(['1 × Angled desk lamp, Brass']);
  await button(page, 'Get the total').click();
  await button(page, 'Pay €83.37').dblclick();
  await decide(page, 'Approve', 'Angled desk lamp');
  await expect(card(page, 'Cart')).toContainText('Ordered for €83.37');

  await reload(page);
  await expect(card(page, 'Latest orders')).toContainText('7 Quince Lane');
  await expect(card(page, 'Cart')).toContainText('The cart is empty');
  await button(page, 'Cancel order').click();
  await decide(page, 'Approve', 'You get back €83.37');
  await expect(card(page, 'Latest orders')).toContainText('Cancelled, with €83.37 refunded');
});

test('on a phone, a second tab has the same cart, and a delivered order is returned once', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await openAsOwner('/shop');
  await page.getByRole('textbox', { name: 'Search' }).fill('desk lamp');
  await button(page, 'Search').click();
  await button(page, 'Add for €64.00').click();
  const second = await page.context().newPage();
  await open(second, `${sandbox.base}/shop`);
  await expect(itemsOf(second, 'In the cart')).toContainText(['1 × Angled desk lamp, Brass']);
  await second.close();

  await button(page, 'Get the total').click();
  await button(page, /^Pay €/).click();
  await decide(page, 'Approve', 'Angled desk lamp');
  await expect(card(page, 'Cart')).toContainText('Ordered for');
  await sandbox.advance(10 * 86_400);
  await reload(page);
  await button(page, 'Return everything').dblclick();
  await decide(page, 'Approve', 'You get back');
  await expect(card(page, 'Latest orders')).toContainText(/Returned, with €[\d.]+ refunded/);
  expect(await sandbox.entries({ type: 'payment.refunded' })).toHaveLength(1);
  await expect(card(page, 'Latest orders').getByRole('heading', { name: /desk lamp/ })).toContainText('Returned');
  // One to pay and one to return.
  expect(await sandbox.entries({ type: 'consent.requested' })).toHaveLength(2);
});

test('an upload is previewed before it replaces the sample, and its text stays text', async ({
  page,
  openAsOwner,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 400 .*\/catalog/);
  await openAsOwner('/shop');
  await page.getByLabel('Catalogue file').setInputFiles(csv('id,title,price\nm1,Mug,cheap\n'));
  await expect(card(page, 'Catalogue')).toContainText('Row 2, column "price"');
  await page.getByLabel('Catalogue file').setInputFiles(csv('id,title,price\nm1,<b>Mug</b>,9.50 GBP\n'));
  await expect(itemsOf(page, 'Preview')).toContainText(['£9.50']);
  await expect(card(page, 'Catalogue')).toContainText('The sample');
  await button(page, 'Use this catalogue').click();
  await button(page, 'Replace').click();
  await expect(itemsOf(page, 'Products')).toContainText(['<b>Mug</b>']);
  await reload(page);
  await expect(card(page, 'Catalogue')).toContainText('Your own: 1 product in 1 variant, in GBP');
});
