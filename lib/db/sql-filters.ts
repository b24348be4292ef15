import { isRecord } from '@/lib/base/json';
import type { Scalar, Sql } from './sql';

// Prisma's plainest filters, as SQL.

export type Pairs<Value = Scalar> = [column: string, value: Value][];
export type Filter = Scalar | Record<string, Scalar | string[] | undefined>;

export const isScalar = (value: unknown): value is Scalar =>
  typeof value !== 'object' || value === null || value instanceof Date || value instanceof Uint8Array;

/** Each length of list is another prepared statement, so a long one is left to Prisma. */
const MAX_CHOICES = 64;

const COMPARISONS: Record<string, string> = { lt: '<', lte: '<=', gt: '>', gte: '>=' };
const LISTS: Record<string, string> = { in: 'IN', notIn: 'NOT IN' };

function isPlainTest([operator, operand]: [string, unknown]): boolean {
  if (operator === 'not') return operand === null;
  if (Object.hasOwn(COMPARISONS, operator))
    return operand === undefined || typeof operand === 'number' || operand instanceof Date;
  if (!Object.hasOwn(LISTS, operator) || !Array.isArray(operand)) return false;
  return operand.length > 0 && operand.length <= MAX_CHOICES && operand.every((choice) => typeof choice === 'string');
}

export const isFilter = (value: unknown): value is Filter =>
  isScalar(value) || (isRecord(value) && Object.keys(value).length > 0 && Object.entries(value).every(isPlainTest));

/** Gives nothing unless every column has such a value. Any other operator or a relation needs Prisma. */
export function pairsOf<Value>(fields: unknown, isPlain: (value: unknown) => value is Value): Pairs<Value> | undefined {
  if (!isRecord(fields)) return undefined;
  const pairs: Pairs<Value> = [];
  for (const column in fields) {
    const value = fields[column];
    if (value === undefined) continue;
    if (!isPlain(value) || !/^[a-z]\w*$/.test(column)) return undefined;
    pairs.push([column, value]);
  }
  return pairs.length > 0 ? pairs : undefined;
}

/** Leaving out a filter that came as `undefined`, as Prisma would, could answer with or change someone else's rows. */
export function exactFilter(table: string, where: unknown): Pairs<Filter> | undefined {
  if (!isRecord(where)) return undefined;
  const unset = Object.keys(where).find((column) => where[column] === undefined);
  if (unset) throw new TypeError(`A query on ${table} filters by ${unset}, which is undefined`);
  return pairsOf(where, isFilter);
}

/** Prisma names a key of several columns by joining them with underscores, which no column has. */
export function keyColumns(where: unknown): unknown {
  const [name, other] = isRecord(where) ? Object.keys(where) : [];
  return isRecord(where) && name?.includes('_') && !other ? where[name] : where;
}

/** Adds the values that the condition needs to `values`. */
export function condition(sql: Sql, where: Pairs<Filter>, values: Scalar[]): string {
  const bound = (value: Scalar): string => sql.placeholder(values.push(value));
  const tests = where.flatMap(([column, filter]) => {
    if (filter === null) return `"${column}" IS NULL`;
    if (isScalar(filter)) return `"${column}" = ${bound(filter)}`;
    return Object.entries(filter).flatMap(([operator, operand]) => {
      if (operand === undefined) return [];
      if (Array.isArray(operand)) return `"${column}" ${LISTS[operator]} (${operand.map(bound)})`;
      return operand === null ? `"${column}" IS NOT NULL` : `"${column}" ${COMPARISONS[operator]} ${bound(operand)}`;
    });
  });
  return tests.join(' AND ') || 'TRUE';
}
