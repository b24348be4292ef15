// What a team's CI does: 32 sandboxes, each searching and buying in a loop, on each database.
// npm run bench:teams [-- --seconds 8 --rounds 3]
import { parseArgs } from 'node:util';
import { preparePages } from '../bin/setup/prepare.js';
import { findPostgres, startPostgres } from '../scripts/postgres.mjs';
import { median, nextTrip, SEARCH } from './support/load.mjs';
import { newSandbox, OPERATOR_KEY, peakMemory, post, scratchFolder, startFareground } from './support/servers.mjs';

const SANDBOXES = 32;
const SEARCHES_PER_CHECKOUT = 3;

const { values } = parseArgs({
  options: { seconds: { type: 'string', default: '8' }, rounds: { type: 'string', default: '3' } },
});
await preparePages();

/** @param {Record<string, string>} [settings] */
async function measure(settings) {
  const server = await startFareground(scratchFolder(), settings);
  const sandboxes = await Promise.all(
    Array.from({ length: SANDBOXES }, async () => ({ ...(await newSandbox(server.url)), bought: 0 })),
  );

  async function round() {
    /** @type {{ search: number[], checkout: number[] }} */
    const times = { search: [], checkout: [] };
    /** @type {<T>(kind: keyof typeof times, call: Promise<T>) => Promise<T>} */
    const timed = (kind, call) => {
      const sent = performance.now();
      return call.finally(() => times[kind].push(performance.now() - sent));
    };
    const began = performance.now();
    await Promise.all(
      sandboxes.map(async (sandbox) => {
        const { base, token } = sandbox;
        while (performance.now() - began < 1000 * Number(values.seconds)) {
          /** @type {{ options: { id: string }[] }} */
          let found = { options: [] };
          for (let count = 0; count < SEARCHES_PER_CHECKOUT; count += 1)
            found = await timed('search', post(base + SEARCH.rest.path, token, nextTrip()));
          const quote_id = found.options[0]?.id;
          await timed('checkout', post(`${base}/agents/flights/create_checkout`, token, { quote_id }));
          sandbox.bought += 1;
        }
      }),
    );
    const perSecond = (1000 * (times.search.length + times.checkout.length)) / (performance.now() - began);
    return { perSecond, search: median(times.search), checkout: median(times.checkout) };
  }

  await round();
  /** @type {Awaited<ReturnType<typeof round>>[]} */
  const rounds = [];
  while (rounds.length < Number(values.rounds)) rounds.push(await round());
  // A figure counts only if each sandbox paid exactly as often as it was told.
  for (const { base, bought } of sandboxes) {
    /** @type {{ uses: number }} */
    const { uses } = await (
      await fetch(`${base}/api/control/mandates`, { headers: { authorization: `Bearer ${OPERATOR_KEY}` } })
    )
      .json()
      .then(({ mandates }) => mandates[0]);
    if (uses !== bought) throw new Error(`${base} bought ${bought} times, and its mandate was used ${uses} times.`);
  }
  const memory = peakMemory(server.pid);
  await server.stop();
  /** @param {keyof (typeof rounds)[number]} figure */
  const middle = (figure) => Math.round(median(rounds.map((each) => each[figure])));
  return {
    'calls/s': middle('perSecond'),
    'search ms': middle('search'),
    'checkout ms': middle('checkout'),
    MB: memory,
  };
}

const figures = { SQLite: await measure() };
if (findPostgres()) {
  const postgres = await startPostgres();
  const PostgreSQL = await measure({ FAREGROUND_DATABASE_URL: postgres.url }).finally(postgres.stop);
  Object.assign(figures, { PostgreSQL });
} else console.log('PostgreSQL is not installed, so it was not measured.');
console.table(figures);
