import { algorithmOf } from '@/lib/crypto/signing-key';
import type { PublicJwk } from '@/lib/crypto/suite';
import type { KeyRow, Reader } from '@/lib/db/client';
import type { Bundle, KeysDocument } from './entry';
import { JWKS_PURPOSES, type KeyPurpose } from './keyring';

const BUNDLE_REFRESH_SECONDS = 300;

const jwkOf = (row: { publicJwk: string }): PublicJwk => JSON.parse(row.publicJwk) as PublicJwk;

function keysFor(read: Reader, purpose: 'domain' | 'signing'): Promise<KeyRow[]> {
  const purposes = purpose === 'domain' ? [purpose] : JWKS_PURPOSES;
  return read.key.findMany({
    where: { purpose: { in: purposes } },
    orderBy: [{ purpose: 'desc' }, { createdAt: 'desc' }],
  });
}

export async function publishedBundle(read: Reader): Promise<Bundle> {
  const rows = await keysFor(read, 'domain');
  return {
    keys: rows.map((row) => ({ ...jwkOf(row), use: 'jwt-svid' })),
    spiffe_sequence: rows.length,
    spiffe_refresh_hint: BUNDLE_REFRESH_SECONDS,
  };
}

export async function publishedJwks(read: Reader): Promise<KeysDocument['jwks']> {
  const rows = await keysFor(read, 'signing');
  return { keys: rows.map((row) => ({ ...jwkOf(row), alg: algorithmOf(jwkOf(row)), use: 'sig' })) };
}

export async function keysDocument(read: Reader, sandboxId: string): Promise<KeysDocument> {
  const instances = await read.instance.findMany({
    where: { chains: { some: { sandboxId } } },
    orderBy: { startedAt: 'asc' },
  });
  return {
    bundle: await publishedBundle(read),
    jwks: await publishedJwks(read),
    endorsements: (await keysFor(read, 'signing')).flatMap((row) => row.endorsement ?? []),
    successions: (await read.key.findMany({ orderBy: { createdAt: 'asc' } })).flatMap((row) => row.succession ?? []),
    instances: instances.map((row) => ({ instance_id: row.id, public_jwk: jwkOf(row), svid: row.svid })),
  };
}

/** Newest first, retired ones included. */
export async function publicKeysFor(read: Reader, purpose: KeyPurpose): Promise<PublicJwk[]> {
  return (await read.key.findMany({ where: { purpose }, orderBy: { createdAt: 'desc' } })).map(jwkOf);
}
