import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pendingMigrations } from '@/lib/db/migrations';
import { missingSql } from '../../scripts/schema-diff.mjs';
import { testFolder } from '../support/cli';
import { describeProviders, newPostgresDatabase, ROOT } from '../support/runtime';

describeProviders('the migrations', (provider) => {
  const emptyDatabase = () => (provider === 'sqlite' ? join(testFolder(), 'empty.db') : newPostgresDatabase());

  test('make exactly the model', async () => {
    expect(await missingSql(provider, await emptyDatabase())).toBe('');
  });

  test('are found wanting when the model gains a column', async () => {
    const model = readFileSync(join(ROOT, 'prisma/schema.prisma'), 'utf8').replace(
      'model Mandate {',
      '$&\n  drifted String?',
    );
    expect(await missingSql(provider, await emptyDatabase(), model)).toContain('"drifted"');
  });
});

test('each runs once, and a database from a newer version is refused', () => {
  const folder = join(ROOT, 'prisma/migrations/sqlite');
  const names = readdirSync(folder).sort();
  expect(pendingMigrations(folder, []).map(({ name }) => name)).toEqual(names);
  expect(pendingMigrations(folder, names)).toEqual([]);
  expect(() => pendingMigrations(folder, [...names, '9999-future.sql'])).toThrow(/newer Fareground/);
});

test.each([
  ['sqlite/0001-init.sql', 'e3533c472870aa11cc568d5e68e2450ce27aa81dcf05eabe840f368fcc85427e'],
  ['postgresql/0001-init.sql', '311004f988146188de21d63b1608ea37ab8ea1be712d49f8089e5671efc9db9d'],
])('%s is as it was released, since a store that has run it never runs it again', (name, released) => {
  const sql = readFileSync(join(ROOT, 'prisma/migrations', name), 'utf8').replaceAll('\r\n', '\n');
  expect(hash('sha256', sql)).toBe(released);
});
