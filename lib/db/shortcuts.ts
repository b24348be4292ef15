import { isRecord } from '@/lib/base/json';
import type { Row, Scalar, Sql } from './sql';
import {
  condition,
  exactFilter,
  type Filter,
  isFilter,
  isScalar,
  keyColumns,
  type Pairs,
  pairsOf,
} from './sql-filters';

export type Arguments = Record<string, unknown>;
/** Gives nothing when the arguments need Prisma. */
type Shortcut = (sql: Sql, table: string, args: Arguments) => Promise<unknown> | undefined;

const plainPairs = (fields: unknown): Pairs | undefined => pairsOf(fields, isScalar);

const hasOnly = (args: Arguments, ...names: string[]): boolean =>
  Object.keys(args).every((name) => names.includes(name));

function select(sql: Sql, table: string, where: Pairs<Filter>, what: string): Promise<Row[]> {
  const values: Scalar[] = [];
  return sql.rows(table, `SELECT ${what} FROM "${table}" WHERE ${condition(sql, where, values)}`, values);
}

/** A list's filters may be optional, and are left out as Prisma would. */
function list(sql: Sql, table: string, args: Arguments): Promise<Row[]> | undefined {
  const { orderBy, take } = args;
  const where =
    hasOnly(args, 'where', 'select', 'orderBy', 'take') &&
    (args.where === undefined ? [] : pairsOf(args.where, isFilter));
  const columns = args.select === undefined ? [] : pairsOf(args.select, (isWanted) => isWanted === true);
  const order = orderBy === undefined ? [] : pairsOf(orderBy, (way) => way === 'asc' || way === 'desc');
  if (!where || !columns || !order || order.length > 1) return undefined;
  if (take !== undefined && !(Number.isSafeInteger(take) && Number(take) > 0)) return undefined;
  // Prisma orders several by their key.
  if (Number(take) > 1 && order.length === 0) return undefined;
  const values: Scalar[] = [];
  const clauses = [
    `SELECT ${columns.map(([column]) => `"${column}"`).join() || '*'} FROM "${table}"`,
    `WHERE ${condition(sql, where, values)}`,
    ...order.map(([column, way]) => `ORDER BY "${column}" ${way}`),
    ...(take === undefined ? [] : [`LIMIT ${sql.placeholder(values.push(Number(take)))}`]),
  ];
  return sql.rows(table, clauses.join(' '), values);
}

type Change = Scalar | { increment?: number; decrement?: number };

const isChange = (value: unknown): value is Change =>
  isScalar(value) ||
  (isRecord(value) && Object.keys(value).length === 1 && Number.isSafeInteger(value.increment ?? value.decrement));

/** Adds the values that the changes need to `values`. */
function assignments(sql: Sql, table: string, data: Pairs<Change>, values: Scalar[]): string[] {
  return data.map(([column, change]) =>
    isScalar(change)
      ? `"${column}" = ${sql.placeholder(values.push(change))}`
      : `"${column}" = "${table}"."${column}" + ${sql.placeholder(values.push(change.increment ?? -Number(change.decrement)))}`,
  );
}

function update(sql: Sql, table: string, args: Arguments): [text: string, values: Scalar[]] | undefined {
  const [where, data] = [exactFilter(table, args.where), pairsOf(args.data, isChange)];
  if (!where || !data || !hasOnly(args, 'where', 'data')) return undefined;
  const values: Scalar[] = [];
  const changes = assignments(sql, table, data, values);
  return [`UPDATE "${table}" SET ${changes} WHERE ${condition(sql, where, values)}`, values];
}

/** Only where the new row has the key that is looked for, so that the two collide. */
function upsert(sql: Sql, table: string, args: Arguments): [text: string, values: Scalar[]] | undefined {
  const [key, row, data] = [
    plainPairs(keyColumns(args.where)),
    plainPairs(args.create),
    pairsOf(args.update, isChange),
  ];
  if (!key || !row || !data || !hasOnly(args, 'where', 'create', 'update')) return undefined;
  if (!key.every(([column, value]) => Reflect.get(Object(args.create), column) === value)) return undefined;
  const values = valuesOf([row]);
  const conflict = `ON CONFLICT (${key.map(([column]) => `"${column}"`)})`;
  return [
    `${insertText(sql, table, row, 1)} ${conflict} DO UPDATE SET ${assignments(sql, table, data, values)}`,
    values,
  ];
}

function insertText(sql: Sql, table: string, row: Pairs, count: number): string {
  let position = 0;
  const tuples = Array.from({ length: count }, () => `(${row.map(() => sql.placeholder(++position))})`);
  return `INSERT INTO "${table}" (${row.map(([column]) => `"${column}"`)}) VALUES ${tuples}`;
}

function valuesOf(rows: Pairs[]): Scalar[] {
  const values: Scalar[] = [];
  for (const row of rows) for (const [, value] of row) values.push(value);
  return values;
}

