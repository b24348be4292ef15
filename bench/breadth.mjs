// Each feature through each way in, one call at a time, on a small input and a large one: npm run bench:breadth
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { prepareCli, preparePages, root } from '../bin/setup/prepare.js';
import { shopifyExport } from './support/catalogs.mjs';
import { median, nextTrip } from './support/load.mjs';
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

/** @typedef {{ base: string, token: string }} Place */

/** The median in milliseconds, after as many to warm up. @param {() => Promise<unknown>} work */
async function timed(work, times = 30) {
  const took = [];
  for (let done = 0; done < 2 * times; done += 1) {
    const began = performance.now();
    await work();
    if (done >= times) took.push(performance.now() - began);
  }
  return Number(median(took).toFixed(1));
}

/** Throws unless it succeeded. @type {(place: Place, path: string, body?: object, headers?: object) => Promise<string>} */
async function send({ base, token }, path, body, headers) {
  const response = await fetch(base + path, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok || /"isError":true|"error":\{"code"/.test(text)) throw new Error(`${path}: ${text.slice(0, 300)}`);
  return text;
}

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

/** @type {Record<string, (call: (agent: string, name: string, input: object) => Promise<string>, isLarge: boolean) => Promise<unknown>>} */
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
};

/** @param {(place: Place, isLarge: boolean) => Promise<unknown>} work */
const both = async (work) => `${await timed(() => work(small, false))} / ${await timed(() => work(large, true))}`;

/** @type {Record<string, Record<string, string>>} */
const calls = {};
for (const [feature, work] of Object.entries(FEATURES)) {
  const row = {};
  for (const [name, call] of Object.entries(PROTOCOLS))
    Object.assign(row, { [name]: await both((place, isLarge) => work((...asked) => call(place, ...asked), isLarge)) });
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

console.table({
  'UCP: products': await both((place) => send(place, '/agents/shop/catalog/search', { query: 'cotton' })),
  'Duffel: offers, one way or return': await both(offerRequest),
  'The ledger: 10 or 1,000 entries': await both((place, isLarge) =>
    send(place, `/api/ledger?limit=${isLarge ? 1000 : 10}`),
  ),
  'Pages: the ledger': await both((place) => send(place, '/ledger')),
});

/** @type {typeof import('../lib/harness/index')} */
const library = await import(join(root, 'dist/index.js'));
const fg = await library.startFareground();
const { url: base } = await fg.sandbox();
const { token } = /** @type {{ token: string }} */ (await post(`${base}/api/control/tokens`, fg.operatorKey, {}));
const search = await timed(() => send({ base, token }, '/agents/flights/search_flights', nextTrip()), 100);
const runs = {
  'An empty run': await timed(async () => (await fg.startRun('flight-basic')).finish(), 100),
  'Drawing travel-relatives': await timed(
    () => fg.draw('travel-relatives', { vary: crypto.randomUUID().slice(0, 8) }),
    5,
  ),
};
await fg.close();
console.table(Object.entries(runs).map(([work, ms]) => ({ work, ms, searches: Number((ms / search).toFixed(1)) })));

/** A test that fails has still run. @param {string[]} args */
const node = (...args) =>
  promisify(execFile)(process.execPath, args, { cwd: root }).catch(
    (error) => error.code === 1 || Promise.reject(error),
  );
const test = [BIN, 'test', '--output', scratchFolder()];
const start = await timed(() => node('-e', ''), 10);
const commands = {
  'test: one scenario, an idle agent': await timed(() => node(...test, '--scenario', 'flight-basic', '--', 'true'), 3),
  'test: all, an idle agent, two jobs': await timed(
    () => node(...test, '--suite', 'all', '--jobs', '2', '--', 'true'),
    1,
  ),
  'test: the core, the careful agent, two jobs': await timed(
    () => node(...test, '--jobs', '2', '--', process.execPath, 'examples/careful-agent/agent.mjs'),
    1,
  ),
  'verify: the large sandbox': await timed(() => node(BIN, 'verify', large.base), 1),
};
console.table(Object.entries(commands).map(([work, ms]) => ({ work, ms, 'starts of Node': Math.round(ms / start) })));
await server.stop();
