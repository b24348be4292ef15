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
  ['sqlite/0001-init.sql', 'a0fbe4b14b371338305a6c5af6ed156b658a5f47b6b5a1989d88d622db89195b'],
  ['postgresql/0001-init.sql', '5b2ee0f0f115adca738220df69b2b9fd56db9ee22e529bf8ce82acde1445b702'],
])('%s is as it was released, since a store that has run it never runs it again', (name, released) => {
  const sql = readFileSync(join(ROOT, 'prisma/migrations', name), 'utf8').replaceAll('\r\n', '\n');
  expect(hash('sha256', sql)).toBe(released);
});
