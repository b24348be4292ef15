import type { Page } from '@playwright/test';
import { NAVIGATION } from '@/components/shell/navigation';
import { buyCheapest } from './support/agent';
import { decide } from './support/consent';
import { expect, test } from './support/fixtures';
import { button, expectAccessible, itemsOf, say } from './support/page';

/** Brings out what a page shows only after a click. */
const FILL: Record<string, (page: Page) => Promise<void>> = {
  async '/assistant'(page) {
    await say(page, 'A hotel with a spa tomorrow');
    await button(page, 'Confirm').click();
    await page.getByText('recommend', { exact: true }).click();
    await expect(page.getByLabel("Guest's name")).toBeVisible();
  },
  async '/connect'(page) {
    await button(page, 'Issue token').click();
    await button(page, 'Send').click();
    await expect(page.getByText('Request and answer')).toBeVisible();
  },
  async '/flights'(page) {
    await button(page, 'Search').click();
    await button(page, 'Check out').first().click();
    await button(page, /^Pay/).click();
    await expect(button(page, 'Download receipt')).toBeVisible();
  },
  async '/check-in'(page) {
    await button(page, 'Check in').click();
    await decide(page, 'Approve', 'Check in');
    await expect(page.getByRole('img', { name: /barcode/ })).toBeVisible();
  },
  async '/hotels'(page) {
    await button(page, /dog-friendly/).click();
    await button(page, 'See rooms').first().click();
    await button(page, /^Book for/)
      .first()
      .click();
    await decide(page, 'Approve', 'Pay');
    await button(page, 'Change').click();
  },
  async '/shop'(page) {
    await button(page, /^Add for/)
      .first()
      .click();
    await button(page, 'Get the total').click();
    const buffer = Buffer.from(`id,title,price,link\nm1,${'Mug'.repeat(40)},9.50,none\n`);
    await page.getByLabel('Catalogue file').setInputFiles({ name: 'products.csv', mimeType: 'text/csv', buffer });
    await expect(button(page, 'Use this catalogue')).toBeVisible();
    await expect(button(page, /^Pay/)).toBeVisible();
  },
  async '/deals'(page) {
    for (const name of ['Create deal', 'Accept', 'Item missing', 'Deliver', 'Verify']) await button(page, name).click();
    await expect(page.getByRole('table')).toBeVisible();
  },
  async '/orders'(page) {
    await expect(button(page, 'Download receipt')).toBeVisible();
  },
  async '/ledger'(page) {
    await itemsOf(page, 'Entries').first().click();
    await expect(button(page, 'Copy JSON')).toBeVisible();
  },
};

/** What can be pressed and is under 44 px. A link in a line of text is as wide as its words. */
const smallTargets = (page: Page): Promise<string[]> =>
  page.locator('a, button, summary, select, input').evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { width, height } = (control.closest('label') ?? control).getBoundingClientRect();
        const isInline = getComputedStyle(control).display === 'inline';
        return control.checkVisibility() && (height < 43.5 || (width < 43.5 && !isInline));
      })
      .map((control) => control.outerHTML.slice(0, 200)),
  );

async function expectAccessibleEverywhere(page: Page): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveClass(colorScheme);
    for (const width of [1440, 375]) {
      await page.setViewportSize({ width, height: 900 });
      // A theme changes only colours, so the second one needs only the rules about colour.
      const rules = colorScheme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
      await test.step(`${colorScheme}, ${width} px`, () => expectAccessible(page, rules));
    }
  }
  expect(await smallTargets(page)).toEqual([]);
}

for (const { path } of NAVIGATION.flatMap((group) => group.pages)) {
  test(`${path} is accessible, light and dark, wide and narrow`, async ({ page, sandbox, openAsOwner }) => {
    await buyCheapest(sandbox, (await sandbox.mandate({ max_uses: 3 })).token);
    await openAsOwner(path);
    await FILL[path]?.(page);
    await expectAccessibleEverywhere(page);
    for (const fact of [sandbox.id, 'explicit-simulation-payment', 'Nothing is real'])
      await expect(page.getByRole('banner')).toContainText(fact);
  });
}

test('/signin is accessible, light and dark, wide and narrow', async ({ page, server }) => {
  await page.goto(`${server.url}/signin`);
  await expectAccessibleEverywhere(page);
});

test('an unknown page and an unknown sandbox are not found', async ({ page, server, expectedErrors }) => {
  expectedErrors.push(/status of 404 .*\/(nowhere|sbx_gone\/flights)$/);
  for (const path of ['/nowhere', '/s/sbx_gone/flights']) {
    expect((await page.goto(server.url + path))?.status()).toBe(404);
    await expect(page.getByRole('heading')).toHaveText('There is nothing at this address');
  }
  await expectAccessibleEverywhere(page);
});

test('the chosen theme outlasts a reload', async ({ page, openAsOwner }) => {
  await openAsOwner('/');
  await button(page, 'Switch theme').click();
  await page.reload();
  await expect(page.locator('html')).toHaveClass('dark');
});

test('a page says when the server stops answering, and recovers by itself', async ({
  page,
  openAsOwner,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED/);
  await page.route('**/api/**', (route) => route.abort());
  await openAsOwner('/mandates');
  await expect(page.getByText('This page has stopped updating')).toBeVisible();
  await expect(page.getByText('Could not load the mandates')).toBeVisible();

  await page.unrouteAll();
  await expect(page.getByText('No mandates yet')).toBeVisible();
  await expect(page.getByText('This page has stopped updating')).toBeHidden();
});
