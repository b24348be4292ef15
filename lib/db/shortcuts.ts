import { isRecord } from '@/lib/base/json';

export type Scalar = string | number | boolean | Date | Uint8Array | null;
export type Row = Record<string, Scalar>;

/** The connection behind a Prisma client, which takes and gives values as Prisma does. */
export interface Sql {
  placeholder(position: number): string;
  rowsPerInsert: number;
  rows(table: string, text: string, values: Scalar[]): Promise<Row[]>;
  /** Returns how many rows it changed. */
  run(text: string, values?: Scalar[]): Promise<number>;
}

type Pairs = [column: string, value: Scalar][];
type Arguments = Record<string, unknown>;
/** Gives nothing when the arguments need Prisma. */
type Shortcut = (sql: Sql, table: string, args: Arguments) => Promise<unknown> | undefined;

const isScalar = (value: unknown): value is Scalar =>
  typeof value !== 'object' || value === null || value instanceof Date || value instanceof Uint8Array;

/** Only columns set to plain values. An operator, a relation or a compound key is an object. */
function plainPairs(fields: unknown): Pairs | undefined {
  if (!isRecord(fields)) return undefined;
  const pairs: Pairs = [];
  for (const column in fields) {
    const value = fields[column];
    if (value === undefined) continue;
    if (!isScalar(value) || !/^[a-z]\w*$/.test(column)) return undefined;
    pairs.push([column, value]);
  }
  return pairs.length > 0 ? pairs : undefined;
}

const hasOnly = (args: Arguments, ...names: string[]): boolean =>
  Object.keys(args).every((name) => names.includes(name));

/** Adds the values that the condition needs to `values`. */
function condition(sql: Sql, where: Pairs, values: Scalar[]): string {
  return where
    .map(([column, value]) =>
      value === null ? `"${column}" IS NULL` : `"${column}" = ${sql.placeholder(values.push(value))}`,
    )
    .join(' AND ');
}

function select(sql: Sql, table: string, args: Arguments, what: string): Promise<Row[]> | undefined {
  const where = hasOnly(args, 'where') && plainPairs(args.where);
  if (!where) return undefined;
  const values: Scalar[] = [];
  return sql.rows(table, `SELECT ${what} FROM "${table}" WHERE ${condition(sql, where, values)}`, values);
}

function update(sql: Sql, table: string, args: Arguments): [text: string, values: Scalar[]] | undefined {
  const [where, data] = [plainPairs(args.where), plainPairs(args.data)];
  if (!where || !data || !hasOnly(args, 'where', 'data')) return undefined;
  const values: Scalar[] = [];
  const changes = data.map(([column, value]) => `"${column}" = ${sql.placeholder(values.push(value))}`).join(', ');
  return [`UPDATE "${table}" SET ${changes} WHERE ${condition(sql, where, values)}`, values];
}

/** The rows of one statement must name the same columns. */
function insertableRows(args: Arguments): Pairs[] | undefined {
  const rows = (Array.isArray(args.data) ? args.data : [args.data]).map(plainPairs);
  const [first] = rows;
  const isLikeFirst = (row: Pairs | undefined): row is Pairs =>
    row !== undefined && row.length === first?.length && row.every(([column], at) => column === first[at]?.[0]);
  return first && hasOnly(args, 'data') && rows.every(isLikeFirst) ? rows : undefined;
}

function insertText(sql: Sql, table: string, rows: Pairs[]): string {
  let position = 0;
  const columns = rows[0]?.map(([column]) => `"${column}"`);
  const tuples = rows.map((row) => `(${row.map(() => sql.placeholder(++position))})`);
  return `INSERT INTO "${table}" (${columns}) VALUES ${tuples}`;
}

/** Most inserts into a table have the shape of the one before. */
const lastInserts = new Map<
  string,
  { placeholder: Sql['placeholder']; count: number; columns: string[]; text: string }
>();

function insert(sql: Sql, table: string, rows: Pairs[]): [text: string, values: Scalar[]] {
  const { placeholder } = sql;
  const columns = rows[0]?.map(([column]) => column) ?? [];
  let last = lastInserts.get(table);
  if (last?.placeholder !== placeholder || last.count !== rows.length || !sameItems(last.columns, columns)) {
    last = { placeholder, count: rows.length, columns, text: insertText(sql, table, rows) };
    lastInserts.set(table, last);
  }
  const values: Scalar[] = [];
  for (const row of rows) for (const [, value] of row) values.push(value);
  return [last.text, values];
}

const sameItems = (these: string[], those: string[]): boolean =>
  these.length === those.length && these.every((item, at) => item === those[at]);

async function insertAll(sql: Sql, table: string, rows: Pairs[]): Promise<{ count: number }> {
  for (let at = 0; at < rows.length; at += sql.rowsPerInsert)
    await sql.run(...insert(sql, table, rows.slice(at, at + sql.rowsPerInsert)));
  return { count: rows.length };
}

function returning(sql: Sql, table: string, statement: [string, Scalar[]] | undefined): Promise<Row[]> | undefined {
  return statement && sql.rows(table, `${statement[0]} RETURNING *`, statement[1]);
}

const SHORTCUTS: Record<string, Shortcut> = {
  findUnique: (sql, table, args) => select(sql, table, args, '*')?.then(([row]) => row ?? null),
  count: (sql, table, args) => select(sql, table, args, 'COUNT(*) AS n')?.then(([row]) => Number(row?.n)),
  create(sql, table, args) {
    const rows = insertableRows(args);
    return returning(sql, table, rows && insert(sql, table, rows))?.then(([row]) => row);
  },
  createMany(sql, table, args) {
    const rows = insertableRows(args);
    return rows && insertAll(sql, table, rows);
  },
  updateMany(sql, table, args) {
    const statement = update(sql, table, args);
    return statement && sql.run(...statement).then((count) => ({ count }));
  },
  updateManyAndReturn: (sql, table, args) => returning(sql, table, update(sql, table, args)),
};

type Delegate = Record<string, (args?: Arguments) => unknown>;

function modelWithShortcuts(delegate: Delegate, model: string, sql: Sql): Delegate {
  const table = model.charAt(0).toUpperCase() + model.slice(1);
  const overrides = new Map<string | symbol, Delegate[string]>();
  for (const [name, shortcut] of Object.entries(SHORTCUTS))
    overrides.set(name, (args) => (args && shortcut(sql, table, args)) ?? delegate[name]?.(args));
  return new Proxy({}, { get: (_delegate, name) => overrides.get(name) ?? Reflect.get(delegate, name) });
}

/**
 * Answers the plainest queries with SQL of our own and leaves the rest to Prisma, whose planning
 * costs many times what such a query does. Callers see the same client either way.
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
