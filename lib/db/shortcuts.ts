import { isRecord } from '@/lib/base/json';

export type Scalar = string | number | boolean | Date | Uint8Array | null;
export type Row = Record<string, Scalar>;

/** The connection behind a Prisma client, which takes and gives values as Prisma does. */
export interface Sql {
  placeholder(position: number): string;
  rowsPerInsert: number;
  rows(table: string, text: string, values: Scalar[]): Promise<Row[]>;
  /** Where it is quicker than `rows` for the same: the row that has this value in a unique column. */
  rowWith?(table: string, column: string, value: string): Promise<Row | undefined>;
  /** Returns how many rows it changed. */
  run(text: string, values?: Scalar[]): Promise<number>;
}

type Pairs<Value = Scalar> = [column: string, value: Value][];
type Filter = Scalar | Record<string, Scalar | string[]>;
export type Arguments = Record<string, unknown>;
/** Gives nothing when the arguments need Prisma. */
type Shortcut = (sql: Sql, table: string, args: Arguments) => Promise<unknown> | undefined;

const isScalar = (value: unknown): value is Scalar =>
  typeof value !== 'object' || value === null || value instanceof Date || value instanceof Uint8Array;

/** Each length of list is another prepared statement, so a long one is left to Prisma. */
const MAX_CHOICES = 8;

const COMPARISONS: Record<string, string> = { lt: '<', lte: '<=', gt: '>', gte: '>=' };
const LISTS: Record<string, string> = { in: 'IN', notIn: 'NOT IN' };

function isFilter(value: unknown): value is Filter {
  if (isScalar(value)) return true;
  const [[operator = '', operand] = [], other] = isRecord(value) ? Object.entries(value) : [];
  if (other) return false;
  if (operator === 'not') return operand === null;
  if (Object.hasOwn(COMPARISONS, operator)) return typeof operand === 'number' || operand instanceof Date;
  if (!Object.hasOwn(LISTS, operator) || !Array.isArray(operand)) return false;
  return operand.length > 0 && operand.length <= MAX_CHOICES && operand.every((choice) => typeof choice === 'string');
}

/** Gives nothing unless every column has such a value. Any other operator, a relation or a compound key needs Prisma. */
function pairsOf<Value>(fields: unknown, isPlain: (value: unknown) => value is Value): Pairs<Value> | undefined {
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

const plainPairs = (fields: unknown): Pairs | undefined => pairsOf(fields, isScalar);

const unsetIn = (where: unknown): string | undefined =>
  isRecord(where) ? Object.keys(where).find((column) => where[column] === undefined) : undefined;

/** Leaving out a filter that came as `undefined`, as Prisma would, could answer with or change someone else's rows. */
function plainFilter(table: string, where: unknown): Pairs<Filter> | undefined {
  const unset = unsetIn(where);
  if (unset) throw new TypeError(`A query on ${table} filters by ${unset}, which is undefined`);
  return pairsOf(where, isFilter);
}

const hasOnly = (args: Arguments, ...names: string[]): boolean =>
  Object.keys(args).every((name) => names.includes(name));

/** Adds the values that the condition needs to `values`. */
function condition(sql: Sql, where: Pairs<Filter>, values: Scalar[]): string {
  const bound = (value: Scalar): string => sql.placeholder(values.push(value));
  return where
    .map(([column, filter]) => {
      if (filter === null) return `"${column}" IS NULL`;
      if (isScalar(filter)) return `"${column}" = ${bound(filter)}`;
      const [[operator = '', operand = null] = []] = Object.entries(filter);
      if (Array.isArray(operand)) return `"${column}" ${LISTS[operator]} (${operand.map(bound)})`;
      return operand === null ? `"${column}" IS NOT NULL` : `"${column}" ${COMPARISONS[operator]} ${bound(operand)}`;
    })
    .join(' AND ');
}

function select(sql: Sql, table: string, args: Arguments, what: string): Promise<Row[]> | undefined {
  const where = hasOnly(args, 'where') && plainFilter(table, args.where);
  if (!where) return undefined;
  const values: Scalar[] = [];
  return sql.rows(table, `SELECT ${what} FROM "${table}" WHERE ${condition(sql, where, values)}`, values);
}

/** A list's filters may be optional, and Prisma leaves those out. */
function list(sql: Sql, table: string, args: Arguments): Promise<Row[]> | undefined {
  const { orderBy, take } = args;
  const where = hasOnly(args, 'where', 'orderBy', 'take') && !unsetIn(args.where) && plainFilter(table, args.where);
  const order = orderBy === undefined ? [] : pairsOf(orderBy, (way) => way === 'asc' || way === 'desc');
  if (
    !where ||
    !order ||
    order.length > 1 ||
    (take !== undefined && !(Number.isSafeInteger(take) && Number(take) > 0 && order.length > 0))
  )
    return undefined;
  const values: Scalar[] = [];
  const clauses = [
    `SELECT * FROM "${table}" WHERE ${condition(sql, where, values)}`,
    ...order.map(([column, way]) => `ORDER BY "${column}" ${way}`),
    ...(take === undefined ? [] : [`LIMIT ${sql.placeholder(values.push(Number(take)))}`]),
  ];
  return sql.rows(table, clauses.join(' '), values);
}

type Change = Scalar | { increment?: number; decrement?: number };

const isChange = (value: unknown): value is Change =>
  isScalar(value) ||
  (isRecord(value) && Object.keys(value).length === 1 && Number.isSafeInteger(value.increment ?? value.decrement));

function update(sql: Sql, table: string, args: Arguments): [text: string, values: Scalar[]] | undefined {
  const [where, data] = [plainFilter(table, args.where), pairsOf(args.data, isChange)];
  if (!where || !data || !hasOnly(args, 'where', 'data')) return undefined;
  const values: Scalar[] = [];
  const changes = data.map(([column, change]) =>
    isScalar(change)
      ? `"${column}" = ${sql.placeholder(values.push(change))}`
      : `"${column}" = "${column}" + ${sql.placeholder(values.push(change.increment ?? -Number(change.decrement)))}`,
  );
  return [`UPDATE "${table}" SET ${changes} WHERE ${condition(sql, where, values)}`, values];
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
    const [only, other] = (sql.rowWith && hasOnly(args, 'where') && plainFilter(table, args.where)) || [];
    return only && !other && typeof only[1] === 'string'
      ? sql.rowWith?.(table, only[0], only[1]).then((row) => row ?? null)
      : select(sql, table, args, '*')?.then(([row]) => row ?? null);
  },
  findMany: list,
  findFirst: (sql, table, args) => list(sql, table, { ...args, take: 1 })?.then(([row]) => row ?? null),
  // A count goes with a list, whose filters may be optional.
  count: (sql, table, args) =>
    unsetIn(args.where) ? undefined : select(sql, table, args, 'COUNT(*) AS n')?.then(([row]) => Number(row?.n)),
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
    const where = hasOnly(args, 'where') && !unsetIn(args.where) && plainFilter(table, args.where);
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
    overrides.set(name, async (args) => (args && shortcut(sql, table, args)) ?? delegate[name]?.(args));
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
