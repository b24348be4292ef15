import { randomUUID } from 'node:crypto';
import autocannon from 'autocannon';

export const CONNECTIONS = 32;

const AIRPORTS = ['MAD', 'LHR', 'CDG', 'FCO', 'JFK', 'SFO', 'DXB', 'SIN', 'GRU', 'EDI', 'OPO'];
const DAYS = 293;
let trips = 0;

/** 110 routes on 293 dates, so that no search repeats another within 32,230 calls. */
export function nextTrip() {
  trips += 1;
  const from = trips % AIRPORTS.length;
  const to = (from + 1 + (Math.floor(trips / AIRPORTS.length) % (AIRPORTS.length - 1))) % AIRPORTS.length;
  const departure = new Date(Date.now() + (7 + (trips % DAYS)) * 86_400_000);
  return { origin: AIRPORTS[from], destination: AIRPORTS[to], departure_date: departure.toISOString().slice(0, 10) };
}

/**
 * @typedef {object} Call
 * @property {string} path
 * @property {Record<string, string>} [headers]
 * @property {() => object} body
 * @property {string} success Every good answer has this in it.
 */

/** @type {(method: string, params: object) => object} */
const rpc = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });

/** @type {Record<'a2a' | 'mcp' | 'rest', Call>} */
export const SEARCH = {
  a2a: {
    path: '/a2a',
    headers: { 'a2a-version': '1.0' },
    body: () =>
      rpc('SendMessage', {
        message: {
          messageId: randomUUID(),
          role: 'ROLE_USER',
          parts: [{ data: { action: 'search_flights', input: nextTrip() } }],
        },
      }),
    success: 'TASK_STATE_COMPLETED',
  },
  mcp: {
    path: '/mcp',
    headers: { accept: 'application/json, text/event-stream', 'mcp-protocol-version': '2025-11-25' },
    body: () => rpc('tools/call', { name: 'search_flights', arguments: nextTrip() }),
    success: '"structuredContent"',
  },
  rest: { path: '/agents/flights/search_flights', body: nextTrip, success: '"quote_jws"' },
};

/**
 * Throws unless every answer was a success.
 * @param {string} base
 * @param {string} token
 * @param {Call} call
 * @param {{ duration: number } | { amount: number }} extent
 * @returns {Promise<{ perSecond: number, p99: number, answered: number }>}
 */
export async function load(base, token, { path, headers, body, success }, extent) {
  const began = performance.now();
  let [answered, ended] = [0, began];
  const result = await autocannon({
    url: base + path,
    method: 'POST',
    connections: CONNECTIONS,
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}`, ...headers },
    requests: [{ setupRequest: (request) => ({ ...request, body: JSON.stringify(body()) }) }],
    verifyBody(answer) {
      [answered, ended] = [answered + 1, performance.now()];
      return String(answer).includes(success);
    },
    ...extent,
  });
  const failed = result.errors + result.non2xx + result.mismatches;
  if (failed > 0 || answered === 0) throw new Error(`${failed} of ${answered} calls to ${base}${path} failed.`);
  return { perSecond: (1000 * answered) / (ended - began), p99: result.latency.p99, answered };
}

/** @type {(values: number[]) => number} */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
