import { hash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { fareground, testFolder } from '../support/cli';
import { budgetOf, checkout, quotes } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { atOnce, newSandbox, sandboxAt, succeeded } from '../support/sandbox';
import { OPERATOR_KEY, startServer } from '../support/server';

const contentsOf = (folder) =>
  readdirSync(folder).map((name) => [name, hash('sha256', readFileSync(join(folder, name)))]);

test('a backup taken while agents buy opens whole, and a newer store is refused untouched', async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const sandbox = await newSandbox(server);
  const mandate = await sandbox.mandate({ cap_minor: 1_000_000_000, max_uses: 100_000 });
  const buy = async () => succeeded(await checkout(sandbox, (await quotes(sandbox, mandate.token))[0], mandate.token));
  const earlier = await buy();

  const copy = join(testFolder(), 'a new folder');
  let ended;
  const copying = fareground(['backup', copy, '--data-dir', server.dataDir]).then((result) => (ended = result));
  await atOnce(4, async () => {
    while (!ended) await buy();
  });
  expect(await copying).toMatchObject({ code: 0, stdout: expect.stringContaining('secrets too') });
  for (const name of ['.', ...readdirSync(copy)])
    expect([name, statSync(join(copy, name)).mode & 0o077]).toEqual([name, 0]);

  const before = contentsOf(copy);
  expect(await fareground(['backup', copy, '--data-dir', server.dataDir])).toMatchObject({ code: 2 });
  expect(contentsOf(copy)).toEqual(before);

  const restored = await startServer({ dataDir: copy });
  onTestFinished(() => restored.stop());
  const twin = sandboxAt(`${restored.url}/s/${sandbox.id}`, sandbox.ownerKey);
  expect(await verifyLedger(twin, { receipt: earlier.receipt_jws })).toMatchObject({ ok: true });
  const sold = await twin.entries({ type: 'checkout.completed' });
  expect(await budgetOf(twin, mandate)).toMatchObject({
    uses: sold.length,
    spent_minor: sold.length * earlier.checkout.total_minor,
  });
  await restored.stop();

  new Database(join(copy, 'fareground.db'))
    .exec("INSERT INTO _fareground_migrations VALUES ('9999-future.sql')")
    .close();
  const newer = contentsOf(copy);
  expect(
    await fareground(['--port', '0', '--data-dir', copy], { env: { FAREGROUND_OPERATOR_KEY: OPERATOR_KEY } }),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^fareground: The database was written by a newer Fareground.*\n$/),
  });
  expect(contentsOf(copy)).toEqual(newer);
});

test.each([
  [{}, 'There is no store at'],
  [{ FAREGROUND_DATABASE_URL: 'postgresql://127.0.0.1:1/none' }, 'pg_dump'],
])('with %j there is nothing to copy, and it says why', async (env, words) => {
  const folder = testFolder();
  expect((await fareground(['backup', join(folder, 'copy.db')], { env })).stderr).toContain(words);
  expect(readdirSync(folder)).toEqual([]);
});
