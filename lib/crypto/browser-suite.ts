import { p256 } from '@noble/curves/nist.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { base64url } from 'jose';
import type { CryptoSuite } from './suite';

const utf8 = new TextEncoder();

/** For pages served over plain HTTP, where browsers withhold `crypto.subtle`. */
export const pureSuite: CryptoSuite = {
  sha256Hex: (text) => bytesToHex(sha256(utf8.encode(text))),
  async es256({ x, y = '' }) {
    const point = concatBytes(Uint8Array.of(4), base64url.decode(x), base64url.decode(y));
    p256.Point.fromBytes(point).assertValidity();
    return (message, signature) =>
      signature.length === 64 && p256.verify(signature, utf8.encode(message), point, { lowS: false });
  },
};

const subtleSuite: CryptoSuite = {
  sha256Hex: pureSuite.sha256Hex,
  async es256({ x, y }) {
    const jwk = { kty: 'EC', crv: 'P-256', x, y };
    const key = await crypto.subtle.importKey('jwk', jwk, { name: 'ECDSA', namedCurve: 'P-256' }, false, ['verify']);
    return (message, signature) =>
      crypto.subtle.verify({ name: 'ECDSA', hash: 'SHA-256' }, key, signature, utf8.encode(message));
  },
};

/** The verifier's hashes and signature checks, with nothing from Node. */
export function browserSuite(): CryptoSuite {
  return globalThis.crypto?.subtle ? subtleSuite : pureSuite;
}
