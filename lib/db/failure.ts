import { Refusal } from '@/lib/base/refusal';

const TROUBLES = {
  away: 'The database is not answering',
  silent: 'The database did not answer in time',
  busy: 'The database is busy with other work',
  full: 'The database has no room left, or cannot write to its disk',
  damaged: 'The database is damaged',
} as const;

export type Trouble = keyof typeof TROUBLES;

/** The database itself is in trouble. Any other error of a query, such as a broken constraint, is a bug of ours. */
export class StorageFailure extends Error {
  override readonly name = 'StorageFailure';

  constructor(
    readonly trouble: Trouble,
    cause?: unknown,
  ) {
    super(TROUBLES[trouble], { cause });
  }

  /** What a caller is told. All but damage are worth a retry. */
  refusal(): Refusal {
    const message = `${this.message}, so the request could not be completed.`;
    return this.trouble === 'damaged'
      ? new Refusal('internal_error', message, { hint: "Tell the server's operator to restore it from a backup." })
      : new Refusal('service_unavailable', message);
  }
}

/** The trouble that an error reports, if it reports one. */
export const troubleOf = (error: unknown): Trouble | undefined =>
  error instanceof StorageFailure ? error.trouble : undefined;

/** For a statement that would otherwise be committed by itself, outside the batch that it belongs to. */
export const lostTransaction = (): StorageFailure =>
  new StorageFailure('away', new Error('The connection has lost its transaction'));
