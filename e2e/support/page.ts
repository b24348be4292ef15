import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

/** A sandbox's page polls as soon as React has taken it over. A click before that would be lost. */
export async function open(page: Page, url: string): Promise<void> {
  await page.goto('about:blank');
  await Promise.all([page.waitForRequest('**/api/sandbox'), page.goto(url)]);
}

export async function reload(page: Page): Promise<void> {
  await page.reload({ waitUntil: 'commit' });
  await page.waitForRequest('**/api/sandbox');
}

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });

export const card = (page: Page, name: string | RegExp): Locator => page.getByRole('region', { name, exact: true });

/** Next.js keeps an alert of its own outside `main`. */
export const alertOn = (page: Page): Locator => page.getByRole('main').getByRole('alert');

export const itemsOf = (within: Page | Locator, list: string): Locator =>
  within.getByRole('list', { name: list, exact: true }).getByRole('listitem');

/** Sends the assistant a message, once it has finished with the last. */
export async function say(page: Page, message: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Message' }).fill(message);
  await button(page, 'Send').click();
}

/** Presses a copy button and returns what a paste then gives, which works on plain HTTP too. */
export async function copiedBy(copyButton: Locator): Promise<string> {
  const page = copyButton.page();
  await copyButton.click();
  await expect(copyButton.locator('..')).toContainText('Copied');
  const box = await page.evaluateHandle(() => document.body.appendChild(document.createElement('textarea')));
  await box.press('ControlOrMeta+V');
  const pasted = await box.inputValue();
  await box.evaluate((element) => element.remove());
  return pasted;
}

/** No axe violation, of every rule or only those named, and nothing wider than the window. */
export async function expectAccessible(page: Page, onlyRules?: string[]): Promise<void> {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  // Legacy mode skips a second page that only cross-origin frames need.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'], runOnly: onlyRules })
    .analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
  ).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth)).toBe(
    0,
  );
}
