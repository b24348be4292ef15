import { queryOf, type Send } from './postgresql-channel';
import type { Row, Sql } from './sql';

interface Unsent {
  values: Set<string>;
  rows: Promise<Row[]>;
}

/**
 * Calls that arrive together read the same sandbox, the same credential and a task each, and here share one round trip for
 * each of those. A query is sent only after all who share it have asked, so none gets an answer older than its question.
 */
export function sharingReads(sql: Sql, send: Send): Sql {
  const unsent = new Map<string, Unsent>();

  function join(key: string, query: (values: string[]) => Promise<Row[]>): Unsent {
    const known = unsent.get(key);
    if (known) return known;
    const values = new Set<string>();
    // A tick comes when all promises have run, so no other call is about to ask.
    const rows = new Promise((resolve) => process.nextTick(resolve)).then(() => {
      unsent.delete(key);
      return query([...values]);
    });
    unsent.set(key, { values, rows });
    return { values, rows };
  }

  return {
    ...sql,
    async rows(table, text, values) {
      const { rows } = join(text + JSON.stringify(values), () => sql.rows(table, text, values));
      return (await rows).map((row) => ({ ...row }));
    },
    async rowWith(table, column, value) {
      // PostgreSQL stores no NUL, and would refuse the query of all who share it.
      if (value.includes('\0')) return undefined;
      const text = `SELECT * FROM "${table}" WHERE "${column}" =`;
      const shared = join(text, async (values) => {
        const query = values.length === 1 ? queryOf(`${text} $1`, values) : queryOf(`${text} ANY ($1)`, [values]);
        return (await send(query)).rows;
      });
      shared.values.add(value);
      const row = (await shared.rows).find((each) => each[column] === value);
      return row && { ...row };
    },
  };
}
