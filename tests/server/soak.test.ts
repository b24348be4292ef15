import { spawnSync } from 'node:child_process';
import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { expect, inject, onTestFinished, test } from 'vitest';
import { startPostgres } from '../../scripts/postgres.mjs';
import { testFolder } from '../support/cli';
import { verifyLedger } from '../support/ledger';
import { atOnce } from '../support/sandbox';
import { startServer } from '../support/server';
import { patientLine } from '../support/soak/line';
import { newWorkload } from '../support/soak/workload';

const KILLS = Number(process.env.FAREGROUND_SOAK_ROUNDS ?? 2);
const OUTAGES = Math.ceil(KILLS / 4);
const SEED = Number(process.env.FAREGROUND_SOAK_SEED ?? 1);
const options = { timeout: 60_000 * (KILLS + 1) };

async function soak(servers, { mayDrop, rounds }, disaster) {
  const line = patientLine(servers, { mayDrop });
  onTestFinished(async () => {
    line.isCut = true;
    await Promise.all(servers.map((server) => server.stop('SIGKILL')));
  });
  const { survive, model, sandbox } = await newWorkload(line, SEED);
  for (let round = 0; round < rounds; round += 1) await survive(() => disaster(line, round));

  const done = {
    sales: model.sales.size,
    refusals: model.refusals.length,
    moves: model.consents.length,
    stays: model.stays.size,
    runs: model.runs.length,
    trips: model.trips.size,
  };
  expect(Math.min(...Object.values(done))).toBeGreaterThan(0);
  const { answered, dropped, unavailable } = line;
  if (process.env.FAREGROUND_SOAK_ROUNDS) console.log({ rounds, answered, dropped, unavailable, ...done });
  return { line, sandbox };
}

test('nothing is lost or paid twice when a server on SQLite is killed', options, async () => {
  const dataDir = testFolder();
  const servers = [await startServer({ dataDir })];
  const { line } = await soak(servers, { mayDrop: true, rounds: KILLS }, async () => {
    await servers[0].stop('SIGKILL');
    servers[0] = await startServer({ dataDir });
  });
  expect(line.dropped).toBeGreaterThanOrEqual(KILLS);
});

test.skipIf(inject('postgresUrl') === null)(
  'nor with two servers, when PostgreSQL crashes and when one is killed',
  options,
  async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.stop());
    const start = () =>
      startServer({ env: { FAREGROUND_DATABASE_URL: postgres.url, FAREGROUND_SECRET: 'shared-by-both' } });
    const servers = await atOnce(2, start);

    const { sandbox } = await soak(servers, { mayDrop: true, rounds: 2 * OUTAGES }, async (line, round) => {
      if (round % 2 === 1) {
        await servers[0].stop('SIGKILL');
        servers[0] = await start();
        return;
      }
      const { dropped } = line;
      await Promise.all([postgres.crash(), line.sees('unavailable', 20)]);
      await postgres.resume();
      expect(line.dropped).toBe(dropped);
    });
    expect((await verifyLedger(sandbox)).instances).toBe(2 + OUTAGES);
  },
);

test.skipIf(inject('postgresUrl') === null)(
  'nor when one of two servers stalls, or PostgreSQL does',
  options,
  async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.stop());
    const env = { FAREGROUND_DATABASE_URL: postgres.url, FAREGROUND_SECRET: 'shared-by-both' };
    const servers = await atOnce(2, () => startServer({ env }));

    await soak(servers, { mayDrop: true, rounds: 2 * OUTAGES }, async (line, round) => {
      if (round % 2 === 0) return line.stalling(servers[0], () => line.sees('answered', 40));
      const thaw = postgres.stall();
      const [health] = await Promise.all([fetch(`${servers[1].url}/health`), line.sees('unavailable', 6)]).finally(
        thaw,
      );
      expect(health.status).toBe(503);
    });
  },
);

/** Runs a command with a small disk of its own at this folder, which needs no privilege. */
const withSmallDisk = (folder) => [
  ...['unshare', '--user', '--map-root-user', '--mount'],
  ...['sh', '-c', 'mount -t tmpfs -o size=96m none "$0" && exec "$@"', folder],
];

test('nor when the disk fills', options, async ({ skip }) => {
  const dataDir = testFolder();
  const [program, ...args] = withSmallDisk(dataDir);
  const canMount = spawnSync(program, [...args, 'true']).status === 0;
  skip(!canMount, 'This needs unshare, and user namespaces.');
  const server = await startServer({ dataDir, under: withSmallDisk(dataDir) });
  const filler = `/proc/${server.pid}/root${dataDir}/filler`;

  await soak([server], { mayDrop: false, rounds: OUTAGES }, async (line) => {
    const file = openSync(filler, 'w');
    expect(() => {
      for (const block = Buffer.alloc(1 << 20, 1); ; ) writeSync(file, block);
    }).toThrow('ENOSPC');
    closeSync(file);
    await line.sees('unavailable', 20);
    rmSync(filler);
  });
});
