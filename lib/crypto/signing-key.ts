import { createHash, createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign } from 'node:crypto';
import { canonicalJson } from './canonical';
import type { PublicJwk } from './suite';

export interface SigningKey {
  publicJwk: PublicJwk;
  privateKey: KeyObject;
  /** Base64url ES256 (r‖s). Synchronous, because it runs inside transactions. */
  sign(message: string): string;
}

function fromPrivateKey(privateKey: KeyObject): SigningKey {
  const { kty = '', crv = '', x = '', y = '' } = createPublicKey(privateKey).export({ format: 'jwk' });
  const thumbprint = createHash('sha256').update(canonicalJson({ kty, crv, x, y })).digest('base64url');
  return {
    publicJwk: { kty, crv, x, y, kid: thumbprint },
    privateKey,
    sign: (message) =>
      sign('sha256', Buffer.from(message), { key: privateKey, dsaEncoding: 'ieee-p1363' }).toString('base64url'),
  };
}

export function generateSigningKey(): SigningKey {
  // Through PEM: exporting a JWK from a freshly generated key object can deadlock Node 20.
  const { privateKey } = generateKeyPairSync('ec', {
    namedCurve: 'P-256',
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  });
  return importSigningKey(privateKey);
}

export function importSigningKey(pem: string): SigningKey {
  return fromPrivateKey(createPrivateKey(pem));
}

export function exportSigningKey(key: SigningKey): string {
  return key.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}

/** A compact JWS whose payload is the RFC 8785 form of the claims. */
export function signJws(key: SigningKey, typ: string, claims: object): string {
  const encode = (value: object): string => Buffer.from(canonicalJson(value)).toString('base64url');
  const signedText = `${encode({ alg: 'ES256', kid: key.publicJwk.kid, typ })}.${encode(claims)}`;
  return `${signedText}.${key.sign(signedText)}`;
}
