import { readFile } from 'node:fs/promises';
import { describeEntry } from '@/components/ledger/describe-entry';
import { buyCheapest } from './support/agent';
import { expect, test } from './support/fixtures';
import { alertOn, button, card, expectAccessible, itemsOf, open } from './support/page';

test.describe('signed out, after one purchase', () => {
  test.beforeEach(async ({ page, sandbox }) => {
    await buyCheapest(sandbox, (await sandbox.mandate()).token);
    await open(page, `${sandbox.base}/ledger`);
  });

  test('filter the chain, then read one transaction as a story', async ({ page }) => {
    const entries = itemsOf(page, 'Entries');
    await expect(entries).toHaveCount(6);
    await page.getByLabel('Type').selectOption('mandate.revoked');
    await expect(page.getByText('Nothing of this type')).toBeVisible();
    await page.getByLabel('Type').selectOption('checkout.completed');
    await expect(entries).toHaveCount(1);

    await entries.click();
    await page.getByRole('link', { name: 'Read the transaction' }).click();
    await expect(itemsOf(card(page, 'The story of one transaction'), 'Entries')).toContainText([
      'Quoted €',
      'Quoted €',
      'The checks passed',
      'Sold to “agent”',
    ]);
    await page.goBack();
    await expect(page.getByLabel('Type')).toHaveValue('checkout.completed');
  });

  test('new entries arrive, and older ones are a page away', async ({ page, sandbox }) => {
    await Promise.all(Array.from({ length: 50 }, () => sandbox.token()));
    const entries = itemsOf(page, 'Entries');
    await expect(entries.first()).toContainText('Entry 56');
    await button(page, 'Older entries').click();
    await expect(entries).toHaveCount(6);
    await expect(entries.last()).toContainText('sandbox.created');
  });

  test('the export verifies, and one changed on its way does not', async ({ page }) => {
    await button(page, 'Verify the chain').click();
    await expect(page.getByText('Verified 6 entries in this browser')).toBeVisible();

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Export' }).click(),
    ]);
    const body = (await readFile(await download.path(), 'utf8')).replace('"cap_minor":50000', '"cap_minor":90000');
    await page.route('**/api/ledger/export', (route) => route.fulfill({ body }));
    await button(page, 'Verify the chain').click();
    await expect(alertOn(page)).toContainText('The chain breaks at entry 2');
  });

  test('tampering breaks the hash, and recomputing it breaks the signature and the next link', async ({ page }) => {
    await button(page, /mandate\.issued/).click();
    await button(page, 'Tamper with a copy').click();
    const lab = page.getByRole('dialog');
    const failed = (seq: number) => itemsOf(lab, `Checks of entry ${seq}`).filter({ hasText: ': failed' });
    const copy = lab.getByLabel('Your copy');
    await expect(lab).toContainText('The copy verifies');

    await copy.fill((await copy.inputValue()).replace('"cap_minor": 50000', '"cap_minor": 90000'));
    await expect(lab.getByRole('alert')).toContainText('Entry 2 was changed');
    await expect(failed(2)).toContainText('Its content gives its hash');
    await expect(failed(3)).toHaveCount(0);

    await lab.getByLabel('Recompute the hash').check();
    await expect(failed(2)).toContainText('The server signed that hash');
    await expect(failed(3)).toContainText('It names the hash of the entry before');
    await expectAccessible(page);

    await copy.fill('{');
    await expect(lab.getByRole('alert')).toContainText('not a JSON object');
    await button(lab, 'Restore').click();
    await expect(lab).toContainText('The copy verifies');
    await button(lab, 'Make an edit for me').click();
    await expect(lab).toContainText('The chain breaks at entry 2');
  });
});

test('a type of entry with no line of its own still reads as a sentence', () => {
  const entry = { type: 'room.held', facts: { total_minor: 12_050, currency: 'EUR', actor: null } };
  expect(describeEntry(entry).sentence).toBe('Room held, €120.50, by an anonymous caller.');
});
