import { createHash, randomUUID } from 'node:crypto';
import canonicalize from 'canonicalize';
import { CompactSign, type CryptoKey, calculateJwkThumbprint, exportJWK, generateKeyPair, type JWK } from 'jose';

export const sha256 = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');
export const canonicalHash = (value: unknown): string => sha256(canonicalize(value) ?? '');

/** A party with a key of its own. */
export class Signer {
  private constructor(
    readonly issuer: string,
    readonly jwk: JWK & { kid: string },
    private readonly alg: string,
    private readonly privateKey: CryptoKey,
  ) {}

  /** Its issuer is a URN, not an origin, so the seller has nothing to fetch. */
  static async create(
    alg: 'ES256' | 'EdDSA' = 'ES256',
    issuer = `urn:fareground:auditor:${randomUUID()}`,
  ): Promise<Signer> {
    const { publicKey, privateKey } = await generateKeyPair(alg);
    const jwk = await exportJWK(publicKey);
    return new Signer(issuer, { ...jwk, kid: await calculateJwkThumbprint(jwk) }, alg, privateKey);
  }

  sign(typ: string, claims: object, header: object = {}): Promise<string> {
    return new CompactSign(Buffer.from(JSON.stringify(claims)))
      .setProtectedHeader({ alg: this.alg, kid: this.jwk.kid, typ, ...header })
      .sign(this.privateKey);
  }

  envelope(aud: string, action: string, input: object, claims: object = {}, header: object = {}): Promise<string> {
    const iat = Math.floor(Date.now() / 1000);
    const usual = {
      iss: this.issuer,
      aud,
      iat,
      exp: iat + 60,
      jti: randomUUID(),
      action,
      input_hash: canonicalHash(input),
    };
    return this.sign('request+jwt', { ...usual, ...claims }, header);
  }
}

/** A JWS with some members of one part replaced, and its signature left as it was. */
export function altered(jws: string, part: 'header' | 'claims', change: object): string {
  const parts = jws.split('.');
  const index = part === 'header' ? 0 : 1;
  const changed = { ...JSON.parse(Buffer.from(parts[index] ?? '', 'base64url').toString()), ...change };
  return parts.with(index, Buffer.from(JSON.stringify(changed)).toString('base64url')).join('.');
}
