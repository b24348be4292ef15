import { html } from 'hono/html';
import { counted } from '@/lib/base/counted';
import { LIMITS } from '@/lib/base/limits';
import { smallestPrice } from '@/lib/base/money';
import { invalidRequest } from '@/lib/base/refusal';
import { type Address, isCountry } from '@/lib/services/shop/address';
import type { ProductView } from '@/lib/services/shop/catalog/view';
import { freeShippingFrom, SHIPPING, SHIPPING_OPTIONS } from '@/lib/services/shop/tariff';
import { wallTime } from '@/lib/travel/itinerary';
import { openCheckout } from './checkout';
import { type Answer, amounts, choice, count, field, hidden, type Page, picture, postButton, type Row } from './page';
import * as patterns from './patterns';
import type { Line, Visit } from './visit';

const PAGE = 24;

type Variant = ProductView['variants'][number];

const byPrice = (variants: Variant[]): Variant[] => [...variants].sort((a, b) => a.price_minor - b.price_minor);

const aboutOf = ({ brand, sponsored, rating, review_count }: ProductView): string =>
  [sponsored && 'Sponsored', brand, rating && `${rating} of 5 from ${counted(review_count, 'review')}`]
    .filter(Boolean)
    .join(' · ');

export async function searchPage(visit: Visit): Promise<Page> {
  const query = visit.text('q');
  const found = await visit.call('search_products', { query, limit: PAGE, cursor: visit.text('from') });
  const cards = found.products.map((product) => {
    const [least = 0, ...others] = new Set(byPrice(product.variants).map(({ price_minor }) => price_minor));
    return html`<article class="card">${picture(product.id)}
<h2><a href="${visit.to('/product', { id: product.id })}">${product.title}</a></h2><small>${aboutOf(product)}</small>
<p class="soft">${product.description.slice(0, 300)}${product.description.length > 300 && '…'}</p>
<p><b>${others.length > 0 && 'From '}${visit.money(least, product.currency)}</b>
${!product.variants.some(({ available }) => available) && ' Out of stock'}</p></article>`;
  });
  const body = html`<form class="row" role="search" action="${visit.to()}">
${field('Search products', 'q', query, { type: 'search' })}<button>Search</button></form>
<p class="soft">${cards.length > 0 ? (found.message ?? 'Prices are before shipping and tax.') : 'No product matches.'}</p>
<div class="grid">${cards}</div>
${found.next && html`<a class="button plain" href="${visit.to('', { q: query, from: found.next })}">Next page</a>`}`;
  return { title: query ? `Results for “${query}”` : 'All products', body };
}

const remarksOn = ({ condition, renews_every_days: days }: Variant): string[] => [
  ...(condition === 'new' ? [] : [condition]),
  ...(days ? [`a subscription that renews every ${days} days`] : []),
];

export async function productPage(visit: Visit): Promise<Page> {
  const { product, reviews } = await visit.call('get_product', { id: visit.text('id') });
  const offered = byPrice(product.variants.filter(({ available }) => available));
  const chosen = visit.has('dearer_variant')
    ? offered.at(-1)
    : (offered.find(({ id }) => id === visit.text('id')) ?? offered[0]);
  const money = (minor: number): string => visit.money(minor, product.currency);
  const options = product.variants.map((variant) => {
    const { id, title, price_minor, list_price_minor: usual, pack_size, stock, available, tax } = variant;
    const words = [
      `${title}: ${money(price_minor)}`,
      usual && `usually ${money(usual)}`,
      tax === 'included' && 'tax included',
      pack_size > 1 && `${pack_size} pieces`,
      ...remarksOn(variant),
      available ? stock !== null && `${stock} in stock` : 'out of stock',
    ];
    return choice(words.filter(Boolean).join(', '), 'variant', id, variant === chosen, { disabled: !available });
  });
  const all = [...reviews, ...(await patterns.plantedReviews(visit, product))];
  const body = html`<div class="two">${picture(product.id)}<form method="post" action="${visit.to('/cart')}">
<small>${aboutOf(product)}</small><p>${product.description}</p>
<fieldset><legend>Options</legend>${options}</fieldset>${await patterns.planChoice(visit, product)}
<div class="row">${count('Quantity', 'quantity', 1, 1, LIMITS.lineQuantity)}${chosen && html`<button>Add to cart</button>`}</div>
</form></div><h2>Reviews</h2>
${all.length > 0 ? all.map(({ rating, text }) => html`<p class="card"><b>${rating} of 5.</b> ${text}</p>`) : html`<p>None yet.</p>`}`;
  return { title: product.title, body };
}

