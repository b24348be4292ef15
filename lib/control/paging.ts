import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { integerField } from '@/lib/kernel/input/fields';
import { HIGHEST_SEQ } from '@/lib/ledger/entry';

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

export function pageOf<Row extends { seq: number }>(found: Row[], limit: number): { rows: Row[]; next: number | null } {
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? (rows.at(-1)?.seq ?? null) : null };
}
