import { prepareCli, preparePages } from '../../bin/setup/prepare.js';
import { findPostgres, startPostgres } from '../../scripts/postgres.mjs';
import { startServer } from './server';

/** The servers and the PostgreSQL of the whole run. Tests keep apart by making sandboxes and databases of their own. */
export default async function setUp({ provide }) {
  await prepareCli();
  await preparePages();
  const wantsPostgres = findPostgres() || process.env.FAREGROUND_TEST_REQUIRE_PROGRAMS;
  if (!wantsPostgres) console.warn('PostgreSQL is not installed, so its tests are skipped.');
  const [server, routed, postgres] = await Promise.all([
    startServer(),
    startServer({ env: { FAREGROUND_DIRECT_ROUTES: 'off' } }),
    wantsPostgres ? startPostgres() : undefined,
  ]);
  provide('server', { url: server.url });
  provide('routedServer', { url: routed.url });
  provide('postgresUrl', postgres?.url ?? null);
  return () => Promise.all([server.stop(), routed.stop(), postgres?.stop()]);
}