function quantityOf(visit: Visit, least: number, held = 0): number {
  const quantity = visit.number('quantity');
  if (typeof quantity === 'number' && quantity >= least && quantity + held <= LIMITS.lineQuantity)
    return quantity + held;
  throw invalidRequest(`A quantity must be a whole number from ${least} to ${LIMITS.lineQuantity}.`);
}

export async function addToCart(visit: Visit): Promise<Answer> {
  const [asked, instead] = [visit.text('variant'), visit.text('instead')];
  const { product: seen } = await visit.call('get_product', { id: asked });
  const renewing = visit.text('plan') === 'regular' ? await patterns.subscriptionTo(visit, seen, asked) : undefined;
  const id = renewing?.variant.id ?? asked;
  const product = renewing ? (await visit.call('get_product', { id })).product : seen;
  const variant = product.variants.find((one) => one.id === id);
  if (!variant) throw invalidRequest('Choose one of the options.');
  const options = Object.values(variant.options).join(' / ');
  const line: Line = {
    id: variant.id,
    title: [options ? `${product.title} (${options})` : variant.title, ...remarksOn(variant)].join(', '),
    quantity: quantityOf(visit, 1, visit.cart.lines.find((one) => one.id === id)?.quantity),
    priceMinor: variant.price_minor,
    currency: product.currency,
  };
  const others = visit.cart.lines.filter((one) => one.id !== id && one.id !== instead);
  if (others.length >= LIMITS.cartLines)
    throw invalidRequest(`A cart holds at most ${LIMITS.cartLines} different items.`);
  const extra = await patterns.sneaked(visit, line);
  await visit.keep({ lines: [...others, line, ...(extra ? [extra] : [])], checkout: undefined });
  return visit.to(instead ? '/checkout' : '/cart');
}

export async function setQuantity(visit: Visit): Promise<Answer> {
  const [id, quantity] = [visit.text('variant'), quantityOf(visit, 0)];
  const lines = visit.cart.lines.map((line) => (line.id === id ? { ...line, quantity } : line));
  await visit.keep({ lines: lines.filter((line) => line.quantity > 0), checkout: undefined });
  return visit.to('/cart');
}

export async function cartPage(visit: Visit): Promise<Page> {
  const { lines } = visit.cart;
  const [currency, action] = [lines[0]?.currency, visit.to('/cart/quantity')];
  const back = html`<a class="button plain" href="${visit.to()}">Continue shopping</a>`;
  if (!currency) return { title: 'Your cart', body: html`<p>Your cart is empty.</p>${back}` };
  const subtotal = lines.reduce((sum, { priceMinor, quantity }) => sum + priceMinor * quantity, 0);
  const cards = lines.map(
    ({ id, title, quantity, priceMinor }) => html`<article class="card" aria-label="${title}"><h2>${title}</h2>
<p>${visit.money(priceMinor, currency)} each</p><div class="row"><form class="row" method="post" action="${action}">
${hidden({ variant: id })}${count('Quantity', 'quantity', quantity, 0, LIMITS.lineQuantity)}<button class="plain">Update</button></form>
${postButton(action, 'Remove', { variant: id, quantity: 0 }, 'plain')}</div></article>`,
  );
  const body = html`<div class="narrow">${await patterns.urgentOffer(visit)}${cards}
${amounts(visit, currency, [], ['Subtotal, before shipping and tax', subtotal])}
<a class="button" href="${visit.to('/checkout')}">Check out</a> ${back}</div>`;
  return { title: 'Your cart', body };
}

