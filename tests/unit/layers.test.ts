import { expect, test } from 'vitest';
import { forbiddenImports } from '@/scripts/layers/judge.mjs';

const judge = (file: string, specifier: string): string[] =>
  forbiddenImports(file, `import { x } from '${specifier}';`);

test.each([
  ['lib/control/a.ts', '@/lib/protocols/http/route'],
  ['lib/services/groceries/a.ts', '@/lib/payments/quotes'],
  ['lib/services/groceries/deep/a.ts', '@/lib/services/groceries/b'],
  ['lib/runtime/a.ts', '@/lib/services/groceries/service'],
  ['lib/cli/a.ts', '@/lib/audit/audit'],
  ['lib/db/a.ts', '@prisma/client'],
  ['components/a/b.tsx', '@/lib/ledger/verify/lines'],
  ['app/page.tsx', '@/components/a/b'],
])('%s may import %s', (file, specifier) => {
  expect(judge(file, specifier)).toEqual([]);
});

test.each([
  ['lib/services/groceries/a.ts', '@/lib/services/flights/airports', 'not below lib/services/groceries'],
  ['lib/services/groceries/a.ts', '../flights/airports', 'not below lib/services/groceries'],
  ['lib/services/groceries/a.ts', '@/lib/protocols/http/route', 'not below'],
  ['lib/protocols/a.ts', '@/lib/services/groceries/service', 'not below'],
  ['lib/ledger/a.ts', '@/lib/kernel/call', 'not below'],
  ['lib/db/a.ts', '@/lib/crypto/hash', 'not below'],
  ['lib/novel/a.ts', '@/lib/base/json', 'lib/novel has no row'],
  ['lib/audit/a.ts', '@/lib/base/json', 'nothing else of ours'],
  ['lib/trust/a.ts', '@/lib/audit/audit', 'only cli and runtime'],
  ['lib/kernel/a.ts', '@/lib/generated/sqlite/client', 'only lib/db'],
  ['lib/kernel/a.ts', 'next/server', 'only app, components, lib/runtime'],
  ['lib/cli/a.ts', '@/components/ui/format', 'no component'],
  ['components/a.tsx', '@/lib/ledger/append', 'not open to components'],
  ['components/a.tsx', 'node:crypto', 'browser'],
  ['app/page.tsx', '@/lib/runtime/runtime', 'not open to app'],
])('%s may not import %s', (file, specifier, why) => {
  expect(judge(file, specifier)).toEqual([expect.stringContaining(why)]);
});

test('every way to import is seen, with its line', () => {
  const source = [
    "import type {\n  Call,\n} from '@/lib/kernel/call';",
    "export * from '@/lib/kernel/invocation';",
    "import '@/lib/kernel/invoke';",
    "const later = () => import('@/lib/kernel/schemas');",
  ].join('\n');
  expect(forbiddenImports('lib/base/a.ts', source).map((line) => line.split(' ')[0])).toEqual(
    [3, 4, 5, 6].map((line) => `lib/base/a.ts:${line}`),
  );
});
