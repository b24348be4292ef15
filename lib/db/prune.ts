import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Reader, Writer } from './client';
import type { Store } from './store';

const ROWS_PER_UNIT = 200;

/** Removes what `find` finds, a little at a time, so that calls are answered in between. */
export async function prune(
  store: Store,
  stopped: AbortSignal | undefined,
  find: (read: Reader, some: { select: { id: true }; take: number }) => Promise<{ id: string }[]>,
  remove: (db: Writer, these: { id: { in: string[] } }) => Promise<{ count: number }>,
): Promise<void> {
  for (let removed = ROWS_PER_UNIT; removed === ROWS_PER_UNIT && !stopped?.aborted; ) {
    // SQLite never yields by itself.
    await nextTurn();
    const ids = (await find(store.read, { select: { id: true }, take: ROWS_PER_UNIT })).map(({ id }) => id);
    removed = ids.length && (await store.commitShared(({ db }) => remove(db, { id: { in: ids } }))).count;
  }
}
