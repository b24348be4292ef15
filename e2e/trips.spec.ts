import { succeeded } from '../tests/support/sandbox';
import { decide } from './support/consent';
import { expect, test } from './support/fixtures';
import { button, card, expectAccessible, itemsOf, reload } from './support/page';

test('a family chooses a round trip, pays through a challenge, changes it, checks in and cancels', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await sandbox.mandate({ cap_minor: 500_000 });
  await openAsOwner('/flights');
  await page.getByLabel('Return (optional)').fill('2027-03-12');
  await page.getByLabel('Children').selectOption('1');
  await button(page, 'Search').click();
  await page.getByLabel('Connections').selectOption('Nonstop');
  await page.getByLabel('Sort by').selectOption('Duration');
  const fastest = itemsOf(page, 'Flights').first();
  await button(fastest, /^flex/).click();
  await button(page, 'Show return flights').click();
  await expect(card(page, 'All flights')).toContainText('LHR to MAD on 12 Mar 2027');
  await button(fastest, /^basic/).click();
  await page.getByLabel('Checked bags in all').selectOption('1');
  await reload(page);
  const checkout = card(page, 'Checkout: your choice');
  await expect(checkout).toContainText(/MAD–LHR, flex fare.*LHR–MAD, basic fare.*LHR–MAD, 1 added bag/);

  for (const [who, name] of Object.entries({ 'Adult 1': 'Zoë', 'Child 1': '<b>Tam</b>' })) {
    await page.getByRole('group', { name: who }).getByLabel('Given name').fill(name);
    await page.getByRole('group', { name: who }).getByLabel('Family name').fill('Okoro');
  }
  await expectAccessible(page);
  succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'rail_challenge' }] }));
  await button(page, /^Pay/).dblclick();
  await decide(page, 'Approve', 'Your bank asks');
  await expect(checkout).toContainText('Your booking reference is');

  await checkout.getByRole('link', { name: 'Orders' }).click();
  const order = itemsOf(page, 'Orders').first();
  await expect(order).toContainText('for Zoë Okoro, <b>Tam</b> Okoro');
  await button(order, 'Change LHR–MAD').click();
  await order.getByLabel('Fare').selectOption('standard');
  await button(order, 'Ask to change').click();
  await decide(page, 'Approve', 'The fee is');
  await decide(page, 'Approve', 'The cost of changing');
  await expect(order).toContainText('Changed, for €');

  await button(order, 'Move the clock to check-in').click();
  await button(page, 'Move the clock').click();
  await expect(order).toContainText('is open');
  await order.getByRole('link', { name: 'Check in' }).click();
  await page.getByLabel('Who').selectOption({ index: 1 });
  await button(page, 'Check in').click();
  await decide(page, 'Approve', 'Check in <b>Tam</b> Okoro');
  await expect(card(page, 'Boarding pass')).toBeVisible();
  await reload(page);
  await expect(card(page, 'Boarding pass')).toContainText('<b>Tam</b> Okoro');

  await page.getByRole('link', { name: 'See the order' }).click();
  await button(order, 'Cancel trip').click();
  await decide(page, 'Approve', 'You get back');
  await expect(order).toContainText('Cancelled, with €');
  expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(2);
});
