import { decide } from './consent';
import { succeeded } from './sandbox';

export const ADDRESS = {
  name: 'Alex Sample',
  line1: '7 Quince Lane',
  city: 'Girona',
  postal_code: '17004',
  country: 'ES',
};
export const COFFEE = 'coffee-house-ground-250-g';
/** The sample has one. */
export const LAST_LAMP = 'lamp-brass';

/** The shop as one agent with a mandate sees it. A cart is quantities by variant. */
export async function newShopper(sandbox, terms = {}) {
  const { token } = await sandbox.mandate({ cap_minor: 1_000_000, max_uses: 10, expires_in: 100 * 86_400, ...terms });
  const call = (name, input) => sandbox.call('shop', name, input, token);
  const itemsOf = (cart) => Object.entries(cart).map(([id, quantity]) => ({ id, quantity }));
  const quote = (cart, more = {}) => call('quote_cart', { items: itemsOf(cart), shipping_address: ADDRESS, ...more });
  const place = ({ quote_id }) => call('place_order', { quote_id });
  const ask = (action, order, cart = undefined) =>
    call('request_shop_consent', { action, order_id: order.id, items: cart && itemsOf(cart) });
  return {
    token,
    call,
    quote,
    place,
    ask,
    buy: async (cart, more = {}) => succeeded(await place(succeeded(await quote(cart, more)))).order,
    search: async (input = {}) => succeeded(await call('search_products', input)),
    stockOf: async (id) =>
      succeeded(await call('get_product', { id })).product.variants.find((one) => one.id === id).stock,
    /** Has the person approve, and returns what then does it. */
    async approved(action, order, cart = undefined) {
      const consent = succeeded(await ask(action, order, cart));
      await decide(sandbox, consent.consent_id);
      return (items = cart) =>
        call(action, { order_id: order.id, consent_token: consent.token, items: items && itemsOf(items) });
    },
  };
}

/** The answer to an upload, whether or not it was taken. */
export async function loadCatalog({ base, ownerKey, send }, body, query = '') {
  const headers = { authorization: `Bearer ${ownerKey}` };
  return (await send(`${base}/api/control/catalog${query}`, { method: 'PUT', headers, body })).json();
}
