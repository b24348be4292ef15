import type Database from 'better-sqlite3';
import type { Row, Scalar, Sql } from './shortcuts';

/** As Prisma's adapter stores them, since dates are compared as text. */
function encode(value: Scalar): string | number | bigint | null {
  if (value instanceof Date) return value.toISOString().replace('Z', '+00:00');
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

/** Statements are prepared once. Their texts hold no values, so there are only as many as the source has queries. */
export function sqliteSql(database: Database.Database): Sql {
  const prepared = memoized((text) => database.prepare<unknown[], Row>(text).safeIntegers(false));
  const convertedColumns = memoized((table) =>
    (database.pragma(`table_info("${table}")`) as { name: string; type: string }[]).filter(
      ({ type }) => type === 'DATETIME' || type === 'BOOLEAN',
    ),
  );

  function statementFor(text: string): Database.Statement<unknown[], Row> {
    // A full disk rolls the whole transaction back, and a write after that would be committed by itself.
    if (!database.readonly && !database.inTransaction) throw new Error('The connection has lost its transaction');
    return prepared(text);
  }

  return {
    placeholder: () => '?',
    rowsPerInsert: 1,
    async rows(table, text, values) {
      const rows = statementFor(text).all(values.map(encode));
      for (const row of rows) {
        for (const { name, type } of convertedColumns(table)) {
          const stored = row[name];
          if (stored != null) row[name] = type === 'BOOLEAN' ? stored === 1 : new Date(stored as string);
        }
      }
      return rows;
    },
    run: async (text, values = []) => statementFor(text).run(values.map(encode)).changes,
  };
}
