import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { backgroundCheckpoints } from '@/lib/db/sqlite-checkpoints';
import { openStore } from '@/lib/db/store';
import { testFolder } from '../support/cli';
import { ROOT } from '../support/runtime';
import { atOnce } from '../support/sandbox';

/** How many rows a copy of the main file holds without its log. */
function locksInMainFile(file) {
  const copy = join(testFolder(), 'copy.db');
  copyFileSync(file, copy);
  const database = new Database(copy);
  try {
    return database.prepare('SELECT COUNT(*) FROM StoreLock').pluck().get();
  } finally {
    database.close();
  }
}

test('commits reach the main file long before the writer would copy them', async () => {
  const file = join(testFolder(), 'store.db');
  const store = await openStore({ provider: 'sqlite', file }, join(ROOT, 'prisma/migrations'), () => new Date());
  let id = 1;
  const write = () => store.commitShared(({ db }) => db.storeLock.create({ data: { id: ++id, lockedAt: new Date() } }));
  await write();
  expect(locksInMainFile(file)).toBe(0);

  await atOnce(100, write);
  await expect.poll(() => locksInMainFile(file), { timeout: 20_000 }).toBe(102);
  await store.close();
  expect(locksInMainFile(file)).toBe(102);
});

test('a checkpoint that fails troubles nobody', async () => {
  const file = join(testFolder(), 'missing.db');
  const upkeep = backgroundCheckpoints(file, '3.53.2');
  upkeep.committed(1000);
  await upkeep.close();
  expect(existsSync(file)).toBe(false);
});

test.each([
  ['3.9.9', false],
  ['3.51.2', false],
  ['3.51.3', true],
  ['3.100.0', true],
])('on SQLite %s, checkpoints in the background: %s', (version, used) => {
  expect(backgroundCheckpoints('store.db', version) !== undefined).toBe(used);
});
