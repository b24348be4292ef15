import { createPublicKey, verify } from 'node:crypto';
import { canonicalJson } from '@/lib/crypto/canonical';
import type { Keyring } from '@/lib/ledger/keyring';
import type { Signature } from './documents';

export function signed<Document extends object>(
  keys: Keyring,
  document: Document,
): Document & { signature: Signature } {
  return {
    ...document,
    signature: { alg: 'EdDSA', kid: keys.deals.publicJwk.kid, sig: keys.deals.sign(canonicalJson(document)) },
  };
}

export async function isSigned(keys: Keyring, document: object, { kid, sig }: Signature): Promise<boolean> {
  const jwk = await keys.verificationKey(kid);
  if (jwk?.crv !== 'Ed25519') return false;
  return verify(
    null,
    Buffer.from(canonicalJson(document)),
    createPublicKey({ format: 'jwk', key: { ...jwk } }),
    Buffer.from(sig, 'base64url'),
  );
}
