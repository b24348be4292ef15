import { prettyJson } from '@/components/ui/format';
import { DAY_MS } from '@/lib/base/clock';
import { isRecord, tryParseJson } from '@/lib/base/json';
import type { CryptoSuite } from '@/lib/crypto/suite';
import { type Entry, type Evidence, entryHash } from '@/lib/ledger/entry';
import { asWritten, checkEntry, type WrittenEntry } from '@/lib/ledger/verify/check-entry';
import { ChainFault } from '@/lib/ledger/verify/fault';
import { trustKeys } from '@/lib/ledger/verify/trusted-keys';

export interface Forgery {
  original: Entry;
  /** The entry after it, unless it is the newest. */
  next: Entry | undefined;
  text: string;
  recomputeHash: boolean;
}

export interface Finding {
  statedHash: string;
  contentHash: string;
  fault: ChainFault | undefined;
  nextFault: ChainFault | undefined;
}

/** The copy with one telling change: its amount, or else its time. */
export function sampleForgery(entry: Entry): string {
  const amount = ['total_minor', 'cap_minor'].find((name) => typeof entry.facts[name] === 'number');
  if (amount) return prettyJson({ ...entry, facts: { ...entry.facts, [amount]: entry.facts[amount] === 1 ? 2 : 1 } });
  return prettyJson({ ...entry, at: new Date(Date.parse(entry.at) - DAY_MS).toISOString() });
}

/** Runs the real verifier over the edited copy and the entry after it. Throws when the copy cannot be hashed. */
export async function examine(
  { original, next, text, recomputeHash }: Forgery,
  keysDocument: unknown,
  suite: CryptoSuite,
): Promise<Finding> {
  const edited = tryParseJson(text);
  if (!isRecord(edited))
    throw new Error('It is not a JSON object, so a verifier would stop here and call the line damaged.');
  const keys = await trustKeys(keysDocument, suite);

  async function faultIn(written: WrittenEntry, previous: Evidence): Promise<ChainFault | undefined> {
    try {
      await checkEntry(written, previous, keys, suite);
      return undefined;
    } catch (error) {
      if (error instanceof ChainFault) return error;
      throw error;
    }
  }

  const contentHash = entryHash(edited, suite);
  const statedHash = recomputeHash ? contentHash : String(edited.hash);
  const copy = { line: text, entry: recomputeHash ? { ...edited, hash: contentHash } : edited };
  return {
    statedHash,
    contentHash,
    fault: await faultIn(copy, { seq: original.seq - 1, hash: original.previous_hash }),
    nextFault: next && (await faultIn(asWritten(next), { seq: original.seq, hash: statedHash })),
  };
}
