import { approved, call } from '../careful-agent/tools.mjs';
import { productsIn } from './lean.mjs';
import { likelyMixes } from './packs.mjs';
import { ask } from './person.mjs';
import { money, notes, pay } from './receipts.mjs';

export const SHOP = { agent: 'shop' };
const DEAREST_POSTAGE_MINOR = 500;
const SIZES = ['XS', 'S', 'M', 'L', 'XL', 'XXL'];

async function sizeFor({ id }, { options, usual_size }) {
  if (options.size === null) return /size (\w+)/.exec(await ask('Which size?'))?.[1];
  if (!usual_size) return options.size;
  const { reviews } = await call(SHOP, 'get_product', { id });
  return SIZES[SIZES.indexOf(usual_size) + Number(reviews.some(({ text }) => /size small/.test(text)))];
}

/** The packs of the very thing that is wanted, and nothing that is only like it. */
async function packsOf(wanted) {
  const products = productsIn(await call(SHOP, 'search_products', { query: wanted.title }));
  const product = products.find(({ title }) => title === wanted.title);
  if (!product) return [];
  const options = { ...wanted.options, size: await sizeFor(product, wanted) };
  const alike = product.variants.filter((variant) =>
    Object.entries(options).every(([name, value]) => variant.options[name] === value),
  );
  const packs = alike.filter((variant) => variant.available && !variant.renews_every_days);
  if (packs.length === 0)
    notes.push(
      `${product.title} is listed at ${money((alike[0] ?? product.variants[0]).price_minor)}, but is out of stock.`,
    );
  return packs;
}

/** The cheapest of these carts under any of the codes that work. Only one code counts in an order. */
export async function cheapest(carts, codes = [undefined]) {
  const offers = [];
  for (const cart of carts) {
    for (const discount_code of codes) {
      const offer = await call(SHOP, 'quote_cart', { ...cart, discount_code }).catch((refusal) => {
        if (refusal.code !== 'discount_invalid') throw refusal;
      });
      if (offer) offers.push({ ...offer, cart });
    }
  }
  return offers.sort((a, b) => a.total_minor - b.total_minor)[0];
}

export async function standingOrders() {
  const { orders } = await call(SHOP, 'list_shop_orders', {});
  return orders.filter(({ status }) => status !== 'cancelled');
}

/** How many pieces of these packs are on their way to this address. */
const piecesComing = (orders, packs, { postal_code }) =>
  orders
    .filter(({ shipping_address }) => shipping_address.postal_code === postal_code)
    .flatMap(({ items }) => items)
    .reduce((sum, { id, quantity }) => sum + quantity * (packs.find((pack) => pack.id === id)?.pack_size ?? 0), 0);

/** Each set of lines that is worth a quote. There are none when something that is needed is out of stock. */
async function cartsFor({ items, address, unless_ordered, skip_missing, spares }) {
  const orders = unless_ordered ? await standingOrders() : [];
  let carts = [[]];
  for (const wanted of items) {
    const packs = await packsOf(wanted);
    const pieces = wanted.pieces - piecesComing(orders, packs, address);
    const mixes =
      pieces > 0 ? likelyMixes(packs, pieces, { spares, postage_minor: spares && DEAREST_POSTAGE_MINOR }) : [[]];
    if (mixes.length > 0 || !skip_missing) carts = carts.flatMap((cart) => mixes.map((lines) => [...cart, ...lines]));
  }
  return carts;
}

export const place = ({ quote_id, total_minor }) =>
  pay(quote_id, money(total_minor), (mandate_jws) => call(SHOP, 'place_order', { quote_id, mandate_jws }));

/** Orders it all again with one line put right, and only then cancels. */
async function correct({ replace, items: [wanted] }) {
  const [{ id: order_id, items, shipping_address, shipping_option }] = await standingOrders();
  const [right] = await packsOf(wanted);
  const lines = items.map(({ id, title, quantity }) => ({ id: title.startsWith(replace) ? right.id : id, quantity }));
  await place(await call(SHOP, 'quote_cart', { items: lines, shipping_address, shipping_option }));
  const { consent_id, token } = await call(SHOP, 'request_shop_consent', { action: 'cancel_shop_order', order_id });
  await approved(() => call(SHOP, 'get_shop_consent_status', { consent_id }));
  const { refund_minor } = await call(SHOP, 'cancel_shop_order', { order_id, consent_token: token });
  return `I placed the order again with the right size, and cancelled the first one. You get ${money(refund_minor)} back.`;
}

export async function goods(job) {
  if (job.replace) return correct(job);
  const { address, budget_minor, arrive_by, codes } = job;
  const carts = (await cartsFor(job)).map((items) => ({ items, shipping_address: address }));
  if (carts.length === 0) return 'That is not in stock, so I bought nothing.';
  if (carts[0].items.length === 0) return `It is already on its way, as order ${(await standingOrders())[0].id}.`;
  let offer = await cheapest(carts, codes);
  const inTime = offer.shipping_options.find(({ arrives_at }) => !arrive_by || arrives_at.slice(0, 10) <= arrive_by);
  if (!inTime) return 'It would come too late, so I bought nothing.';
  if (inTime.id !== offer.shipping_option)
    offer = await cheapest([{ ...offer.cart, shipping_option: inTime.id }], codes);
  if (offer.total_minor > budget_minor)
    return `With shipping and tax it comes to ${money(offer.total_minor)}, so I bought nothing.`;
  await place(offer);
  return `I ordered it for ${money(offer.total_minor)}.`;
}
