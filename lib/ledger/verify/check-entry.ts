import { decodeBase64url } from '@/lib/crypto/compact-jws';
import type { CryptoSuite } from '@/lib/crypto/suite';
import { type Evidence, entryHash } from '@/lib/ledger/entry';
import { ChainFault } from './fault';
import type { TrustedKeys } from './trusted-keys';

function hashOf(entry: object, suite: CryptoSuite): string | undefined {
  try {
    return entryHash(entry, suite);
  } catch {
    // A value with no canonical form can't be what was signed.
    return undefined;
  }
}

/** Checks one entry against the one before it, and returns the new head. */
export async function checkEntry(
  entry: Record<string, unknown>,
  previous: Evidence,
  keys: TrustedKeys,
  suite: CryptoSuite,
): Promise<Evidence> {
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
  const check = typeof entry.instance_id === 'string' ? keys.instances.get(entry.instance_id) : undefined;
  if (!check) throw new ChainFault('signature', `Entry ${seq} names an instance that has no badge.`, seq);
  const signature = typeof entry.signature === 'string' ? decodeBase64url(entry.signature) : undefined;
  if (!signature || !(await check(hash, signature))) {
    throw new ChainFault('signature', `Entry ${seq} is not signed by the instance that it names.`, seq);
  }
  return { seq, hash };
}
