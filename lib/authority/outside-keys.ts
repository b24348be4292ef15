import { createPublicKey } from 'node:crypto';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { thumbprint } from '@/lib/crypto/signing-key';
import type { PublicJwk } from '@/lib/crypto/suite';

/** A public P-256 or Ed25519 key, cut down to its point. One with no `kid` goes by its thumbprint. */
export function readPublicJwk(given: unknown): PublicJwk | undefined {
  if (!isRecord(given) || 'd' in given || (given.crv !== 'P-256' && given.crv !== 'Ed25519')) return undefined;
  try {
    const { kty = '', crv = '', x = '', y } = createPublicKey({ format: 'jwk', key: given }).export({ format: 'jwk' });
    const point = { kty, crv, x, ...(y !== undefined && { y }) };
    const isNamed = typeof given.kid === 'string' && given.kid.length <= LIMITS.idLength;
    return { ...point, kid: isNamed ? String(given.kid) : thumbprint(point) };
  } catch {
    return undefined;
  }
}

export function keyNamed(keys: PublicJwk[], kid: unknown): PublicJwk | undefined {
  return keys.find((key) => key.kid === kid) ?? keys.find((key) => thumbprint(key) === kid);
}

/** An authority with one key need not name it. */
export const keyOfAuthority = (keys: PublicJwk[], kid: unknown): PublicJwk | undefined =>
  kid === undefined && keys.length === 1 ? keys[0] : keyNamed(keys, kid);
