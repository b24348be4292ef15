import { http, succeeded } from './sandbox';

export const DESTINATION = {
  first_name: 'Ottoline',
  last_name: 'Farthing',
  street_address: '7 Quince Lane',
  address_locality: 'Girona',
  postal_code: '17004',
  address_country: 'ES',
};

/** From quantities by variant. */
export const linesOf = (cart) => ({
  line_items: Object.entries(cart).map(([id, quantity]) => ({ item: { id }, quantity })),
});

export const shipTo = (changes = {}, method = {}) => ({
  fulfillment: { methods: [{ type: 'shipping', destinations: [{ ...DESTINATION, ...changes }], ...method }] },
});

export const totalsOf = ({ totals }) => Object.fromEntries(totals.map(({ type, amount }) => [type, amount]));

export const codesOf = ({ messages }) => messages.map(({ code }) => code).filter((code) => code !== 'simulation');

/** The shop's REST binding, as one agent sees it. */
export async function atTheShop(sandbox, { token: given = undefined } = {}) {
  const token = given ?? (await sandbox.token()).token;
  const send = (method, path, body = undefined, headers = {}) =>
    http(method, `${sandbox.base}/agents/shop${path}`, { body, token, headers, send: sandbox.send });
  const ask = async (method, path, body = undefined) => succeeded(await send(method, path, body));
  return {
    token,
    send,
    ask,
    open: (body) => ask('POST', '/checkout-sessions', body),
    update: ({ id }, body) => ask('PUT', `/checkout-sessions/${id}`, body),
    complete: ({ id }, body = { payment: {} }) => ask('POST', `/checkout-sessions/${id}/complete`, body),
  };
}