/** Grouped by the columns that they name, since the rows of one statement must name the same. */
function insertableRows(args: Arguments): Pairs[][] | undefined {
  if (!hasOnly(args, 'data')) return undefined;
  const groups: Pairs[][] = [];
  for (const row of (Array.isArray(args.data) ? args.data : [args.data]).map(plainPairs)) {
    if (!row) return undefined;
    const alike = groups.find(
      ([first]) => first?.length === row.length && row.every(([column], at) => column === first[at]?.[0]),
    );
    if (alike) alike.push(row);
    else groups.push([row]);
  }
  return groups;
}

async function insertAll(sql: Sql, table: string, groups: Pairs[][]): Promise<{ count: number }> {
  const sent: Promise<number>[] = [];
  for (const rows of groups) {
    const textFor = (count: number): string => insertText(sql, table, rows[0] ?? [], count);
    const size = Math.min(rows.length, sql.rowsPerInsert);
    const text = textFor(size);
    for (let at = 0; at < rows.length; at += size) {
      const some = rows.slice(at, at + size);
      sent.push(sql.run(some.length === size ? text : textFor(some.length), valuesOf(some)));
    }
  }
  return { count: (await Promise.all(sent)).reduce((sum, count) => sum + count, 0) };
}

function returning(sql: Sql, table: string, statement: [string, Scalar[]] | undefined): Promise<Row[]> | undefined {
  return statement && sql.rows(table, `${statement[0]} RETURNING *`, statement[1]);
}

const SHORTCUTS: Record<string, Shortcut> = {
  findUnique(sql, table, args) {
    const where = hasOnly(args, 'where') && exactFilter(table, keyColumns(args.where));
    if (!where) return undefined;
    const [only, other] = where;
    return sql.rowWith && only && !other && typeof only[1] === 'string'
      ? sql.rowWith(table, only[0], only[1]).then((row) => row ?? null)
      : select(sql, table, where, '*').then(([row]) => row ?? null);
  },
  findMany: list,
  findFirst: (sql, table, args) => list(sql, table, { ...args, take: 1 })?.then(([row]) => row ?? null),
  // A count goes with a list, whose filters may be optional.
  count(sql, table, args) {
    const where = hasOnly(args, 'where') && pairsOf(args.where, isFilter);
    return where ? select(sql, table, where, 'COUNT(*) AS n').then(([row]) => Number(row?.n)) : undefined;
  },
  upsert: (sql, table, args) => returning(sql, table, upsert(sql, table, args))?.then(([row]) => row),
  create(sql, table, args) {
    const row = hasOnly(args, 'data') ? plainPairs(args.data) : undefined;
    return returning(sql, table, row && [insertText(sql, table, row, 1), valuesOf([row])])?.then(([made]) => made);
  },
  createMany(sql, table, args) {
    const rows = insertableRows(args);
    return rows && insertAll(sql, table, rows);
  },
  updateMany(sql, table, args) {
    const statement = update(sql, table, args);
    return statement && sql.run(...statement).then((count) => ({ count }));
  },
  deleteMany(sql, table, args) {
    const where = hasOnly(args, 'where') && pairsOf(args.where, isFilter);
    const values: Scalar[] = [];
    return where
      ? sql.run(`DELETE FROM "${table}" WHERE ${condition(sql, where, values)}`, values).then((count) => ({ count }))
      : undefined;
  },
  updateManyAndReturn: (sql, table, args) => returning(sql, table, update(sql, table, args)),
};

export type Delegate = Record<string, (args?: Arguments) => unknown>;

function modelWithShortcuts(delegate: Delegate, model: string, sql: Sql): Delegate {
  const table = model.charAt(0).toUpperCase() + model.slice(1);
  const overrides = new Map<string | symbol, Delegate[string]>();
  for (const [name, shortcut] of Object.entries(SHORTCUTS))
    overrides.set(name, async (args) => shortcut(sql, table, args ?? {}) ?? delegate[name]?.(args));
  // Prisma is asked only for a row that is missing, so that the error is its own.
  overrides.set(
    'findUniqueOrThrow',
    async (args) => (await overrides.get('findUnique')?.(args)) ?? delegate.findUniqueOrThrow?.(args),
  );
  return new Proxy({}, { get: (_delegate, name) => overrides.get(name) ?? Reflect.get(delegate, name) });
}

/**
 * Answers the plainest queries with SQL of our own and leaves the rest to Prisma, whose planning
 * costs many times what such a query does. Callers see the same client either way, except that
 * `findUnique`, `findUniqueOrThrow` and `updateMany` refuse a filter that is `undefined`.
 */
export function withShortcuts<Models extends object>(client: Models, sql: Sql): Models {
  const models = new Map<string | symbol, Delegate>();
  // An empty target, because the engine checks each answer of a proxy against its target, and Prisma's is slow to ask.
  return new Proxy({} as Models, {
    get(_client, name) {
      if (models.has(name)) return models.get(name);
      const member: unknown = Reflect.get(client, name);
      if (typeof name !== 'string' || !/^[a-z]/.test(name) || !isRecord(member)) return member;
      return models.set(name, modelWithShortcuts(member as Delegate, name, sql)).get(name);
    },
  });
}
