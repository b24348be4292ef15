import type Database from 'better-sqlite3';
import type { Guard } from './prisma-adapter';
import type { Row, Scalar, Sql } from './sql';

type Stored = string | number | Uint8Array | null;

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

const DECODERS: Record<string, (stored: Stored) => Scalar> = {
  DATETIME: (stored) => new Date(stored as string),
  BOOLEAN: (stored) => stored === 1,
};

/** Runs every statement through `guarded`. Each is prepared once: their texts hold no values, so there are only as many as the source has queries. */
export function sqliteSql(database: Database.Database, guarded: Guard): Sql {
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

  function query(table: string, text: string, values: Stored[]): Row[] {
    const [statement, names, decoders] = [prepared(text), namesOf(text), decodersOf(table)];
    return statement.all(values).map((cells) => {
      const row: Row = {};
      for (const [at, name] of names.entries()) {
        const stored = cells[at] ?? null;
        row[name] = stored === null ? null : (decoders.get(name)?.(stored) ?? stored);
      }
      return row;
    });
  }

  return {
    placeholder: () => '?',
    rowsPerInsert: 1,
    rows: (table, text, values) => guarded(() => query(table, text, values.map(encode))),
    run: (text, values = []) => guarded(() => prepared(text).run(values.map(encode)).changes),
  };
}
