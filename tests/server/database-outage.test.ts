import { expect, inject, onTestFinished, test } from 'vitest';
import { budgetOf, checkout, readyToBuy } from '../support/flights';
import { a2a } from '../support/rpc';
import { newPostgresDatabase, sql, startRuntime } from '../support/runtime';
import { http, newSandbox } from '../support/sandbox';

test('while PostgreSQL is away calls get a retryable 503, and afterwards the retry pays once', async ({ skip }) => {
  const admin = inject('postgresUrl');
  skip(admin === null, 'PostgreSQL is not installed.');
  const url = await newPostgresDatabase();
  const name = new URL(url).pathname.slice(1);
  const server = await startRuntime({ env: { FAREGROUND_DATABASE_URL: url } });
  onTestFinished(() => server.stop());
  const sandbox = await newSandbox(server);
  const { mandate, token, quote } = await readyToBuy(sandbox);

  await sql(admin, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await sql(admin, `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '${name}'`);
  for (const answer of [
    await http('GET', `${server.url}/health`, { send: server.send }),
    await checkout(sandbox, quote, token),
  ]) {
    expect(answer).toMatchObject({ status: 503, body: { error: { code: 'service_unavailable', retryable: true } } });
    expect(answer.text).not.toContain(name);
  }
  expect((await a2a(sandbox, 'tasks/get', { id: 'task_x' })).data.error.code).toBe('service_unavailable');

  await sql(admin, `ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  expect((await checkout(sandbox, quote, token)).status).toBe(200);
  expect((await budgetOf(sandbox, mandate)).uses).toBe(1);
});
