import type pg from 'pg';
import type { Lane, Locks, SandboxRow } from './client';
import { lostTransaction, troubleOf } from './failure';
import { channelOver, classified, queryOf, type Send } from './postgresql-channel';
import { DATABASE_WAITS } from './time-limits';

/** Long enough to be next in line behind a healthy instance, and short enough that a stalled one ties up no lane. */
const LOCK_TRY_MS = 100;

/** Set for each transaction, because a pooler keeps no session, and so that nothing in the URL or the role can undo it. */
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED READ WRITE;
  SET LOCAL statement_timeout = ${DATABASE_WAITS.statement};
  SET LOCAL idle_in_transaction_session_timeout = ${DATABASE_WAITS.idleTransaction};
  SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') <> 'remote_apply'`;

const LOCK_FREE = `UPDATE "Sandbox" SET "activeAt" = $1
  WHERE "id" = ANY (ARRAY (SELECT "id" FROM "Sandbox" WHERE "id" = ANY ($2) FOR NO KEY UPDATE SKIP LOCKED)) RETURNING *`;
const LOCK_ONE = 'UPDATE "Sandbox" SET "activeAt" = $1 WHERE "id" = $2 RETURNING *';
const EXISTING = 'SELECT "id" FROM "Sandbox" WHERE "id" = ANY ($1)';

/** It waits only while it holds nothing, so no two batches can deadlock over sandboxes. */
async function lock(send: Send, sandboxIds: string[], now: Date): Promise<Locks | undefined> {
  if (sandboxIds.length === 0) return { held: [], busy: [] };
  const held = (await send(queryOf(LOCK_FREE, [now, sandboxIds]))).rows as SandboxRow[];
  const missed = sandboxIds.filter((id) => !held.some((row) => row.id === id));
  const busy = missed.length === 0 ? [] : (await send(queryOf(EXISTING, [missed]))).rows.map(({ id }) => String(id));
  const [first, ...others] = busy;
  if (held.length > 0 || first === undefined) return { held, busy };
  try {
    const [, { rows }] = await Promise.all([
      send({ text: `SET LOCAL lock_timeout = ${LOCK_TRY_MS}` }),
      send(queryOf(LOCK_ONE, [now, first])),
      send({ text: 'SET LOCAL lock_timeout = 0' }),
    ]);
    return { held: rows as SandboxRow[], busy: others };
  } catch (error) {
    if (troubleOf(error) === 'busy') return undefined;
    throw error;
  }
}

/** Statements that are sent together leave in one write, which wakes the server once. A tick comes when all promises have run. */
function holdBack({ connection: { stream } }: pg.PoolClient): void {
  stream.cork();
  process.nextTick(() => stream.uncork());
}

/** A lane that borrows one of the pool's connections for each transaction. */
export async function openLane(pool: pg.Pool, named: (query: pg.QueryConfig) => pg.QueryConfig): Promise<Lane> {
  let connection: pg.PoolClient | undefined;
  let hasFailed = false;

  const send: Send = async (query) => {
    const used = connection;
    if (!used) throw lostTransaction();
    holdBack(used);
    try {
      const result = await used.query(named(query));
      if (result.command === 'ROLLBACK' && used === connection) hasFailed = false;
      return result;
    } catch (error) {
      const failure = classified(error);
      if (used === connection) {
        hasFailed = true;
        if (troubleOf(failure) === 'away' || troubleOf(failure) === 'silent') giveBack(true);
      }
      throw failure;
    }
  };

  function giveBack(isBroken: boolean): void {
    connection?.release(isBroken);
    connection = undefined;
  }

  return {
    ...(await channelOver(send)),
    async begin(sandboxIds, now) {
      connection = await pool.connect().catch((error: unknown) => Promise.reject(classified(error)));
      hasFailed = false;
      const [, locks] = await Promise.all([send({ text: BEGIN }), lock(send, sandboxIds, now)]);
      return locks;
    },
    isSound: () => connection !== undefined && !hasFailed,
    async commit() {
      // PostgreSQL answers the COMMIT of a failed transaction with no error.
      if ((await send({ text: 'COMMIT' })).command !== 'COMMIT') throw lostTransaction();
      giveBack(false);
    },
    async rollback() {
      // Let go first: a statement sent behind the ROLLBACK would be committed by itself.
      const used = connection;
      connection = undefined;
      await used?.query('ROLLBACK').then(
        () => used.release(),
        () => used.release(true),
      );
    },
  };
}
