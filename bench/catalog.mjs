// Loading and searching a large catalogue: npm run bench:catalog [-- --postgresql]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { preparePages } from '../bin/setup/prepare.js';
import { startPostgres } from '../scripts/postgres.mjs';
import { merchantFeed, shopifyExport } from './support/catalogs.mjs';
import { median, nextTrip, SEARCH } from './support/load.mjs';
import {
  newSandbox,
  OPERATOR_KEY,
  peakMemory,
  post,
  processorSeconds,
  scratchFolder,
  startFareground,
} from './support/servers.mjs';

const [SMALL, LARGE] = [5000, 50_000];
const GOALS = { loadSeconds: 10, searchRatio: 2 };
const SAMPLES = 300;
const SEARCHES = {
  'no words': {},
  'one common word': { query: 'cotton' },
  'three common words': { query: 'soft cotton shirt' },
  'an id': { query: 'SKU4321' },
  'a word and two filters': { query: 'shirt', color: 'Navy', size: 'M' },
  'a colour that nothing has': { color: 'Puce' },
  'a word, and a price that nothing has': { query: 'cotton', max_price_minor: 1 },
};

const { values } = parseArgs({ options: { postgresql: { type: 'boolean' } } });
await preparePages();
const postgres = values.postgresql ? await startPostgres() : undefined;
const server = await startFareground(
  scratchFolder(),
  postgres && { FAREGROUND_DATABASE_URL: postgres.url, FAREGROUND_SECRET: 'secret-for-benchmarks' },
);
const [small, large, neighbour] = [
  await newSandbox(server.url),
  await newSandbox(server.url),
  await newSandbox(server.url),
];

/** @type {(work: () => Promise<unknown>) => Promise<number>} */
async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** @type {(sandbox: { base: string }, body: Buffer<ArrayBuffer>, status?: number) => Promise<void>} */
async function upload({ base }, body, status = 200) {
  const headers = { authorization: `Bearer ${OPERATOR_KEY}` };
  const response = await fetch(`${base}/api/control/catalog?currency=EUR`, { method: 'PUT', headers, body });
  const answer = await response.text();
  if (response.status !== status) throw new Error(`The upload answered ${response.status}: ${answer}`);
}

/** How another sandbox's flight searches fare during some work. @param {() => Promise<unknown>} work */
async function besideNeighbour(work) {
  let isOver = false;
  const over = work().finally(() => {
    isOver = true;
  });
  const times = [];
  for (; !isOver; await sleep(20))
    times.push(await timed(() => post(neighbour.base + SEARCH.rest.path, neighbour.token, nextTrip())));
  await over;
  return {
    'neighbour, median ms': +median(times).toFixed(1),
    'neighbour, slowest ms': +Math.max(...times).toFixed(1),
  };
}

/** Once alone, for its time, and once beside the neighbour. @param {Buffer<ArrayBuffer>} body @param {number} [status] */
async function loading(body, status) {
  const before = processorSeconds(server.pid);
  const took = await timed(() => upload(large, body, status));
  return {
    MB: Math.round(body.length / 1e6),
    seconds: +(took / 1000).toFixed(2),
    'processor, s': +(processorSeconds(server.pid) - before).toFixed(2),
    ...(await besideNeighbour(() => upload(large, body, status))),
  };
}

/** Turn and turn about, so that both meet the same machine. @param {object} input */
async function searching(input) {
  const times = [small, large].map(() => /** @type {number[]} */ ([]));
  for (let sample = 0; sample < SAMPLES; sample += 1)
    for (const [at, { base, token }] of [small, large].entries())
      times[at]?.push(await timed(() => post(`${base}/agents/shop/search_products`, token, input)));
  const [few = 0, many = 0] = times.map(median);
  return { [`${SMALL}, ms`]: +few.toFixed(2), [`${LARGE}, ms`]: +many.toFixed(2), ratio: +(many / few).toFixed(2) };
}

await besideNeighbour(() => sleep(2000));
const idle = await besideNeighbour(() => sleep(2000));
const loads = {
  'Shopify, 4 variants a product': await loading(shopifyExport(LARGE, 4)),
  'Shopify, 1 variant a product': await loading(shopifyExport(LARGE, 1)),
  'Merchant, 1 variant a product': await loading(merchantFeed(LARGE)),
};
console.log(`Loading ${LARGE} variants (the goal is ${GOALS.loadSeconds} s):`);
console.table({ ...loads, 'no upload': idle });

await upload(small, merchantFeed(SMALL));
/** @type {Record<string, { ratio: number }>} */
const searches = {};
for (const [name, input] of Object.entries(SEARCHES)) searches[name] = await searching(input);
console.log(`The median search, with each variant a product (the goal is a ratio of ${GOALS.searchRatio}):`);
console.table(searches);

console.log('Refusing a file:');
console.table({
  'too many bytes': await loading(Buffer.alloc(100e6, 'a'), 413),
  'too many variants': await loading(merchantFeed(3 * LARGE), 400),
});
console.log(`The server held at most ${peakMemory(server.pid)} MB.`);
await server.stop();
await postgres?.stop();

if (
  Object.values(loads).some(({ seconds }) => seconds > GOALS.loadSeconds) ||
  Object.values(searches).some(({ ratio }) => ratio > GOALS.searchRatio)
) {
  console.error('A goal was missed.');
  process.exitCode = 1;
}
