import { createHash, createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign } from 'node:crypto';
import { canonicalJson } from './canonical';
import { SigningThread } from './signing-thread';
import type { PublicJwk } from './suite';

export interface SigningKey {
  publicJwk: PublicJwk;
  privateKey: KeyObject;
  /** Base64url, and r‖s for ES256. Synchronous, because it runs inside transactions. */
  sign(message: string): string;
  /** The same, on another core when many are wanted at once. */
  signLater(message: string): Promise<string>;
}

export type Algorithm = 'ES256' | 'EdDSA';

export const algorithmOf = (jwk: PublicJwk): Algorithm => (jwk.crv === 'Ed25519' ? 'EdDSA' : 'ES256');

/** RFC 7638. */
export function thumbprint({ kty, crv, x, y }: Omit<PublicJwk, 'kid'>): string {
  return createHash('sha256').update(canonicalJson({ kty, crv, x, y })).digest('base64url');
}

const thread = new SigningThread();

function fromPrivateKey(privateKey: KeyObject): SigningKey {
  const { kty = '', crv = '', x = '', y } = createPublicKey(privateKey).export({ format: 'jwk' });
  const point = { kty, crv, x, ...(y !== undefined && { y }) };
  const digest = crv === 'Ed25519' ? null : 'sha256';
  const options = { digest, key: privateKey, dsaEncoding: 'ieee-p1363' } as const;
  const signHere = (message: string): string => sign(digest, Buffer.from(message), options).toString('base64url');
  const signer = { options, signHere };
  return {
    publicJwk: { ...point, kid: thumbprint(point) },
    privateKey,
    sign: signHere,
    signLater: (message) => thread.sign(signer, message),
  };
}

/** A new key whose `kid` is its RFC 7638 thumbprint. */
export function generateSigningKey(algorithm: Algorithm = 'ES256'): SigningKey {
  // Through PEM: exporting a JWK from a freshly generated key object can deadlock Node 20.
  const privateKeyEncoding = { type: 'pkcs8', format: 'pem' } as const;
  const publicKeyEncoding = { type: 'spki', format: 'pem' } as const;
  const { privateKey } =
    algorithm === 'EdDSA'
      ? generateKeyPairSync('ed25519', { privateKeyEncoding, publicKeyEncoding })
      : generateKeyPairSync('ec', { namedCurve: 'P-256', privateKeyEncoding, publicKeyEncoding });
  return importSigningKey(privateKey);
}

/** Reads a PKCS #8 PEM, and throws for text that holds no private key. */
export function importSigningKey(pem: string): SigningKey {
  return fromPrivateKey(createPrivateKey(pem));
}

/** The private key as an unencrypted PKCS #8 PEM. Seal it before storing it. */
export function exportSigningKey(key: SigningKey): string {
  return key.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}

/** The header and payload of a compact JWS. */
export function signingInput(key: SigningKey, typ: string, payload: string): string {
  const encode = (text: string): string => Buffer.from(text).toString('base64url');
  return `${encode(JSON.stringify({ alg: algorithmOf(key.publicJwk), kid: key.publicJwk.kid, typ }))}.${encode(payload)}`;
}

/** A compact JWS whose payload is the RFC 8785 form of the claims. */
export function signJws(key: SigningKey, typ: string, claims: object): string {
  const input = signingInput(key, typ, canonicalJson(claims));
  return `${input}.${key.sign(input)}`;
}
