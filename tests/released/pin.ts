import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startPostgres } from '../../scripts/postgres.mjs';
import { cleanEnvironment, scratchFolder, startServer } from '../support/server';
import { dumpPostgres, dumpSqlite } from './dumps';
import { fillCommerce } from './fill-commerce';
import { fillStore } from './fill-store';
import { formatNames, namesOf } from './names';
import { pricesOf } from './prices';

/** The careless example passes the first, and misbehaves in the others. */
const RESULTS_OF = ['flight-basic', 'flight-lost-response', 'flight-rate-limited'];

function saveResults(release, file) {
  const cwd = scratchFolder();
  const flags = ['--repeat', '2', '--label', 'released', ...RESULTS_OF.flatMap((id) => ['--scenario', id])];
  const agent = [process.execPath, join(release, 'examples/careless-agent/agent.mjs')];
  const args = [join(release, 'bin/fareground.js'), 'test', ...flags, '--', ...agent];
  spawnSync(process.execPath, args, { cwd, env: cleanEnvironment() });
  copyFileSync(join(cwd, 'fareground-results/results.json'), file);
  rmSync(cwd, { recursive: true });
}

/** Has the built release in `release` write its stores, names, prices and a `results.json` into `folder`. */
export async function pin(release, folder) {
  mkdirSync(folder, { recursive: true });
  const save = (name, text) => writeFileSync(join(folder, name), text);
  const [dataDir, postgres] = [scratchFolder(), await startPostgres()];

  async function serving(env, work) {
    const bin = join(release, 'bin/fareground.js');
    const server = await startServer({ bin, dataDir, env: { FAREGROUND_SECRET: 'secret-for-tests', ...env } });
    return work(server).finally(() => server.stop());
  }
  const saveStore = (provider, env) =>
    serving(env, async (server) => {
      const commerce = await fillCommerce(server);
      save(`${provider}.json`, `${JSON.stringify({ ...(await fillStore(server)), commerce }, null, 2)}\n`);
    });

  try {
    saveResults(release, join(folder, 'results.json'));
    await saveStore('sqlite', {});
    save('sqlite.sql', dumpSqlite(join(dataDir, 'fareground.db')));
    await saveStore('postgresql', { FAREGROUND_DATABASE_URL: postgres.url });
    save('postgresql.sql', dumpPostgres(postgres.url));
    await serving({}, async (server) => {
      save('names.txt', formatNames(await namesOf(server, release)));
      save('prices.txt', await pricesOf(server));
    });
  } finally {
    await postgres.stop();
    rmSync(dataDir, { recursive: true });
  }
}
