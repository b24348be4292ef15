// How long a search takes while another sandbox's caller does its worst: npm run bench:neighbours [-- --postgresql]
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { preparePages } from '../bin/setup/prepare.js';
import { startPostgres } from '../scripts/postgres.mjs';
import { load, median, nextTrip, SEARCH } from './support/load.mjs';
import { newSandbox, OPERATOR_KEY, peakMemory, post, scratchFolder, startFareground } from './support/servers.mjs';

const SECONDS = 5;
const SEARCHES = 32_000;
const UNREAD_EXPORTS = 150;
const TINY = { sandboxes: 300, calls: 150_000 };

const { values } = parseArgs({ options: { postgresql: { type: 'boolean' } } });
await preparePages();
const postgres = values.postgresql ? await startPostgres() : undefined;
const start = () =>
  startFareground(
    scratchFolder(),
    postgres && { FAREGROUND_DATABASE_URL: postgres.url, FAREGROUND_SECRET: 'secret-for-benchmarks' },
  );
let server = await start();
const [quiet, loud] = [await newSandbox(server.url), await newSandbox(server.url)];

/** @param {() => Promise<unknown>} trouble */
async function searchingDuring(trouble) {
  let isOver = false;
  const over = trouble().finally(() => {
    isOver = true;
  });
  const times = [];
  for (; !isOver; await sleep(20)) {
    const sent = performance.now();
    await post(quiet.base + SEARCH.rest.path, quiet.token, nextTrip());
    times.push(performance.now() - sent);
  }
  await over;
  const [middle, most] = [median(times), Math.max(...times)].map((time) => Number(time.toFixed(1)));
  return { 'median ms': middle, 'slowest ms': most, 'most MB so far': peakMemory(server.pid) };
}

/** Sent on time whether or not earlier ones were answered, and whatever the answer. @param {number} perSecond */
async function longStays(perSecond) {
  /** @param {number} days */
  const day = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
  const stay = { dates: { checkIn: day(30), checkOut: day(58) }, party: { adults: 2 } };
  const calls = [];
  for (const began = performance.now(); calls.length < perSecond * SECONDS; await sleep(2)) {
    while (calls.length < ((performance.now() - began) * perSecond) / 1000)
      calls.push(post(`${loud.base}/agents/the-roste-burnton/check-availability`, loud.token, stay));
  }
  if (!(await Promise.allSettled(calls)).some(({ status }) => status === 'fulfilled')) await calls[0];
}

async function unreadExports() {
  const { host, hostname, port, pathname } = new URL(`${loud.base}/api/ledger/export`);
  const sockets = Array.from({ length: UNREAD_EXPORTS }, () => connect(Number(port), hostname).pause());
  for (const socket of sockets) socket.write(`GET ${pathname} HTTP/1.1\r\nhost: ${host}\r\n\r\n`);
  await sleep(1000 * SECONDS);
  for (const socket of sockets) socket.destroy();
}

async function remove() {
  const init = { method: 'DELETE', headers: { authorization: `Bearer ${OPERATOR_KEY}` } };
  const { status } = await fetch(`${server.url}/api/control/sandboxes/${loud.id}`, init);
  if (status !== 200) throw new Error(`Removing the sandbox got ${status}.`);
}

await load(loud.base, loud.token, SEARCH.rest, { amount: SEARCHES });
await longStays(20);
console.table({
  nothing: await searchingDuring(() => sleep(1000 * SECONDS)),
  '63 four-week stays a second': await searchingDuring(() => longStays(63)),
  '200 four-week stays a second': await searchingDuring(() => longStays(200)),
  'an export': await searchingDuring(async () =>
    (await fetch(`${loud.base}/api/ledger/export`)).body?.pipeTo(new WritableStream()),
  ),
  [`${UNREAD_EXPORTS} exports, unread`]: await searchingDuring(unreadExports),
  'removing that sandbox': await searchingDuring(remove),
});
await server.stop();

server = await start();
const ping = { ...SEARCH.mcp, body: () => ({ jsonrpc: '2.0', id: 1, method: 'ping' }), success: '"result"' };
const sandboxes = [];
while (sandboxes.length < TINY.sandboxes) sandboxes.push(await newSandbox(server.url));
const pingEach = async (/** @type {{ base: string, token: string }[]} */ some, /** @type {number} */ count) => {
  for (const { base, token } of some) {
    for (let sent = 0; sent < count; sent += 20)
      await Promise.all(Array.from({ length: 20 }, () => post(base + ping.path, token, ping.body())));
  }
};
await pingEach(sandboxes.slice(0, 1), 10_000);
const before = peakMemory(server.pid);
await pingEach(sandboxes, TINY.calls / TINY.sandboxes);
console.log(`${TINY.calls} tiny calls over ${TINY.sandboxes} sandboxes added ${peakMemory(server.pid) - before} MB.`);
await server.stop();
await postgres?.stop();
