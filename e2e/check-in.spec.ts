import { decide } from './support/consent';
import { expect, test } from './support/fixtures';
import { button, card } from './support/page';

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
