/** Every wait on the database, in milliseconds. Together they get a caller its answer or a 503 within ten seconds. */
export const DATABASE_WAITS = {
  /** PostgreSQL cancels a statement, or its wait for a lock. */
  statement: 3500,
  /** We give up on a connection that does not open, or does not answer. */
  answer: 4000,
  /** PostgreSQL ends a transaction whose instance has gone quiet, which frees its locks. */
  idleTransaction: 5000,
  /** A unit waits for a lock that another process has. */
  lock: 4000,
  /** A unit waits for its turn. */
  turn: 8000,
  /** A batch runs. */
  batch: 8000,
  /** A migration, or the wait for another instance's. */
  migration: 600_000,
} as const;
