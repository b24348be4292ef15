import { getHeapStatistics } from 'node:v8';
import { describeBytes } from '@/lib/base/bytes';
import { Refusal } from '@/lib/base/refusal';

/** What the heap holds for each of these, as measured. The last is the most for a byte of a file that is being loaded. */
export const HEAP_BYTES = { character: 2, variant: 400, word: 100, posting: 8, loadingByte: 20 } as const;

const HEAP_LIMIT = getHeapStatistics().heap_size_limit;

/** For the catalogues that are kept open, together. */
export const MAX_OPEN_BYTES = Math.floor(HEAP_LIMIT / 4);

/** Refuses a catalogue that would end the process. Under Node's usual heap, none within the limits does. */
export function checkFitsInMemory(characters: number, moreBytes: number): void {
  if (characters * HEAP_BYTES.character * 2 + moreBytes <= MAX_OPEN_BYTES) return;
  throw new Refusal(
    'body_too_large',
    `The catalogue is too large for this server's ${describeBytes(HEAP_LIMIT)} heap.`,
    {
      hint: "Send fewer products, or have the operator raise Node's --max-old-space-size.",
      overLimit: true,
    },
  );
}
