import type { CommitQueue } from './commit-queue';
import { StorageFailure } from './failure';

const FRESH_MS = 1000;

/** Returns what throws unless writes are getting through. However often it is asked, it writes at most once a second. */
export function writeProbe(queue: CommitQueue): () => Promise<void> {
  let probe: Promise<void> | undefined;
  return async () => {
    if (queue.isStalled()) throw new StorageFailure('busy');
    probe ??= queue
      .enqueue(null, async () => undefined)
      .finally(() =>
        setTimeout(() => {
          probe = undefined;
        }, FRESH_MS).unref(),
      );
    await probe;
  };
}
