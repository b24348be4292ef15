import { closeSync, openSync, rmSync, statSync, truncateSync, writeSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { asRefusal } from '@/lib/kernel/invocation';
import { databaseFile } from '@/lib/runtime/settings';
import { fareground, testFolder } from '../support/cli';
import { databaseSettings, describeProviders, startRuntime } from '../support/runtime';
import { http } from '../support/sandbox';
import { startServer } from '../support/server';

describeProviders('a query of ours that is wrong', (provider) => {
  test('is not blamed on the database', async () => {
    const server = await startRuntime({ env: await databaseSettings(provider) });
    onTestFinished(() => server.stop());
    const { store, monitor } = server.runtime.kernel;
    const lock = { id: 1, lockedAt: new Date() };
    for (const query of [
      (db) => db.storeLock.create({ data: lock }),
      (db) => db.storeLock.create({ data: lock, select: { id: true } }),
      (db) => db.storeLock.update({ where: { id: 2 }, data: lock }),
      (db) => db.storeLock.findUniqueOrThrow({ where: { id: 2 } }),
    ]) {
      const error = await store.commitShared(({ db }) => query(db)).catch((thrown) => thrown);
      expect(asRefusal(error, 'cor_x', monitor).describe('cor_x')).toMatchObject({ code: 'internal_error' });
    }
    expect(server.reported).toHaveLength(4);
  });
});

function damage(file, table) {
  const database = new Database(file);
  const page = database.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table);
  const size = database.pragma('page_size', { simple: true });
  database.close();
  const handle = openSync(file, 'r+');
  writeSync(handle, Buffer.alloc(size, 0xff), 0, size, (page - 1) * size);
  closeSync(handle);
}

test('a damaged page is called that, an emptied database is refused, and a missing one is mentioned', async () => {
  const dataDir = testFolder();
  const file = databaseFile(dataDir);
  const first = await startServer({ dataDir });
  expect(first.output()).not.toContain('new store');
  await first.stop();

  damage(file, 'Entry');
  const server = await startServer({ dataDir });
  onTestFinished(() => server.stop());
  const { error } = (await http('GET', `${server.url}/api/ledger`)).body;
  expect(error).toMatchObject({ message: expect.stringContaining('damaged'), retryable: false });
  const verified = await fareground(['verify', server.url]);
  expect([verified.code, verified.stderr]).toEqual([1, expect.stringContaining('broke off its export')]);
  await expect.poll(server.output, { timeout: 50_000 }).toMatch(/ledger export: .*The database is damaged/);
  await server.stop();

  truncateSync(file);
  await expect(startServer({ dataDir })).rejects.toThrow('is empty (0 bytes)');
  expect(statSync(file).size).toBe(0);

  rmSync(file);
  const anew = await startServer({ dataDir });
  onTestFinished(() => anew.stop());
  await expect.poll(anew.output, { timeout: 50_000 }).toContain('new store');
});
