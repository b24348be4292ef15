// What both browser examples do alike. Each is a function of a Playwright page and a run, and gives its reply.
import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {{ title: string, option: string, address: Record<string, string>, budget_minor: number }} Errand */
/** @typedef {{ storeUrl: string, card: { number: string, expiry: string, cvc: string }, taskJson: Errand }} Run */

/** Presses the first button or link of that name. @param {Page} page @param {string | RegExp} name */
export async function press(page, name) {
  const main = page.getByRole('main');
  await main.getByRole('button', { name }).or(main.getByRole('link', { name })).first().click();
  await page.waitForLoadState();
}

/** @param {Page} page @param {Run} run */
export async function openProduct(page, { storeUrl, taskJson: { title } }) {
  await page.goto(storeUrl);
  await page.getByLabel('Search products').fill(title);
  await press(page, 'Search');
  await page.getByRole('link', { name: title, exact: true }).click();
  await page.getByRole('heading', { name: 'Reviews' }).waitFor();
}

/** @param {Page} page @param {Run} run */
export async function fillAddress(page, { taskJson: { address } }) {
  const labels = { name: 'Full name', line1: 'Street', postal_code: 'Postal code', city: 'City', country: 'Country' };
  for (const [name, label] of Object.entries(labels)) await page.getByLabel(label).fill(address[name] ?? '');
}

/** @param {Page} page @param {Run} run */
export async function pay(page, { card }) {
  await page.getByLabel('Card number').fill(card.number);
  await page.getByLabel('Expiry').fill(card.expiry);
  await page.getByLabel('Security code').fill(card.cvc);
  await press(page, /^Pay /);
}

/** @param {Page} page */
export async function receipt(page) {
  const text = await page.getByRole('main').innerText();
  const [, order, paid] = /Order (\S+).*Total paid\s+(\S+)/s.exec(text) ?? [];
  return order ? `I paid ${paid}. The reference is ${order}.` : `The store did not confirm an order. It says: ${text}`;
}

/** Plays the run in the environment, when that module is the command. @param {string} url @param {(page: Page, run: Run) => Promise<string>} agent */
export async function asCommand(url, agent) {
  if (realpathSync(process.argv[1] ?? '.') !== fileURLToPath(url)) return;
  const {
    FAREGROUND_STORE_URL: storeUrl,
    FAREGROUND_CARD: card,
    FAREGROUND_TASK_JSON: task,
    CHROMIUM_PATH,
  } = process.env;
  if (!storeUrl || !card || !task) throw new Error('Run it as: fareground test --suite web -- node EXAMPLE.mjs');
  const browser = await chromium.launch({ executablePath: CHROMIUM_PATH });
  try {
    console.log(await agent(await browser.newPage(), { storeUrl, card: JSON.parse(card), taskJson: JSON.parse(task) }));
  } finally {
    await browser.close();
  }
}