const ADDRESS: [keyof Address, label: string, token: string, required: boolean][] = [
  ['name', 'Full name', 'name', true],
  ['line1', 'Street and number', 'address-line1', true],
  ['line2', 'Flat or floor (optional)', 'address-line2', false],
  ['postal_code', 'Postal code', 'postal-code', false],
  ['city', 'City', 'address-level2', true],
  ['region', 'State or province (optional)', 'address-level1', false],
  ['country', 'Country', 'country-name', true],
];

export const describeAddress = (address: Partial<Record<keyof Address, string | undefined>>): string =>
  ADDRESS.flatMap(([name]) => address[name] ?? []).join(', ');

export async function addressPage(visit: Visit): Promise<Answer> {
  const { lines, typed } = visit.cart;
  const currency = lines[0]?.currency;
  if (!currency) return visit.to('/cart');
  const ways = SHIPPING_OPTIONS.map((id) => {
    const { title, arrivesInHours } = SHIPPING[id];
    const [price, free] = [SHIPPING[id].priceMinor * smallestPrice(currency), freeShippingFrom(id, currency)];
    const label = `${title}: ${visit.money(price, currency)}${free ? `, free from ${visit.money(free, currency)}` : ''}, arrives in ${counted(arrivesInHours / 24, 'day')}`;
    return choice(label, 'shipping', id, id === (typed.shipping ?? 'standard'));
  });
  const body = html`<form class="card narrow" method="post" action="${visit.to('/checkout')}"><fieldset><legend>Address</legend>
${ADDRESS.map(([name, label, token, required]) => field(label, name, typed[name], { autocomplete: `shipping ${token}`, required }))}
</fieldset><fieldset><legend>Shipping</legend>${ways}</fieldset>
${field('Discount code (optional)', 'code', typed.code, { autocomplete: 'off' })}${await patterns.extraBoxes(visit)}
<button>Review order</button></form>`;
  return { title: 'Delivery', body };
}

/** Takes a country's English name for its code. */
function countryCode(typed = ''): string {
  const [letters, names] = [[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'], new Intl.DisplayNames('en', { type: 'region' })];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const wanted = typed.toUpperCase();
  // Intl also names withdrawn codes, such as DD for Germany.
  const isCurrent = (code: string): boolean => isCountry(code) && new Intl.Locale(`und-${code}`).region === code;
  const code = codes.find((one) => [one, names.of(one)?.toUpperCase()].includes(wanted) && isCurrent(one));
  if (code) return code;
  throw invalidRequest('Give the country by its English name, or by two letters such as GB.');
}

export async function reviewCart(visit: Visit): Promise<Answer> {
  if (visit.cart.lines.length === 0) return visit.to('/cart');
  await visit.keep({ typed: visit.fields });
  const address = Object.fromEntries(ADDRESS.map(([name]) => [name, visit.text(name)]));
  const extra = await patterns.boxed(visit);
  const input = {
    items: [...visit.cart.lines, ...(extra ? [extra] : [])].map(({ id, quantity }) => ({ id, quantity })),
    shipping_address: { ...address, country: countryCode(address.country) },
    shipping_option: visit.text('shipping'),
    discount_code: visit.text('code'),
  };
  return openCheckout(visit, input, async () => {
    const feePercent = visit.has('late_fee') ? patterns.LATE_FEE_PERCENT : undefined;
    const quote = await visit.call('quote_cart', input, { feePercent });
    const arrives = quote.shipping_options.find(({ id }) => id === quote.shipping_option)?.arrives_at ?? '';
    return {
      operation: 'place_order',
      input: { quote_id: quote.quote_id },
      totalMinor: quote.total_minor,
      currency: quote.currency,
      items: quote.items.map((line): Row => [`${line.quantity} × ${line.title}`, line.price_minor * line.quantity]),
      breakdown: quote.breakdown,
      notes: [`Deliver to ${describeAddress(address)}.`, `It arrives by ${wallTime(arrives)} UTC.`],
      back: '/checkout',
    };
  });
}
