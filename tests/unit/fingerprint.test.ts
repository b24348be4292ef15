import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fingerprint } from '@/bin/setup/fingerprint.js';

test('a fingerprint follows a linked folder, and passes over a link to nothing', () => {
  const root = mkdtempSync(join(tmpdir(), 'fareground-links-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ['lib', 'elsewhere']) mkdirSync(join(root, folder));
  symlinkSync(join(root, 'elsewhere'), join(root, 'lib/linked'));
  const before = fingerprint(root, ['lib']);

  symlinkSync('nowhere', join(root, 'lib/.#a.ts'));
  expect(fingerprint(root, ['lib'])).toBe(before);
  writeFileSync(join(root, 'elsewhere/a.ts'), 'changed');
  expect(fingerprint(root, ['lib'])).not.toBe(before);
});
