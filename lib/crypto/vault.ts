import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';

/** All that the shared secret is used for, each use under a key of its own. */
export interface Vault {
  seal(text: string): string;
  /** Throws when the text was sealed under another secret. */
  unseal(sealed: string): string;
  /** Hex HMAC-SHA-256, for values that a plain hash would let someone guess. */
  keyedHash(purpose: string, text: string): string;
}

const IV_BYTES = 12;
const TAG_BYTES = 16;

export function openVault(secret: string): Vault {
  const derive = (use: string): Buffer => Buffer.from(hkdfSync('sha256', secret, 'fareground', use, 32));
  const sealKey = derive('seal');
  const hashKey = derive('hash');

  return {
    seal(text) {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv('aes-256-gcm', sealKey, iv);
      return Buffer.concat([iv, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()]).toString(
        'base64url',
      );
    },
    unseal(sealed) {
      const bytes = Buffer.from(sealed, 'base64url');
      const decipher = createDecipheriv('aes-256-gcm', sealKey, bytes.subarray(0, IV_BYTES));
      decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString('utf8');
    },
    keyedHash: (purpose, text) => createHmac('sha256', hashKey).update(`${purpose}\n${text}`).digest('hex'),
  };
}
