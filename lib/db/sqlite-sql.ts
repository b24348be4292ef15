import type Database from 'better-sqlite3';
import type { Row, Scalar, Sql } from './shortcuts';

type Stored = string | number | Uint8Array | null;

const ANSWERS_REMEMBERED = 200;

/** As Prisma's adapter stores them, since dates are compared as text. */
function encode(value: Scalar): Stored {
  if (value instanceof Date) return `${value.toISOString().slice(0, -1)}+00:00`;
  return typeof value === 'boolean' ? Number(value) : value;
}

function memoized<Value>(make: (key: string) => Value): (key: string) => Value {
  const made = new Map<string, Value>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}

type Query = (table: string, text: string, values: Stored[]) => Row[];

/**
 * Calls that arrive together read the same sandbox and the same credential. SQLite's data_version
 * changes with every commit by any other connection, in any process, so what is remembered is never stale.
 */
function untilAnyCommit(database: Database.Database, query: Query): Query {
  const dataVersion = database.prepare('PRAGMA data_version').pluck().safeIntegers(false);
  const remembered = new Map<string, Row[]>();
  let version: unknown;
  return (table, text, values) => {
    const current = dataVersion.get();
    if (current !== version || remembered.size === ANSWERS_REMEMBERED) remembered.clear();
    version = current;
    const key = text + JSON.stringify(values);
    const rows = remembered.get(key) ?? query(table, text, values);
    remembered.set(key, rows);
    return rows.map((row) => ({ ...row }));
  };
}

const DECODERS: Record<string, (stored: Stored) => Scalar> = {
  DATETIME: (stored) => new Date(stored as string),
  BOOLEAN: (stored) => stored === 1,
};

/** Statements are prepared once. Their texts hold no values, so there are only as many as the source has queries. */
export function sqliteSql(database: Database.Database): Sql {
  const prepared = memoized((text) => database.prepare<unknown[], Stored[]>(text).safeIntegers(false));
  const namesOf = memoized((text) =>
    prepared(text)
      .raw()
      .columns()
      .map(({ name }) => name),
  );
  const decodersOf = memoized((table) => {
    const columns = database.pragma(`table_info("${table}")`) as { name: string; type: string }[];
    return new Map(columns.map(({ name, type }) => [name, DECODERS[type]]));
  });

  function statementFor(text: string): Database.Statement<unknown[], Stored[]> {
    // A full disk rolls the whole transaction back, and a write after that would be committed by itself.
    if (!database.readonly && !database.inTransaction) throw new Error('The connection has lost its transaction');
    return prepared(text);
  }

  function query(table: string, text: string, values: Stored[]): Row[] {
    const [statement, names, decoders] = [statementFor(text), namesOf(text), decodersOf(table)];
    return statement.all(values).map((cells) => {
      const row: Row = {};
      for (const [at, name] of names.entries()) {
        const stored = cells[at] ?? null;
        row[name] = stored === null ? null : (decoders.get(name)?.(stored) ?? stored);
      }
      return row;
    });
  }

  const answer = database.readonly ? untilAnyCommit(database, query) : query;
  return {
    placeholder: () => '?',
    rowsPerInsert: 1,
    rows: async (table, text, values) => answer(table, text, values.map(encode)),
    run: async (text, values = []) => statementFor(text).run(values.map(encode)).changes,
  };
}
