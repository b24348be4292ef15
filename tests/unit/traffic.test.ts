import { expect, test } from 'vitest';
import { createTraffic } from '@/lib/traffic/traffic';

const SECRET = 'a1b2c3d4e5f6a1b2c3d4e5f6';

function shown(body) {
  const traffic = createTraffic();
  const bytes = Buffer.from(body);
  traffic.record('s', { began: new Date(), path: '/mcp', authorization: null, request: bytes, answer: bytes });
  const [exchange] = traffic.list('s');
  expect(traffic.list('s')).toEqual([exchange]);
  expect(exchange.answer.body).toBe(exchange.request.body);
  return exchange.request.body;
}

test.each([`eyJhbG${SECRET}.x.y`, `cns_abc.${SECRET}`, `operator_${SECRET}`, `owner_${SECRET}`])(
  '%s is masked in a body of any size',
  (credential) => {
    for (const padding of [0, 10_000, 100_000]) {
      const body = shown(`{"é":"${credential}"}${' '.repeat(padding)}`);
      expect(body).toMatch(/^\{"é":"[\w.]+•••"\}/);
      expect(body).not.toContain(SECRET);
    }
  },
);

test('a body is whole up to the largest request, and a longer one says that it was cut', () => {
  expect(shown('e'.repeat(262_144))).toBe('e'.repeat(262_144));
  expect(shown('é'.repeat(262_145))).toBe(`${'é'.repeat(262_144)}… (cut from 262145 characters)`);
});

test('a sandbox that outgrows its memory keeps every exchange, and shortens the oldest bodies', () => {
  const traffic = createTraffic();
  const answer = Buffer.from(`owner_${SECRET} ${'x'.repeat(200_000)}`);
  for (let count = 0; count < 300; count++)
    traffic.record('s', { began: new Date(), path: '/mcp', authorization: null, request: Buffer.alloc(0), answer });
  const bodies = traffic.list('s').map((exchange) => exchange.answer.body);
  expect(bodies).toHaveLength(300);
  expect(bodies[0]).toMatch(/^owner_••• x{2038}… \(cut from 200031 characters\)$/);
  expect(bodies.at(-1)).toHaveLength(200_010);
  expect(bodies.join('').length).toBeLessThan(16 * 1024 * 1024);
});

test('many tiny calls over many sandboxes are kept only as far as the memory allows', () => {
  const traffic = createTraffic();
  const tiny = { began: new Date(), path: '/mcp', authorization: null, status: 200 };
  const sandboxes = Array.from({ length: 100 }, (_, at) => `s${at}`);
  for (const id of sandboxes) {
    for (let count = 0; count < 500; count++)
      traffic.record(id, { ...tiny, request: Buffer.from('{}'), answer: Buffer.from('{}') });
  }
  const kept = sandboxes.map((id) => traffic.list(id).length);
  expect([kept[0], kept.at(-1)]).toEqual([0, 500]);
  // Each takes about a kilobyte, whatever the size of its bodies.
  expect(kept.reduce((sum, count) => sum + count)).toBeLessThan(48 * 1024);
});
