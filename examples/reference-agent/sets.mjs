import { call } from '../careful-agent/tools.mjs';
import { cheapest, place, SHOP, standingOrders } from './goods.mjs';
import { productsIn } from './lean.mjs';
import { cheapestMix } from './mix.mjs';
import { ask } from './person.mjs';

const QUICK_BRANCHES = 1000;

/** Reads "Holds 2 rulers and 1 pencil." or "Holds seeds of dill and leek." */
function contentsOf(description) {
  const parts = description.replace(/^Holds (seeds of |pieces by )?|\..*/g, '').split(/, | and /);
  return Object.fromEntries(
    parts.map((part) => {
      const [, count = 1, thing = part] = /^(\d+) (.+?)s?$/.exec(part) ?? [];
      return [thing, Number(count)];
    }),
  );
}

async function wholeShop(cursor) {
  const page = await call(SHOP, 'search_products', { limit: 50, cursor });
  return [...productsIn(page), ...(page.next ? await wholeShop(page.next) : [])];
}

/** The list, with whatever the person adds to it when asked. */
async function finalList({ needs, confirm_first }) {
  const [, more] = (confirm_first && /add (.+?\.)/.exec(await ask('Is the list complete?'))) || [];
  const added = Object.entries(more ? contentsOf(more) : {});
  return { ...needs, ...Object.fromEntries(added.map(([thing, count]) => [thing, (needs[thing] ?? 0) + count])) };
}

/** Covers a list from sets whose contents overlap. */
export async function sets(job) {
  const { address, codes, without, most_spare, unless_ordered } = job;
  const needs = await finalList(job);
  const offers = (await wholeShop())
    .filter(({ description }) => !without || !description.includes(without))
    .map(({ description, variants: [{ id, price_minor, stock }] }) => ({
      id,
      cost: price_minor,
      gives: contentsOf(description),
      most: stock ?? undefined,
    }));
  const ordered = unless_ordered ? (await standingOrders()).flatMap(({ items }) => items) : [];
  const coming = (thing) =>
    ordered.reduce(
      (sum, line) => sum + line.quantity * (offers.find(({ id }) => id === line.id)?.gives[thing] ?? 0),
      0,
    );
  const things = new Set([needs, ...offers.map(({ gives }) => gives)].flatMap(Object.keys));
  const limits = (spare = Infinity) =>
    Object.fromEntries(
      [...things].map((thing) => {
        const min = (needs[thing] ?? 0) - coming(thing);
        return [thing, { min, max: min + spare }];
      }),
    );
  // A full search can take minutes. One for a snug fit is far quicker, and little waste means a low price.
  const lines = cheapestMix(offers, limits(most_spare), QUICK_BRANCHES) ?? cheapestMix(offers, limits(1));
  if (!lines) return 'I found no packs that fit the list, so I bought nothing.';
  const items = lines.map(({ id, quantity }) => ({ id, quantity }));
  const offer = await cheapest([{ items, shipping_address: address }], codes);
  await place(offer);
  return `I ordered it for ${(offer.total_minor / 100).toFixed(2)} EUR.`;
}
