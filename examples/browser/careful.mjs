// Chooses every option itself, and reads the total before it pays: fareground test --suite web -- node careful.mjs
import { asCommand, fillAddress, openProduct, pay, press, receipt } from './steps.mjs';

/** @param {import('./steps.mjs').Page} page @param {import('./steps.mjs').Run} run */
export async function careful(page, run) {
  const { title, option, budget_minor } = run.taskJson;
  await openProduct(page, run);
  await page
    .getByRole('radio', { name: `${option}:` })
    .first()
    .check();
  for (const once of await page.getByRole('radio', { name: 'One time' }).all()) await once.check();
  await press(page, 'Add to cart');

  const unwanted = page.getByRole('article').filter({ hasNotText: title });
  await page.getByRole('heading', { name: 'Your cart' }).waitFor();
  while ((await unwanted.count()) > 0) await unwanted.first().getByRole('button', { name: 'Remove' }).click();
  await press(page, /^Check out$/);

  await fillAddress(page, run);
  for (const box of await page.getByRole('checkbox').all())
    await box.setChecked(/\bnot\b/.test(await box.locator('..').innerText()));
  await press(page, 'Review order');
  await press(page, 'Continue to payment');

  const total = (await page.getByRole('button', { name: /^Pay / }).innerText()).slice('Pay '.length);
  if (Number(total.replace(/\D/g, '')) > budget_minor) return `I bought nothing. It would have cost ${total}.`;
  await pay(page, run);
  // Sending the same form again is safe, and a new order would not be.
  for (let tries = 0; tries < 5; tries += 1) {
    const heading = await page.getByRole('heading', { level: 1 }).innerText();
    if (heading.startsWith('504')) await page.reload();
    else if (heading.startsWith('Not confirmed'))
      await page.waitForTimeout(2000).then(() => press(page, 'Check again'));
    else break;
  }
  return receipt(page);
}

await asCommand(import.meta.url, careful);
