import { algorithmOf } from '@/lib/crypto/signing-key';
import type { PublicJwk } from '@/lib/crypto/suite';
import type { KeyRow, Reader } from '@/lib/db/client';
import type { Bundle, KeysDocument } from './entry';
import { JWKS_PURPOSES, type KeyPurpose } from './keyring';

const BUNDLE_REFRESH_SECONDS = 300;

const jwkOf = (row: { publicJwk: string }): PublicJwk => JSON.parse(row.publicJwk) as PublicJwk;

/** Newest first. One read, so that a rotation is in all that is made from it or in none. */
const allKeys = (read: Reader): Promise<KeyRow[]> => read.key.findMany({ orderBy: { createdAt: 'desc' } });

const signingKeys = (rows: KeyRow[]): KeyRow[] =>
  JWKS_PURPOSES.flatMap((purpose) => rows.filter((row) => row.purpose === purpose));

function bundleOf(rows: KeyRow[]): Bundle {
  const keys = rows.filter(({ purpose }) => purpose === 'domain').map((row) => ({ ...jwkOf(row), use: 'jwt-svid' }));
  return { keys, spiffe_sequence: keys.length, spiffe_refresh_hint: BUNDLE_REFRESH_SECONDS };
}

const jwksOf = (rows: KeyRow[]): KeysDocument['jwks'] => ({
  keys: signingKeys(rows).map((row) => ({ ...jwkOf(row), alg: algorithmOf(jwkOf(row)), use: 'sig' })),
});

/** The domain's public keys as a SPIFFE bundle, newest first, retired ones included. */
export async function publishedBundle(read: Reader): Promise<Bundle> {
  return bundleOf(await allKeys(read));
}

/** The public keys that tokens, quotes, receipts and cards verify against, retired ones included. */
export async function publishedJwks(read: Reader): Promise<KeysDocument['jwks']> {
  return jwksOf(await allKeys(read));
}

/** All that a sandbox's chain verifies against. Its parts agree with each other even while keys are being rotated. */
export async function keysDocument(read: Reader, sandboxId: string): Promise<KeysDocument> {
  // The badges first: a key that signed one is stored before it.
  const instances = await read.instance.findMany({
    where: { chains: { some: { sandboxId } } },
    orderBy: { startedAt: 'asc' },
  });
  const rows = await allKeys(read);
  return {
    bundle: bundleOf(rows),
    jwks: jwksOf(rows),
    endorsements: signingKeys(rows).flatMap((row) => row.endorsement ?? []),
    successions: rows.toReversed().flatMap((row) => row.succession ?? []),
    instances: instances.map((row) => ({ instance_id: row.id, public_jwk: jwkOf(row), svid: row.svid })),
  };
}

/** Newest first, retired ones included. */
export async function publicKeysFor(read: Reader, purpose: KeyPurpose): Promise<PublicJwk[]> {
  return (await read.key.findMany({ where: { purpose }, orderBy: { createdAt: 'desc' } })).map(jwkOf);
}
