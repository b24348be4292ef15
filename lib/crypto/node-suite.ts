import { createPublicKey, verify } from 'node:crypto';
import { sha256Hex } from './hash';
import type { CryptoSuite } from './suite';

export const nodeSuite: CryptoSuite = {
  sha256Hex,
  async es256({ x, y }) {
    const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
    return (message, signature) =>
      verify('sha256', Buffer.from(message), { key, dsaEncoding: 'ieee-p1363' }, signature);
  },
};
