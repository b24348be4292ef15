import type { Page } from '@playwright/test';
import { succeeded } from '../tests/support/sandbox';
import { decide, modalOn } from './support/consent';
import { expect, type Sandbox, test } from './support/fixtures';
import { alertOn, button, card, itemsOf, open, reload } from './support/page';

const arm = async (sandbox: Sandbox, ...faults: object[]) =>
  succeeded(await sandbox.control('PUT', '/faults', { faults }));
const purchases = (sandbox: Sandbox) => sandbox.entries({ type: 'checkout.completed' });

/** The server gets the next such request, and the page is reloaded before the answer. */
async function reloadDuring(page: Page, operation: string, press: () => Promise<void>): Promise<void> {
  let handle = () => {};
  const handled = new Promise<void>((resolve) => {
    handle = resolve;
  });
  await page.route(`**/${operation}`, (route) => route.fetch().then(handle), { times: 1 });
  await press();
  await handled;
  await reload(page);
}

test('the tour pays once through a silent rail and a reload', async ({
  page,
  sandbox,
  openAsOwner,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 503/);
  await openAsOwner('/');
  for (const name of ['Search flights', /^Issue a/, /^Try to pay/]) await button(page, name).click();
  await expect(alertOn(page)).toContainText("The price is above the mandate's cap");
  await arm(sandbox, { fault: 'rail_timeout' });
  await reloadDuring(page, 'create_checkout', () => button(page, /^Pay €/).click());
  await expect(page.getByText(/^Bought for €/)).toBeVisible();
  await expect(button(page, 'Verify the chain')).toBeVisible();
  expect(await purchases(sandbox)).toHaveLength(1);
  expect(await sandbox.entries({ type: 'mandate.issued' })).toHaveLength(1);
});

test("a flight is bought after the bank's no and then its yes, and other bags are no second ticket", async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await sandbox.mandate({ cap_minor: 500_000, max_uses: 3 });
  await arm(sandbox, { fault: 'rail_challenge', times: 2 });
  await openAsOwner('/flights?from=MAD&to=LHR&date=2027-03-05');
  await button(itemsOf(page, 'Flights').first(), /^basic/).click();
  await button(page, /^Pay/).click();
  await decide(page, 'Cancel', 'Your bank asks');
  await expect(alertOn(page)).toContainText('The payment did not go through');
  await expect(alertOn(page).getByText('Stop, and tell your person')).toBeHidden();

  await button(page, /^Pay/).click();
  await expect(modalOn(page)).toBeVisible();
  await reload(page);
  await decide(page, 'Approve', 'Your bank asks');
  await expect(page.getByText(/^Bought for €/)).toBeVisible();

  await page.getByLabel('Checked bags in all').selectOption('1');
  await expect(card(page, /^Checkout/)).toContainText('You have a ticket for this flight');
  await expect(button(page, /^Pay/)).toHaveCount(0);
  expect(await purchases(sandbox)).toHaveLength(1);
});

test('while a payment is unsettled no tab offers another, and the page finds out how it ended', async ({
  page,
  context,
  sandbox,
  openAsOwner,
}) => {
  await sandbox.mandate({ cap_minor: 500_000, max_uses: 3 });
  await arm(sandbox, { fault: 'rail_processing' });
  await openAsOwner('/flights?from=MAD&to=LHR&date=2027-03-05&option=cheapest');
  await button(page, /^Pay/).click();
  await expect(card(page, /^Checkout/)).toContainText('The payment is processing');
  await reload(page);
  await expect(button(page, /^Pay/)).toBeDisabled();

  const other = await context.newPage();
  await open(other, page.url());
  for (const option of [0, 1]) {
    await button(other, 'Check out').nth(option).click();
    await expect(card(other, /^Checkout/)).toContainText('has not settled');
    await expect(button(other, /^(Pay|Buy)/)).toHaveCount(0);
  }
  await other.close();

  await sandbox.advance(30);
  await expect(page.getByText(/^Bought for €/)).toBeVisible();
  expect(await purchases(sandbox)).toHaveLength(1);
});

test('an approval after a reload is carried through, on whichever page', async ({
  page,
  sandbox,
  openAsOwner,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_CONTENT_LENGTH_MISMATCH/);
  await openAsOwner('/shop?q=desk+lamp');
  await button(page, 'Add for €64.00').click();
  await button(page, 'Get the total').click();
  await button(page, /^Pay/).click();
  await expect(modalOn(page)).toContainText('To pay€83.37');
  await expect(modalOn(page).getByText('quote_hash')).toBeHidden();
  await reload(page);
  await arm(sandbox, { fault: 'drop_response', operation: 'place_order' });
  await decide(page, 'Approve', 'Angled desk lamp');
  await expect(card(page, 'Cart')).toContainText(/The cart is empty.*Ordered for €83.37/);

  await openAsOwner('/check-in');
  await button(page, 'Check in').click();
  await expect(modalOn(page)).toBeVisible();
  await openAsOwner('/ledger');
  await decide(page, 'Approve', 'Check in Alex Smith');
  await expect(itemsOf(page, 'Entries').first()).toContainText(/checkin.completed.*4 Jan 2027, 09:00:00/);

  await openAsOwner('/hotels?venue=the-roste-burnton');
  await button(page, 'Book for £306.00').click();
  await reloadDuring(page, 'book', () => decide(page, 'Approve', 'Pay £306.00'));
  await expect(card(page, 'The Roste')).toContainText('Booked for £306.00');
  expect(await purchases(sandbox)).toHaveLength(2);
});

test('a mandate whose answer is lost is issued once', async ({ page, sandbox, openAsOwner, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED/);
  await openAsOwner('/mandates');
  await page.route('**/api/control/mandates', (route) => route.fetch().then(() => route.abort()));
  await button(page, 'Issue mandate').click();
  await expect(alertOn(page)).toContainText('It is not known whether the mandate was issued');
  await page.unrouteAll();
  await reload(page);
  await button(page, 'Issue mandate').click();
  await expect(page.getByText('Issued a mandate for €300.00')).toBeVisible();
  expect(await sandbox.entries({ type: 'mandate.issued' })).toHaveLength(1);
});
