import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { HIGHEST_SEQ } from '@/lib/ledger/entry';
import { integerField } from './input/fields';

export const pageFields = {
  limit: integerField(
    `How many to list. The default and the most is ${LIMITS.listedRows}.`,
    1,
    LIMITS.listedRows,
  ).default(LIMITS.listedRows),
  before: integerField('The next of the page before.', 0, HIGHEST_SEQ).optional(),
};

export const nextField = z.int().nullable().describe('Pass it as before for older ones. Null on the last page.');

/** The order and size of a query for one page. It takes a row too many, which tells `pageOf` that more follow. */
export const newestFirst = (limit: number) => ({ orderBy: { seq: 'desc' }, take: limit + 1 }) as const;

/** One page of what was found, and the `key` of its last row when more follow. */
export function pageOf<Row, Key extends keyof Row>(found: Row[], limit: number, key: Key) {
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? (rows.at(-1)?.[key] ?? null) : null };
}
