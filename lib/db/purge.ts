import { REMOVED } from './batch';
import type { Connection, Reader } from './client';
import type { CommitQueue } from './commit-queue';

const ROWS_PER_UNIT = 250;

/** Returns what deletes the rows of removed sandboxes, in units so small that calls are answered in between. */
export function purger(
  read: Reader,
  queue: CommitQueue,
  { names, rowId }: Connection['sandboxTables'],
): (stopped?: AbortSignal) => Promise<void> {
  const someRowsOf = (table: string) => (id: string) =>
    `DELETE FROM "${table}" WHERE ${rowId} IN (SELECT ${rowId} FROM "${table}" WHERE "sandboxId" = ${id} LIMIT ${ROWS_PER_UNIT})`;

  /** True once the sandbox is gone. In its own line, so that it takes turns with other sandboxes. */
  const deleteSome = (id: string): Promise<boolean> =>
    queue.enqueue(id, async (batch) => {
      let deleted = 0;
      for (const table of names) {
        deleted += await batch.runSql(someRowsOf(table), id);
        if (deleted >= ROWS_PER_UNIT) return false;
      }
      await batch.runSql((placeholder) => `DELETE FROM "Sandbox" WHERE "id" = ${placeholder}`, id);
      return true;
    });

  return async (stopped) => {
    for (const { id } of await read.sandbox.findMany({ select: { id: true }, where: { ownerId: REMOVED } })) {
      for (let isGone = false; !isGone && !stopped?.aborted; ) isGone = await deleteSome(id);
    }
  };
}
