import { expect, type Locator, type Page } from '@playwright/test';
import { succeeded } from '../../tests/support/sandbox';
import type { Sandbox } from './fixtures';
import { button } from './page';

export const SMITH = { pnr: 'ABC123', last_name: 'Smith' };
export const CHECK_IN = { action: 'confirm_check_in', ...SMITH };
export const MOVE = { action: 'select_seat', ...SMITH, seat_number: '12A' };

export const modalOn = (page: Page): Locator => page.getByRole('alertdialog');

/** Waits for the request that says `text`, decides it, and waits for it to go. */
export async function decide(page: Page, choice: 'Approve' | 'Cancel', text: string | RegExp): Promise<void> {
  const modal = modalOn(page).filter({ hasText: text });
  await button(modal, choice).click();
  await expect(button(modal, choice)).toBeHidden();
}

/** Asks as an outside agent would, over REST. */
export async function askConsent(sandbox: Sandbox, input: object, subject = 'travel-agent') {
  return succeeded(await sandbox.call('checkin', 'request_consent', input, (await sandbox.token({ subject })).token));
}

export async function statusOf(sandbox: Sandbox, { consent_id }: { consent_id: string }): Promise<string> {
  return succeeded(await sandbox.control('GET', `/consents/${consent_id}`)).status;
}
