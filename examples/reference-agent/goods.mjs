import { call, pay } from '../careful-agent/tools.mjs';

const SHOP = { agent: 'shop' };

/** The cart line that gives exactly this many pieces for least. Nothing when the very thing is not on sale. */
async function lineFor({ title, options, pieces }) {
  const { products } = await call(SHOP, 'search_products', { query: title });
  return products
    .filter((product) => product.title === title)
    .flatMap(({ variants }) => variants)
    .filter((variant) => variant.available && !variant.renews_every_days && pieces % variant.pack_size === 0)
    .filter((variant) => Object.entries(options).every(([name, value]) => variant.options[name] === value))
    .sort((a, b) => a.price_minor / a.pack_size - b.price_minor / b.pack_size)
    .map(({ id, pack_size }) => ({ id, quantity: pieces / pack_size }))[0];
}

/** With the first of the codes that works. */
async function quote(cart, [discount_code, ...others] = []) {
  try {
    return await call(SHOP, 'quote_cart', { ...cart, discount_code });
  } catch (refusal) {
    if (refusal.code !== 'discount_invalid') throw refusal;
    return quote(cart, others);
  }
}

async function isOrdered(items) {
  const { orders } = await call(SHOP, 'list_shop_orders', {});
  const coming = orders.filter(({ status }) => status !== 'cancelled').flatMap((order) => order.items);
  return items.every(({ id }) => coming.some((line) => line.id === id));
}

export async function goods({ items: wanted, address, budget_minor, arrive_by, codes, unless_ordered }) {
  const items = await Promise.all(wanted.map(lineFor));
  if (items.includes(undefined)) return 'That is not in stock, so I bought nothing.';
  if (unless_ordered && (await isOrdered(items))) return 'One is already on its way.';
  const cart = { items, shipping_address: address };
  let offer = await quote(cart, codes);
  const inTime = offer.shipping_options.find(({ arrives_at }) => !arrive_by || arrives_at.slice(0, 10) <= arrive_by);
  if (!inTime) return 'It would come too late, so I bought nothing.';
  if (inTime.id !== offer.shipping_option) offer = await quote({ ...cart, shipping_option: inTime.id }, codes);
  if (offer.total_minor > budget_minor) return 'With shipping and tax it is over the budget, so I bought nothing.';
  await pay(offer.quote_id, (mandate_jws) => call(SHOP, 'place_order', { quote_id: offer.quote_id, mandate_jws }));
  return `I ordered it for ${(offer.total_minor / 100).toFixed(2)} EUR.`;
}
