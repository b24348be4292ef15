export interface PublicJwk {
  kty: string;
  crv: string;
  x: string;
  y?: string;
  kid: string;
  alg?: string;
  use?: string;
}

export type SignatureCheck = (message: string, signature: Uint8Array<ArrayBuffer>) => boolean | Promise<boolean>;

/** The two primitives that verifying a ledger needs. Node and browsers each supply their own. */
export interface CryptoSuite {
  sha256Hex(text: string): string;
  /** ES256 with r‖s signatures. Rejects when the key is not a P-256 point. */
  es256(jwk: PublicJwk): Promise<SignatureCheck>;
}
