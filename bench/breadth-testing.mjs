// What testing an agent costs, through both libraries and the command. It is the second half of npm run bench:breadth
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { prepareCli, root } from '../bin/setup/prepare.js';
import { pythonOf } from '../scripts/python.mjs';
import { nextTrip } from './support/load.mjs';
import { send, timed } from './support/one-by-one.mjs';
import { BIN, post, scratchFolder } from './support/servers.mjs';

await prepareCli();

const EMPTY_RUNS = `
import statistics, sys, timeit
from fareground import Fareground
with Fareground(url=sys.argv[1], operator_key=sys.argv[2]) as fg:
    took = timeit.repeat(lambda: fg.start_run("flight-basic").finish(), number=1, repeat=40)
print(round(1000 * statistics.median(took[20:]), 1))`;

/** In the environment that `npm test` installs. @type {(server: { url: string, operatorKey: string }) => Promise<number>} */
const fromPython = async ({ url, operatorKey }) =>
  Number((await promisify(execFile)(pythonOf('main'), ['-c', EMPTY_RUNS, url, operatorKey])).stdout);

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
  // The same server, so that only the client differs.
  ...(existsSync(pythonOf('main')) && { 'An empty run from Python': await fromPython(fg) }),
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
};
console.table(Object.entries(commands).map(([work, ms]) => ({ work, ms, 'starts of Node': Math.round(ms / start) })));
