import type { Row, Sql } from './shortcuts';

/**
 * Calls that arrive together read the same sandbox and the same credential, and here share one round trip for each.
 * A query is sent only after all who share it have asked, so none gets an answer older than its question.
 */
export function sharingReads(sql: Sql): Sql {
  const unsent = new Map<string, Promise<Row[]>>();
  return {
    ...sql,
    async rows(table, text, values) {
      const key = text + JSON.stringify(values);
      const answer =
        unsent.get(key) ??
        // A tick comes when all promises have run, so no other call is about to ask.
        new Promise((resolve) => process.nextTick(resolve)).then(() => {
          unsent.delete(key);
          return sql.rows(table, text, values);
        });
      unsent.set(key, answer);
      return (await answer).map((row) => ({ ...row }));
    },
  };
}
