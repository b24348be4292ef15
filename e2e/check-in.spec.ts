import { decide } from './support/consent';
import { expect, test } from './support/fixtures';
import { button, card, reload, say } from './support/page';

test('a person moves seat, checks in, gets a pass and resets the samples', async ({ page, openAsOwner }) => {
  await openAsOwner('/check-in');
  await page.getByRole('radio', { name: /^12A/ }).check();
  await button(page, 'Move to 12A').click();
  await decide(page, 'Cancel', 'from seat 14A to seat 12A');
  await expect(page.getByText('You cancelled the request')).toBeVisible();
  await expect(page.getByRole('radio', { name: '14A, your seat' })).toBeVisible();

  await button(page, 'Move to 12A').click();
  await decide(page, 'Approve', 'from seat 14A to seat 12A');
  await expect(page.getByRole('radio', { name: '12A, your seat' })).toBeChecked();

  await button(page, 'Check in').click();
  await decide(page, 'Approve', 'Check in Alex Smith');
  const pass = card(page, 'Boarding pass');
  await expect(pass).toContainText('Specimen');
  await expect(pass).toContainText(/M1SMITH\/ALEX.*012A/);
  await expect(pass.getByRole('img', { name: /PDF417/ })).not.toHaveJSProperty('naturalWidth', 0);

  await card(page, 'Booking').getByText('Request and answer').first().click();
  await expect(card(page, 'Booking')).toContainText(/"token": "cns_\w\w•+/);

  await button(page, 'Reset samples').click();
  await button(page, 'Reset').click();
  await expect(card(page, 'Booking')).toContainText('Not checked in');
  await expect(pass).toBeHidden();
});

test('the seat map is one tab stop, and arrows move about it', async ({ page, openAsOwner }) => {
  await openAsOwner('/check-in');
  await page.getByRole('radio', { name: '14A, your seat' }).focus();
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByRole('radio', { checked: true })).toHaveAccessibleName(/^1[23]A, economy, window/);
  await page.keyboard.press('Tab');
  await expect(button(page, /^Move to 1[23]A/)).toBeFocused();
});

test('a pass is read from the booking, so it outlasts a reload and follows the seat and the date', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await openAsOwner('/check-in');
  await button(page, /^Garcia/).click();
  await button(page, 'Check in').click();
  await decide(page, 'Approve', 'Garcia');
  const pass = card(page, 'Boarding pass');
  await expect(pass).toBeVisible();
  await reload(page);
  await expect(pass).toContainText(/5 Jan 2027.*M1GARCIA.* 005Y/);

  await openAsOwner('/assistant');
  await say(page, 'Show my boarding pass, DEF456 Garcia');
  await expect(pass).toContainText('M1GARCIA');
  expect(await sandbox.entries({ type: 'consent.requested' })).toHaveLength(1);
  await say(page, 'Move me to 22A');
  await decide(page, 'Approve', 'to seat 22A');
  await expect(page.getByRole('log')).toContainText('Moved from 22E to 22A');
  await sandbox.advance(86_400);
  await expect(pass).toContainText(/6 Jan 2027.*22A.* 006Y022A/);
});
