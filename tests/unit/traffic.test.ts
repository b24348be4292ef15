import { expect, test } from 'vitest';
import { createTraffic } from '@/lib/proving/traffic';

const SECRET = 'a1b2c3d4e5f6a1b2c3d4e5f6';

function shown(body) {
  const traffic = createTraffic();
  const bytes = Buffer.from(body);
  traffic.record('s', { began: new Date(), path: '/mcp', hasCredential: true, request: bytes, answer: bytes });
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

test.each([8193, 32_768, 32_769])('a body of %i characters is cut once, and says so', (length) => {
  expect(shown('é'.repeat(length))).toBe(`${'é'.repeat(8192)}… (cut from ${length} characters)`);
});
