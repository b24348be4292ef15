import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startPostgres } from '../../scripts/postgres.mjs';
import { scratchFolder, startServer } from '../support/server';
import { dumpPostgres, dumpSqlite } from './dumps';
import { fillStore } from './fill-store';
import { formatNames, namesOf } from './names';
import { pricesOf } from './prices';

/** Has the built release in `release` write its stores, names and prices into a folder of `into`, named for its version. */
export async function pin(release, into) {
  const folder = join(into, JSON.parse(readFileSync(join(release, 'package.json'), 'utf8')).version);
  mkdirSync(folder, { recursive: true });
  const save = (name, text) => writeFileSync(join(folder, name), text);
  const [dataDir, postgres] = [scratchFolder(), await startPostgres()];

  async function serving(env, work) {
    const bin = join(release, 'bin/fareground.js');
    const server = await startServer({ bin, dataDir, env: { FAREGROUND_SECRET: 'secret-for-tests', ...env } });
    return work(server).finally(() => server.stop());
  }
  const saveStore = (provider, env) =>
    serving(env, async (server) => save(`${provider}.json`, `${JSON.stringify(await fillStore(server), null, 2)}\n`));

  try {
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
