import { succeeded } from '../tests/support/sandbox';
import { decide } from './support/consent';
import { expect, test } from './support/fixtures';
import { button, card, itemsOf } from './support/page';

test("a passenger's mistake is named at its field, the order is found by name, and its pass has the airport's time", async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await sandbox.mandate({ cap_minor: 500_000 });
  await openAsOwner('/flights?from=AKL&to=WLG&date=2027-01-06&adults=1&children=1');
  const first = itemsOf(page, 'Flights').first();
  const leaves = (await first.innerText()).slice(0, 5);
  await button(first, /^basic/).click();
  const field = (who: string, name: string) => page.getByRole('group', { name: who }).getByLabel(name);
  await field('Adult 1', 'Given name').fill('Zoë');
  await field('Adult 1', 'Born').fill('2020-05-01');
  for (const who of ['Adult 1', 'Child 1']) await field(who, 'Family name').fill('Okoro');
  await button(page, /^Pay/).click();
  await expect(field('Adult 1', 'Born')).toHaveAccessibleDescription(
    'That is a child, aged 2 to 11, on the day of departure.',
  );
  await expect(field('Child 1', 'Given name')).toHaveAccessibleDescription('Give the name.');
  expect(succeeded(await sandbox.control('GET', '/checkouts')).checkouts).toEqual([]);
  await field('Adult 1', 'Born').fill('1990-05-01');
  await field('Child 1', 'Given name').fill('Tam');
  await button(page, /^Pay/).click();
  await expect(page.getByText(/^Bought for/)).toBeVisible();

  const found = async (words: string) =>
    succeeded(await sandbox.control('GET', `/orders?mentions=${encodeURIComponent(words)}`)).orders.length;
  expect(await Promise.all(['Tam Okoro', 'okoro, ZOE', 'zoë 2027-01-06', 'Tam Smith'].map(found))).toEqual([
    1, 1, 1, 0,
  ]);
  await openAsOwner('/orders?mentions=Zoe+Okoro');
  await itemsOf(page, 'Orders').getByRole('link', { name: 'Check in' }).click();
  await expect(card(page, 'Booking')).toContainText(`6 Jan 2027, ${leaves} local time`);
  await button(page, 'Check in').click();
  await decide(page, 'Approve', `2027-01-06 ${leaves} local time`);
  const boards = new Date(Date.parse(`2027-01-06T${leaves}Z`) - 40 * 60_000).toISOString().slice(11, 16);
  await expect(card(page, 'Boarding pass')).toContainText(`Date6 Jan 2027Boarding${boards}`);
});

test('the shop shows the colour that was searched for, and names a problem at its field', async ({
  page,
  openAsOwner,
}) => {
  await openAsOwner('/shop?q=red+headphones');
  const headphones = itemsOf(page, 'Products').first();
  await expect(headphones.locator('option:checked')).toContainText('Red');
  await button(headphones, /^Add for/).click();
  await page.getByLabel('Street').fill('');
  await page.getByLabel('Country code').fill('1');
  await button(page, 'Get the total').click();
  await expect(page.getByLabel('Street')).toHaveAccessibleDescription('Fill this in.');
  await expect(page.getByLabel('Country code')).toHaveAccessibleDescription(/^This must be a two-letter/);
  await expect(page.getByRole('main').getByText('shipping_address.line1').filter({ visible: true })).toHaveCount(0);
});

test('a fired fault stays fired, any scenario can be found, and its traffic leads back to the run', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'server_error' }] }));
  await openAsOwner('/scenarios');
  await expect(itemsOf(page, 'Armed faults')).toHaveCount(1);
  // The page does not hear that the fault has fired.
  await page.route('**/api/sandbox', () => undefined);
  await sandbox.call('shop', 'search_products', {});
  await button(page, 'Arm').click();
  await expect(itemsOf(page, 'Armed faults')).toHaveText([/^drop_response/]);
  await button(page, 'Disarm drop_response').click();
  await expect(card(page, 'Faults')).toContainText('None is armed');
  await page.unrouteAll({ behavior: 'ignoreErrors' });

  await page.getByLabel('Search every suite').fill('Challenge PAY');
  await expect(button(page, 'Start flight-basic')).toHaveCount(0);
  await button(page, 'Start pay-challenge').click();
  await page.getByRole('link', { name: 'Its traffic' }).click();
  await page.getByRole('link', { name: 'Back to the run' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Run of pay-challenge');
});

test('a page whose cookie has gone says that it is signed out', async ({ page, openAsOwner, expectedErrors }) => {
  expectedErrors.push(/status of 401/);
  await openAsOwner('/mandates');
  await page.context().clearCookies();
  await expect(page.getByRole('complementary')).toContainText('Signed out');
});
