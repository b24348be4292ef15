import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson } from '@/lib/crypto/canonical';
import { holds } from '../support/property';

const VECTORS = fileURLToPath(new URL('../../../shared/data/jcs', import.meta.url));

test('keys are sorted by UTF-16 code unit, and numbers take their shortest form', () => {
  expect(canonicalJson({ '\uFB33': 1e21, '😀': [-0, 4.5], b: undefined, 10: '\n', 9: null })).toBe(
    '{"10":"\\n","9":null,"😀":[0,4.5],"\uFB33":1e+21}',
  );
});

test('the RFC 8785 vectors give their published output', ({ skip }) => {
  skip(!existsSync(VECTORS), 'The RFC 8785 vectors are not in ../shared/data/jcs.');
  const names = readdirSync(`${VECTORS}/input`);
  expect(names).not.toEqual([]);
  for (const name of names) {
    const read = (folder) => readFileSync(`${VECTORS}/${folder}/${name}`, 'utf8');
    expect(canonicalJson(JSON.parse(read('input')))).toBe(read('output'));
  }
});

test('the quick way gives what the library does, or refuses what it refuses', () => {
  const outcome = (canonical, value) => {
    try {
      return canonical(value) ?? 'refused';
    } catch {
      return 'refused';
    }
  };
  const key = fc.oneof(
    fc.constantFrom('', '1', '10', '2', '-1', 'a', 'B', '__proto__', 'toJSON', '\ud800', '€', '😀'),
    fc.string(),
  );
  const odd = fc.constantFrom(undefined, Number.NaN, -0, 1e21, '\udc00', '\\ud800', new Date(0));
  const values = fc.anything({
    key,
    values: [odd, fc.double(), fc.string({ unit: 'binary' }), fc.boolean()],
    maxDepth: 3,
  });
  const parsed = fc.json().map((text) => JSON.parse(text));
  holds(
    fc.property(fc.oneof(values, parsed), (value) => {
      expect(outcome(canonicalJson, value)).toBe(outcome(canonicalize, value));
    }),
    3000,
  );
});
