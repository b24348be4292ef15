import { expect, test } from 'vitest';
import { pooledRandomBytes } from '@/lib/base/random-bytes';

test('no bytes are given out twice or changed afterwards, across many pools', () => {
  const sizes = Array.from({ length: 3000 }, (_, at) => [12, 19, 26][at % 3]).concat(5000);
  const hex = (bytes) => Buffer.from(bytes).toString('hex');
  const drawn = sizes.map((size) => pooledRandomBytes(size)).map((bytes) => [bytes, hex(bytes)]);
  for (const size of sizes) pooledRandomBytes(size);

  expect(drawn.map(([bytes]) => bytes.length)).toEqual(sizes);
  expect(drawn.filter(([bytes, first]) => hex(bytes) !== first)).toEqual([]);
  const windows = drawn.flatMap(([, text]) =>
    Array.from({ length: text.length / 2 - 7 }, (_, at) => text.slice(2 * at, 2 * at + 16)),
  );
  expect(new Set(windows).size).toBe(windows.length);
});
