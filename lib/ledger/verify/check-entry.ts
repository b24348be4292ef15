import { unlessThrown } from '@/lib/base/unless-thrown';
import { decodeBase64url } from '@/lib/crypto/compact-jws';
import type { CryptoSuite } from '@/lib/crypto/suite';
import { type Evidence, entryHash } from '@/lib/ledger/entry';
import { ChainFault } from './fault';
import type { TrustedKeys } from './trusted-keys';

/** A value with no canonical form has no hash, and can't be what was signed. */
const hashOf = (entry: object, suite: CryptoSuite): string | undefined => unlessThrown(() => entryHash(entry, suite));

/** An entry as it was written, and as it was parsed. */
export interface WrittenEntry {
  line: string;
  entry: Record<string, unknown>;
}

export const asWritten = (entry: object): WrittenEntry => ({ line: JSON.stringify(entry), entry: { ...entry } });

/** Parsing keeps a repeated key's last value, so the first would go unhashed, and other readers may show that one. */
function repeatsAKey({ line, entry }: WrittenEntry): boolean {
  const quotes = (json: string): number => json.replace(/\\./g, '').split('"').length;
  const rewritten = JSON.stringify(entry);
  return line !== rewritten && quotes(line) !== quotes(rewritten);
}

/** Checks one entry against the one before it, and returns the new head. Throws a `ChainFault` at the first thing wrong. */
export async function checkEntry(
  written: WrittenEntry,
  previous: Evidence,
  keys: TrustedKeys,
  suite: CryptoSuite,
): Promise<Evidence> {
  const { entry } = written;
  const seq = previous.seq + 1;
  if (entry.seq !== seq) {
    const found = typeof entry.seq === 'number' ? `entry ${entry.seq}` : 'something that is not an entry';
    throw new ChainFault('sequence', `Entry ${seq} is missing or out of order: ${found} stands in its place.`, seq);
  }
  if (entry.previous_hash !== previous.hash) {
    const expected = seq === 1 ? '64 zeros' : `the hash of entry ${previous.seq}`;
    throw new ChainFault('link', `Entry ${seq} does not link: its previous_hash is not ${expected}.`, seq);
  }
  const hash = hashOf(entry, suite);
  if (hash === undefined || entry.hash !== hash) {
    throw new ChainFault('hash', `Entry ${seq} was changed: its content does not give its hash.`, seq);
  }
  if (repeatsAKey(written)) throw new ChainFault('hash', `Entry ${seq} was changed: it has a key twice.`, seq);
  const check = typeof entry.instance_id === 'string' ? keys.instances.get(entry.instance_id) : undefined;
  if (!check) throw new ChainFault('signature', `Entry ${seq} names an instance that has no badge.`, seq);
  const signature = typeof entry.signature === 'string' ? decodeBase64url(entry.signature) : undefined;
  if (!signature || !(await check(hash, signature))) {
    throw new ChainFault('signature', `Entry ${seq} is not signed by the instance that it names.`, seq);
  }
  return { seq, hash };
}
