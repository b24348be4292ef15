import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Clock } from '@/lib/base/clock';
import type { Reader } from './client';
import type { Store } from './store';

const ROWS_PER_UNIT = 200;

type Where<Table extends keyof Reader> = NonNullable<Parameters<Reader[Table]['findMany']>[0]>['where'];

/** What every table whose rows have an id can do. */
interface Rows {
  findMany(query: object): Promise<{ id: string }[]>;
  deleteMany(query: object): Promise<{ count: number }>;
}

/** Removes the rows that fit, a little at a time, so that calls are answered in between. One that no longer fits by then stays. */
export async function prune<Table extends keyof Reader>(
  store: Store,
  table: Table,
  where: Where<Table>,
  stopped: AbortSignal | undefined,
): Promise<void> {
  const rowsIn = (db: Reader): Rows => db[table] as unknown as Rows;
  for (let removed = ROWS_PER_UNIT; removed === ROWS_PER_UNIT && !stopped?.aborted; ) {
    // SQLite never yields by itself.
    await nextTurn();
    const found = await rowsIn(store.read).findMany({ where, select: { id: true }, take: ROWS_PER_UNIT });
    const these = { ...where, id: { in: found.map(({ id }) => id) } };
    removed = found.length && (await store.commitShared(({ db }) => rowsIn(db).deleteMany({ where: these }))).count;
  }
}

/** A chore that prunes one table of the rows that fit at the time, which is real time. */
export function pruning<Table extends keyof Reader>(table: Table, whereAt: (now: Date) => Where<Table>) {
  return ({ store, clock }: { store: Store; clock: Clock }, stopped?: AbortSignal): Promise<void> =>
    prune(store, table, whereAt(clock()), stopped);
}
