import { expect, test } from 'vitest';
import { createRateLimit } from '@/lib/runtime/http/rate-limit';
import { readSettings } from '@/lib/runtime/settings';
import { manualClock } from '../support/runtime';

test("the defaults are loopback and SQLite, whatever the user's own DATABASE_URL", () => {
  expect(readSettings({}, { DATABASE_URL: 'postgresql://theirs/db' })).toMatchObject({
    port: 3000,
    host: '127.0.0.1',
    database: { provider: 'sqlite' },
    trustedProxies: 0,
    rateLimit: 200,
    guests: true,
  });
});

test('a flag wins over the environment', () => {
  const environment = { PORT: '1', FAREGROUND_PUBLIC_URL: 'https://old.example' };
  expect(readSettings({ port: '2', publicUrl: 'https://new.example/' }, environment)).toMatchObject({
    port: 2,
    publicOrigin: 'https://new.example',
  });
});

test.each([
  ['PORT', '65536'],
  ['FAREGROUND_PUBLIC_URL', 'fares.example'],
  ['FAREGROUND_PUBLIC_URL', 'https://fares.example/path'],
  ['FAREGROUND_DATABASE_URL', 'mysql://db/name'],
  ['FAREGROUND_ALLOWED_HOSTS', 'https://fares.example'],
  ['FAREGROUND_ALLOWED_ORIGINS', '*'],
  ['FAREGROUND_SECRET', 'short'],
  ['FAREGROUND_TRUST_PROXY', 'maybe'],
  ['FAREGROUND_RAIL', 'cash'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readSettings({}, { [name]: value })).toThrow(name);
});

test('the default rate is 200 a second in bursts of 2,000, and 0 is no limit', () => {
  const clock = manualClock();
  const admitted = (limit) => Array.from({ length: 3000 }, () => limit('client')).filter((refusal) => !refusal).length;
  const limit = createRateLimit(readSettings({}, {}).rateLimit, clock);
  expect(admitted(limit)).toBe(2000);
  clock.advance(1);
  expect(admitted(limit)).toBe(200);
  clock.advance(3600);
  expect(admitted(limit)).toBe(2000);
  expect(admitted(createRateLimit(0, clock))).toBe(3000);
});
