// Fareground beside an echo server on each official SDK: npm run bench [-- --seconds 8 --rounds 3 --postgresql --after-pages]
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { prepareCli, preparePages } from '../bin/setup/prepare.js';
import { startPostgres } from '../scripts/postgres.mjs';
import { CONNECTIONS, load, median, nextTrip, SEARCH } from './support/load.mjs';
import { BIN, OPERATOR_KEY, peakMemory, post, scratchFolder, startFareground, startNode } from './support/servers.mjs';

const CHECKOUTS = 3000;
const WARM_UP_SECONDS = 15;

const { values } = parseArgs({
  options: {
    seconds: { type: 'string', default: '8' },
    rounds: { type: 'string', default: '3' },
    postgresql: { type: 'boolean' },
    'after-pages': { type: 'boolean' },
  },
});
await prepareCli();
await preparePages();

const postgres = values.postgresql ? await startPostgres() : undefined;
const fareground = await startFareground(scratchFolder(), postgres && { FAREGROUND_DATABASE_URL: postgres.url });
/** @type {{ token: string }} */
const { token } = await post(`${fareground.url}/api/control/mandates`, OPERATOR_KEY, {
  cap_minor: 1_000_000_000,
  currency: 'EUR',
  max_uses: 100_000,
});
let searches = 0;
// The first page makes Next.js turn on Node's promise hooks, which then slow every call.
if (values['after-pages']) for (const page of ['/', '/ledger']) await (await fetch(fareground.url + page)).text();

/** Turn and turn about, so that both meet the same machine. @param {'a2a' | 'mcp'} protocol */
async function compare(protocol) {
  const echo = await startNode([fileURLToPath(new URL(`echo-${protocol}.mjs`, import.meta.url))]);
  /** @param {number} duration */
  const round = async (duration) => {
    const theirs = await load(echo.url, token, SEARCH[protocol], { duration });
    const ours = await load(fareground.url, token, SEARCH[protocol], { duration });
    searches += ours.answered;
    return { theirs, ours };
  };
  await round(WARM_UP_SECONDS);
  const rounds = [];
  for (let done = 0; done < Number(values.rounds); done += 1) rounds.push(await round(Number(values.seconds)));
  await echo.stop();
  return {
    'calls/s': Math.round(median(rounds.map(({ ours }) => ours.perSecond))),
    'p99 ms': median(rounds.map(({ ours }) => ours.p99)),
    'echo calls/s': Math.round(median(rounds.map(({ theirs }) => theirs.perSecond))),
    ratio: Number(median(rounds.map(({ ours, theirs }) => ours.perSecond / theirs.perSecond)).toFixed(2)),
  };
}

async function checkouts() {
  /** @type {string[]} */
  const quotes = [];
  // The load generator prepares a few requests that it never sends.
  while (quotes.length < CHECKOUTS + 4 * CONNECTIONS) {
    /** @type {{ options: { id: string }[] }} */
    const { options } = await post(fareground.url + SEARCH.rest.path, token, nextTrip());
    quotes.push(...options.map(({ id }) => id));
  }
  const call = {
    path: '/agents/flights/create_checkout',
    body: () => ({ quote_id: quotes.pop() }),
    success: '"replayed":false',
  };
  const { perSecond, p99 } = await load(fareground.url, token, call, { amount: CHECKOUTS });
  return { 'calls/s': Math.round(perSecond), 'p99 ms': p99 };
}

const store = postgres ? 'PostgreSQL' : 'SQLite';
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, ${store}, ${CONNECTIONS} connections`,
);
console.table({
  'search over A2A': await compare('a2a'),
  'search over MCP': await compare('mcp'),
  'checkout over REST': await checkouts(),
});
console.log(`Most memory held: ${peakMemory(fareground.pid)} MB`);

// A figure counts only if all that was answered is in a ledger that verifies.
const verified = spawnSync(process.execPath, [BIN, 'verify', fareground.url, '--json'], { encoding: 'utf8' });
const { entries } = JSON.parse(verified.stdout);
await fareground.stop();
await postgres?.stop();
if (verified.status !== 0 || !(entries >= searches + 2 * CHECKOUTS))
  throw new Error(`The ledger is wrong: ${verified.stdout}`);
console.log(`The ledger verifies: ${entries} entries for ${searches} searches and ${CHECKOUTS} checkouts.`);
