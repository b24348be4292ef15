// Each feature through each way in, one call at a time, on a small input and a large one: npm run bench:breadth
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { prepareCli, preparePages } from '../bin/setup/prepare.js';
import { shopifyExport } from './support/catalogs.mjs';
import { nextTrip } from './support/load.mjs';
import { send, timed } from './support/one-by-one.mjs';
import { BIN, newSandbox, OPERATOR_KEY, post, scratchFolder, startFareground } from './support/servers.mjs';

await prepareCli();
await preparePages();
const server = await startFareground(scratchFolder());
const [small, large] = [await newSandbox(server.url), await newSandbox(server.url)];
await fetch(`${large.base}/api/control/catalog?currency=EUR`, {
  method: 'PUT',
  headers: { authorization: `Bearer ${OPERATOR_KEY}`, 'content-type': 'text/csv' },
  body: shopifyExport(20_000, 4),
});

/** @typedef {import('./support/one-by-one.mjs').Place} Place */

/** @type {(method: string, params: object) => object} */
const rpc = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });

/** @type {Record<string, (place: Place, agent: string, name: string, input: object) => Promise<string>>} */
const PROTOCOLS = {
  REST: (place, agent, name, input) => send(place, `/agents/${agent}/${name}`, input),
  MCP: (place, agent, name, input) =>
    send(place, `/agents/${agent}/mcp?lean=1`, rpc('tools/call', { name, arguments: input })),
  A2A(place, agent, action, input) {
    const message = { messageId: crypto.randomUUID(), role: 'ROLE_USER', parts: [{ data: { action, input } }] };
    return send(place, `/agents/${agent}/a2a`, rpc('SendMessage', { message }), { 'a2a-version': '1.0' });
  },
};

/** @param {number} nights */
function stay(nights) {
  const checkIn = nextTrip().departure_date;
  const checkOut = new Date(Date.parse(checkIn) + nights * 86_400_000).toISOString().slice(0, 10);
  return { dates: { checkIn, checkOut }, party: { adults: 2 } };
}

/** @type {Record<string, (call: (agent: string, name: string, input: object) => Promise<string>, isLarge: boolean, place: Place) => Promise<unknown>>} */
const FEATURES = {
  'A search, for 1 or 6': (call, isLarge) =>
    call('flights', 'search_flights', { ...nextTrip(), adults: isLarge ? 6 : 1 }),
  'A list of 5 or 50 flights': (call, isLarge) =>
    call('flights', 'list_flights', { ...nextTrip(), limit: isLarge ? 50 : 5 }),
  async 'A search and its checkout'(call) {
    const [quote_id] = /qte_\w+/.exec(await call('flights', 'search_flights', nextTrip())) ?? [];
    return call('flights', 'create_checkout', { quote_id });
  },
  'A list of 1 or 100 orders': (call, isLarge) => call('flights', 'list_orders', { limit: isLarge ? 100 : 1 }),
  'Rooms for 2 or 28 nights': (call, isLarge) =>
    call('the-grand-wexcombe', 'check-availability', stay(isLarge ? 28 : 2)),
  'Products, of the sample or 20,000': (call) => call('shop', 'search_products', { query: 'cotton' }),
  'Advice on 1 or 20 sentences': (call, isLarge) =>
    call('visit-eastshire', 'recommend', {
      intent: 'A quiet room by the sea, with our dog. '.repeat(isLarge ? 20 : 1),
    }),
  'A seat map': (call) => call('checkin', 'get_available_seats', { pnr: 'ABC123', last_name: 'Smith' }),
  async 'A quote, its request to the wallet, and a no'(call, _isLarge, { base }) {
    const [quote_id] = /qte_\w+/.exec(await call('flights', 'search_flights', nextTrip())) ?? [];
    const [consent] = /cns_\w+/.exec(await call('wallet', 'request_mandate', { quote_id })) ?? [];
    return post(`${base}/api/control/consents/${consent}`, OPERATOR_KEY, { decision: 'deny' });
  },
  'A deal for 3 or 50 items': (call, isLarge) =>
    call('deals', 'create_deal', {
      criteria: { requiredItemCount: isLarge ? 50 : 3, sourcesRequired: false, outputLanguage: 'en' },
    }),
};

/** @param {(place: Place, isLarge: boolean) => Promise<unknown>} work */
const both = async (work) => `${await timed(() => work(small, false))} / ${await timed(() => work(large, true))}`;

/** @type {Record<string, Record<string, string>>} */
const calls = {};
for (const [feature, work] of Object.entries(FEATURES)) {
  const row = {};
  for (const [name, call] of Object.entries(PROTOCOLS))
    Object.assign(row, {
      [name]: await both((place, isLarge) => work((...asked) => call(place, ...asked), isLarge, place)),
    });
  calls[feature] = row;
}
console.table(calls);

/** @type {(place: Place, isLarge: boolean) => Promise<string>} */
function offerRequest(place, isLarge) {
  const { origin, destination, departure_date } = nextTrip();
  const slices = [
    { origin, destination, departure_date },
    { origin: destination, destination: origin, departure_date },
  ];
  const data = { slices: slices.slice(0, isLarge ? 2 : 1), passengers: [{ type: 'adult' }] };
  return send(place, '/duffel/air/offer_requests', { data }, { 'duffel-version': 'v2' });
}

/** @param {Place} place */
async function ucpPurchase(place) {
  const [id] = /qte_\w+/.exec(await send(place, '/agents/flights/search_flights', nextTrip())) ?? [];
  const session = JSON.parse(await send(place, '/checkout-sessions', { line_items: [{ item: { id }, quantity: 1 }] }));
  const { status } = JSON.parse(await send(place, `/checkout-sessions/${session.id}/complete`, {}));
  if (status !== 'completed') throw new Error(`The UCP checkout is ${status}.`);
}

console.table({
  'UCP: a search and its checkout': await both(ucpPurchase),
  'The store: products': await both((place) => send(place, '/store?q=cotton')),
  'The store: flights': await both((place) =>
    send(place, `/store/flights/results?${new URLSearchParams(Object(nextTrip()))}`),
  ),
  'UCP: products': await both((place) => send(place, '/agents/shop/catalog/search', { query: 'cotton' })),
  'Duffel: offers, one way or return': await both(offerRequest),
  'The ledger: 10 or 1,000 entries': await both((place, isLarge) =>
    send(place, `/api/ledger?limit=${isLarge ? 1000 : 10}`),
  ),
  'Pages: the overview': await both((place) => send(place, '')),
  'Pages: the ledger': await both((place) => send(place, '/ledger')),
  'The command: verify': await timed(() => promisify(execFile)(process.execPath, [BIN, 'verify', large.base]), 1),
});

await server.stop();
