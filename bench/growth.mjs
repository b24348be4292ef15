// The same work on a small ledger and a large one: npm run bench:growth [-- --entries 1000000]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { prepareCli, preparePages } from '../bin/setup/prepare.js';
import { CONNECTIONS, load, median, nextTrip, SEARCH } from './support/load.mjs';
import { BIN, OPERATOR_KEY, peakMemory, post, scratchFolder, startFareground } from './support/servers.mjs';

const SMALL = 10_000;
const SAMPLES = 400;
const STARTS = 7;
const SEARCHES_PER_STEP = 25_000;

/** @typedef {import('./support/servers.mjs').Started & { token: string, head: number }} Server */

const { values } = parseArgs({
  options: { entries: { type: 'string', default: '1000000' } },
});
await prepareCli();
await preparePages();

/** @type {<Answer>(url: string) => Promise<Answer>} */
const get = async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.json();
};

/** @type {(url: string) => Promise<number>} */
const headOf = async (url) => /** @type {{ seq: number }} */ (await get(`${url}/api/ledger/checkpoint`)).seq;

/** @type {(folder: string) => Promise<Server>} */
async function open(folder) {
  const server = await startFareground(folder);
  /** @type {{ token: string }} */
  const { token } = await post(`${server.url}/api/control/tokens`, OPERATOR_KEY, {});
  return { ...server, token, head: await headOf(server.url) };
}

/** By real searches, so that the quotes grow with the ledger. @type {(folder: string, entries: number) => Promise<void>} */
async function fill(folder, entries) {
  const { url, token, stop } = await open(folder);
  for (let head = await headOf(url); head < entries; head = await headOf(url)) {
    console.error(`${head} of ${entries} entries`);
    const amount = Math.max(CONNECTIONS, Math.min(SEARCHES_PER_STEP, Math.ceil((entries - head) / 2)));
    await load(url, token, SEARCH.rest, { amount });
  }
  await stop();
}

/**
 * Turn and turn about, so that both meet the same machine.
 * @template Subject
 * @param {Subject[]} subjects
 * @param {number} samples
 * @param {(subject: Subject, share: number) => Promise<number>} measure `share` runs from 0 to 1.
 */
async function compare(subjects, samples, measure) {
  const times = subjects.map(() => /** @type {number[]} */ ([]));
  for (let sample = 0; sample < samples; sample += 1)
    for (const [at, subject] of subjects.entries()) times[at]?.push(await measure(subject, sample / samples));
  const [small = 0, large = 0] = times.map(median);
  return { 'small, ms': +small.toFixed(2), 'large, ms': +large.toFixed(2), ratio: +(large / small).toFixed(2) };
}

/** @type {(work: () => Promise<unknown>) => Promise<number>} */
async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** @type {(server: Server, share: number) => string} */
const somewhere = ({ url, head }, share) => `${url}/api/ledger?after=${Math.floor(share * (head - 200))}`;

/** @type {(filter: string) => (server: Server, share: number) => Promise<number>} */
const lookUp = (filter) => async (server, share) => {
  /** @type {{ entries: { correlation_id: string }[] }} */
  const { entries } = await get(`${somewhere(server, share)}&limit=1`);
  return timed(() => get(`${server.url}/api/ledger?correlation_id=${entries[0]?.correlation_id}${filter}`));
};

/** @param {Server} server */
async function verify({ url, pid }) {
  const began = performance.now();
  const verifier = spawn(process.execPath, [BIN, 'verify', url], { stdio: ['ignore', 'ignore', 'inherit'] });
  let held = 0;
  const watching = setInterval(() => (held = Math.max(held, peakMemory(verifier.pid ?? 0) || 0)), 100);
  const [code] = await once(verifier, 'exit');
  clearInterval(watching);
  if (code !== 0) throw new Error('The ledger does not verify.');
  return {
    seconds: Math.round((performance.now() - began) / 1000),
    'verifier, MB': held,
    'server, MB': peakMemory(pid),
  };
}

const folders = [scratchFolder(), scratchFolder()];
const [smallFolder = '', largeFolder = ''] = folders;
await fill(smallFolder, SMALL);
await fill(largeFolder, Number(values.entries));

const startUp = await compare(folders, STARTS, async (folder) => {
  const began = performance.now();
  const { stop } = await startFareground(folder);
  const took = performance.now() - began;
  await stop();
  return took;
});
const servers = await Promise.all(folders.map(open));
console.log(
  `${servers.map(({ head }) => head).join(' and ')} entries; the large store is ${Math.round(statSync(join(largeFolder, 'fareground.db')).size / 1e6)} MB`,
);
console.table({
  search: await compare(servers, SAMPLES, ({ url, token }) =>
    timed(() => post(url + SEARCH.rest.path, token, nextTrip())),
  ),
  'ledger page': await compare(servers, SAMPLES, (server, share) => timed(() => get(somewhere(server, share)))),
  'newest page of one type': await compare(servers, SAMPLES, ({ url }) =>
    timed(() => get(`${url}/api/ledger?order=desc&type=quote.created`)),
  ),
  'correlation look-up': await compare(servers, SAMPLES, lookUp('')),
  'the same, of one type': await compare(servers, SAMPLES, lookUp('&type=quote.created')),
  'start-up': startUp,
});

/** @type {Record<number, object>} */
const verified = {};
for (const server of servers) {
  verified[server.head] = await verify(server);
  await server.stop();
}
console.log('Export and verify:');
console.table(verified);
