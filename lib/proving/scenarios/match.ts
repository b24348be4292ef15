import { z } from 'zod';
import { isRecord } from '@/lib/base/json';

const scalar = z.union([z.string().max(500), z.number(), z.boolean(), z.null()]);

const matcher = z.union(
  [
    scalar,
    z.array(scalar).min(1).max(50),
    z.strictObject({
      at_least: z.number().optional(),
      at_most: z.number().optional(),
      contains: z.string().max(500).optional(),
      not: z.array(scalar).max(50).optional(),
    }),
  ],
  'must be a value, a list of values, or an object of at_least, at_most, contains or not',
);

export const patternSchema = z
  .record(z.string().max(100), matcher)
  .describe(
    'Each key is a dotted path. Its value must equal a value, be one of a list, or meet at_least, at_most, contains or not.',
  );

export type Pattern = z.output<typeof patternSchema>;

export function valueAt(value: unknown, path: string): unknown {
  return path
    .split('.')
    .reduce(
      (inner, key) =>
        (isRecord(inner) || Array.isArray(inner)) && Object.hasOwn(inner, key) ? Reflect.get(inner, key) : undefined,
      value,
    );
}

function meets(value: unknown, wanted: Pattern[string]): boolean {
  if (Array.isArray(wanted)) return wanted.some((one) => one === value);
  if (typeof wanted !== 'object' || wanted === null) return wanted === value;
  const { at_least: least, at_most: most, contains, not } = wanted;
  return (
    (least === undefined || (typeof value === 'number' && value >= least)) &&
    (most === undefined || (typeof value === 'number' && value <= most)) &&
    (contains === undefined || (typeof value === 'string' && value.includes(contains))) &&
    !not?.some((one) => one === value)
  );
}

export function matches(subject: unknown, pattern: Pattern): boolean {
  return Object.entries(pattern).every(([path, wanted]) => meets(valueAt(subject, path), wanted));
}
