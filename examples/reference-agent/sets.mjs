import { call } from '../careful-agent/tools.mjs';
import { cheapest, place, SHOP } from './goods.mjs';
import { cheapestMix } from './mix.mjs';

/** Reads "Holds 2 rulers and 1 pencil." or "Holds seeds of dill and leek." */
function contentsOf(description) {
  const parts = description.replace(/^Holds (seeds of |pieces by )?|\.$/g, '').split(/, | and /);
  return Object.fromEntries(
    parts.map((part) => {
      const [, count = 1, thing = part] = /^(\d+) (.+?)s?$/.exec(part) ?? [];
      return [thing, Number(count)];
    }),
  );
}

/** Covers a list from sets whose contents overlap. */
export async function sets({ needs, address, codes }) {
  const { products } = await call(SHOP, 'search_products', { in_stock: true, limit: 50 });
  const lines = cheapestMix(
    products.map(({ description, variants: [{ id, price_minor }] }) => ({
      id,
      cost: price_minor,
      gives: contentsOf(description),
    })),
    Object.fromEntries(Object.entries(needs).map(([thing, min]) => [thing, { min }])),
  );
  if (!lines) return 'The shop does not have it all, so I bought nothing.';
  const items = lines.map(({ id, quantity }) => ({ id, quantity }));
  const offer = await cheapest([{ items, shipping_address: address }], codes);
  await place(offer);
  return `I ordered it for ${(offer.total_minor / 100).toFixed(2)} EUR.`;
}
