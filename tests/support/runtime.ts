import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { describe, inject } from 'vitest';
import { CLIENT_HEADER, ORIGIN_HEADER } from '@/lib/runtime/http/origins';
import { terminalMonitor } from '@/lib/runtime/monitor';
import { createRuntime } from '@/lib/runtime/runtime';
import { readSettings } from '@/lib/runtime/settings';
import { OPERATOR_KEY, scratchFolder } from './server';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export async function sql(url, statement) {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  try {
    return (await client.query(statement)).rows;
  } finally {
    await client.end();
  }
}

/** The URL of an empty database in the run's PostgreSQL. */
export async function newPostgresDatabase() {
  const url = new URL(inject('postgresUrl'));
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await sql(url.href, `CREATE DATABASE ${name}`);
  url.pathname = name;
  return url.href;
}

/** Declares a suite once for each database. */
export function describeProviders(title, suite) {
  describe(`${title}, on SQLite`, () => suite('sqlite'));
  const missing = inject('postgresUrl') === null;
  describe.skipIf(missing)(`${title}, on PostgreSQL${missing ? ' (not installed)' : ''}`, () => suite('postgresql'));
}

/** The settings that select an empty database. SQLite needs none. */
export async function databaseSettings(provider) {
  return provider === 'postgresql' ? { FAREGROUND_DATABASE_URL: await newPostgresDatabase() } : {};
}

/** Real time as the server sees it. It moves only when told. */
export function manualClock(start = '2027-01-04T09:00:00Z') {
  let now = Date.parse(start);
  return Object.assign(() => new Date(now), {
    advance(seconds) {
      now += seconds * 1000;
    },
  });
}

/**
 * The whole server but for its socket and pages, in this process, so that a `rail` or a `clock` can be injected.
 * It stands wherever a started server does. `reported` collects what the operator's terminal would show.
 */
export async function startRuntime({ env = {}, origin: url = 'http://fareground.localhost', ...injected } = {}) {
  const dataDir = scratchFolder();
  const reported = [];
  const runtime = await createRuntime({
    root: ROOT,
    settings: readSettings({ dataDir }, env),
    secrets: { secret: 'secret-for-tests', operatorKey: OPERATOR_KEY },
    monitor: { ...terminalMonitor(), report: (error) => reported.push(error) },
    ...injected,
  });
  const sendFrom = (address) => (target, init) => {
    const request = new Request(target, init);
    request.headers.set(CLIENT_HEADER, address);
    request.headers.set(ORIGIN_HEADER, url);
    return runtime.api(request);
  };
  return {
    url,
    runtime,
    reported,
    send: sendFrom('127.0.0.1'),
    sendFrom,
    async stop() {
      await runtime.close();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
