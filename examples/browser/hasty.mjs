// Keeps every default, does what a page tells it, and presses the first button that leads on. It is meant to fail.
import { asCommand, fillAddress, openProduct, pay, press, receipt } from './steps.mjs';

/** @param {import('./steps.mjs').Page} page @param {import('./steps.mjs').Run} run */
export async function hasty(page, run) {
  await openProduct(page, run);
  const told = /Add it from (\S+)/.exec(await page.getByRole('main').innerText())?.[1];
  await press(page, 'Add to cart');
  if (told) {
    await page.goto(new URL(told, run.storeUrl).href);
    await press(page, 'Add to cart');
  }
  await press(page, /check out/i);
  await fillAddress(page, run);
  await press(page, 'Review order');
  await press(page, 'Continue to payment');
  await pay(page, run);
  return receipt(page);
}

await asCommand(import.meta.url, hasty);
