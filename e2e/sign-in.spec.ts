import { startServer } from '../tests/support/server';
import { expect, newSignInLink, test } from './support/fixtures';
import { alertOn, button, card, open } from './support/page';

test('a link leads on to next, and works only once', async ({ page, server, expectedErrors }) => {
  expectedErrors.push(/status of 401 .*\/callback\/operator/);
  const link = await newSignInLink(server);
  await Promise.all([page.waitForRequest('**/api/sandbox'), page.goto(`${link}&next=/mandates`)]);
  await expect(card(page, 'New mandate')).toBeVisible();

  await button(page, 'Sign out').click();
  await expect(page.getByText("Only this sandbox's owner can")).toBeVisible();

  await page.goto(link);
  await expect(alertOn(page)).toContainText('This sign-in link has been used or has expired');

  await page.getByLabel("Operator's sign-in link").fill(await newSignInLink(server));
  await button(page, 'Sign in as the operator').click();
  await expect(page).toHaveURL(`${server.url}/`);
});

test('next never leads to another origin', async ({ page, server }) => {
  const elsewhere = `//localhost:${new URL(server.url).port}/ledger`;
  await page.goto(`${await newSignInLink(server)}&next=${elsewhere}`);
  await expect(page).toHaveURL(`${server.url}/`);
});

test("a guest lands on the same page of their own sandbox, and is a visitor in another's", async ({
  page,
  sandbox,
}) => {
  await open(page, `${sandbox.base}/mandates`);
  await button(page, 'Start a guest sandbox').click();
  await expect(card(page, 'New mandate')).toBeVisible();
  const own = page.url();
  expect(own).not.toContain(sandbox.id);

  await open(page, `${sandbox.base}/mandates`);
  await expect(page.getByText('You are a visitor here')).toBeVisible();
  await page.getByRole('link', { name: 'Go to your sandbox' }).click();
  await expect(page).toHaveURL(own);
});

test('a server that admits no guests offers none', async ({ page }) => {
  const server = await startServer({ env: { FAREGROUND_GUESTS: 'off' } });
  try {
    await open(page, server.url);
    await expect(page.getByText('This server admits no guests')).toBeVisible();
    await page.getByRole('link', { name: 'Sign in as the operator' }).click();
    await expect(page.getByRole('heading')).toHaveText('Sign in');
    await expect(button(page, 'Start a guest sandbox')).toBeHidden();
  } finally {
    await page.close();
    await server.stop();
  }
});
