import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { canonicalJson } from '@/lib/crypto/canonical';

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
