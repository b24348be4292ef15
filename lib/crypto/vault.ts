import { createCipheriv, createDecipheriv, createHmac, createSecretKey, hkdfSync } from 'node:crypto';
import { pooledRandomBytes } from '@/lib/base/random-bytes';

/** All that the shared secret is used for, each use under a key of its own. */
export interface Vault {
  seal(text: string): string;
  /** Throws when the text was sealed under another secret. */
  unseal(sealed: string): string;
  /** The same as bytes, for what is large or frequent. */
  sealBytes(text: string): Buffer<ArrayBuffer>;
  unsealBytes(sealed: Uint8Array): string;
  /** Hex HMAC-SHA-256, for values that a plain hash would let someone guess. */
  keyedHash(purpose: string, text: string): string;
}

const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Derives its keys from the secret alone. Unsealing throws for what was altered, or sealed under another secret. */
export function openVault(secret: string): Vault {
  const derive = (use: string): Buffer => Buffer.from(hkdfSync('sha256', secret, 'fareground', use, 32));
  const sealKey = createSecretKey(derive('seal'));
  const hashKey = derive('hash');

  function sealBytes(text: string): Buffer<ArrayBuffer> {
    const iv = pooledRandomBytes(IV_BYTES);
    const cipher = createCipheriv('aes-256-gcm', sealKey, iv);
    return Buffer.concat([iv, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()]);
  }

  function unsealBytes(bytes: Uint8Array): string {
    const decipher = createDecipheriv('aes-256-gcm', sealKey, bytes.subarray(0, IV_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString('utf8');
  }

  return {
    sealBytes,
    unsealBytes,
    seal: (text) => sealBytes(text).toString('base64url'),
    unseal: (sealed) => unsealBytes(Buffer.from(sealed, 'base64url')),
    keyedHash: (purpose, text) => createHmac('sha256', hashKey).update(`${purpose}\n${text}`).digest('hex'),
  };
}
