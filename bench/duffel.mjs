// How long a search of Duffel's API takes, one at a time, each for a day not asked for before: npm run bench:duffel
import { Duffel } from '@duffel/api';
import { prepareCli, preparePages } from '../bin/setup/prepare.js';
import { median } from './support/load.mjs';
import { OPERATOR_KEY, post, scratchFolder, startFareground } from './support/servers.mjs';

const [WARM_UP, SEARCHES] = [30, 200];

await prepareCli();
await preparePages();
const fareground = await startFareground(scratchFolder());
/** @type {{ token: string }} */
const { token } = await post(`${fareground.url}/api/control/tokens`, OPERATOR_KEY, { subject: 'bench' });
const duffel = new Duffel({ basePath: `${fareground.url}/duffel/`, token });

const searches = [];
for (let at = 0; at < WARM_UP + SEARCHES; at += 1) {
  const departure_date = new Date(Date.now() + (10 + at) * 86_400_000).toISOString().slice(0, 10);
  const began = performance.now();
  const { data } = await duffel.offerRequests.create({
    slices: [{ origin: 'MAD', destination: 'LHR', departure_date, departure_time: null, arrival_time: null }],
    passengers: [{ type: 'adult' }],
  });
  if (at >= WARM_UP) searches.push({ ms: performance.now() - began, offers: data.offers.length });
}
await fareground.stop();

const times = searches.map(({ ms }) => Number(ms.toFixed(1))).sort((a, b) => a - b);
console.table({
  offers: median(searches.map(({ offers }) => offers)),
  'median ms': median(times),
  'p95 ms': times[Math.floor(0.95 * times.length)],
});
