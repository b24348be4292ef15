import { expect, test } from 'vitest';
import { z } from 'zod';
import { diagnose } from '@/lib/cli/lint-tools';

const text = z.string().describe('Some words about it.');
const tool = (name, change = {}) => ({
  name,
  description: 'Does something useful.',
  input: z.object({}),
  output: z.object({ id: text }),
  inputsFrom: {},
  authority: 'anyone',
  safety: 'read',
  effects: [],
  ...change,
});
const maker = (change = {}) => tool('make', change);
const user = (change = {}) => tool('use', { input: z.object({ id: text }), inputsFrom: { id: 'make.id' }, ...change });
const withFields = (fields) => user({ input: z.object({ id: text, ...fields }) });

test('sound tools have no findings', () => {
  expect(diagnose([maker(), user()])).toEqual([]);
  expect(diagnose([maker(), user({ name: 'use_it' }), user({ name: 'use_that' })])).toEqual([]);
});

test.each([
  ['unreachable_param', 'error', [maker(), withFields({ other: text })]],
  ['unreachable_param', 'error', [maker(), user(), { ...user({ inputsFrom: { id: 'make.gone' } }), name: 'lost' }]],
  ['circular_dependency', 'error', [maker({ input: z.object({ id: text }), inputsFrom: { id: 'use.id' } }), user()]],
  [
    'unportable_schema',
    'error',
    [
      maker(),
      withFields({
        either: z
          .union([text, z.object({})])
          .describe('One or the other.')
          .optional(),
      }),
    ],
  ],
  ['unportable_schema', 'error', [maker(), user({ name: 'use it' })]],
  ['duplicate_name', 'error', [maker(), user(), user()]],
  ['duplicate_name', 'error', [maker(), user({ name: 'use_it' }), user({ name: 'use-it' })]],
  ['duplicate_name', 'error', [maker(), user({ name: 'use_it' }), user({ name: 'useIt' })]],
  ['type_mismatch', 'warning', [maker({ output: z.object({ id: z.int() }) }), user()]],
  ['short_tool_description', 'warning', [maker({ description: 'Makes.' }), user()]],
  ['short_param_description', 'warning', [maker(), withFields({ note: z.string().optional() })]],
  ['no_return_schema', 'warning', [maker(), user({ output: z.object({}) })]],
  ['permission_gap', 'warning', [maker({ authority: 'trusted' }), user()]],
  ['missing_destructive_hint', 'warning', [maker(), user({ name: 'purge_all' })]],
  ['ambiguous_output', 'info', [maker(), user(), { ...user({ inputsFrom: {} }), name: 'guess' }]],
  ['orphan_tool', 'info', [maker()]],
  [
    'overly_broad_tool',
    'info',
    [maker(), withFields(Object.fromEntries([...'abcdefghjk'].map((name) => [name, text.optional()])))],
  ],
])('%s fires as %s (%#)', (rule, severity, tools) => {
  const findings = diagnose(tools);
  expect(findings).toContainEqual(expect.objectContaining({ rule, severity }));
  expect(findings.filter((finding) => finding.rule !== rule && finding.severity !== 'info')).toEqual([]);
});
