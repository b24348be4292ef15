import { createPublicKey, type JsonWebKey, type KeyObject, verify } from 'node:crypto';
import { compactVerify, decodeProtectedHeader, type JWK } from 'jose';
import { at } from './http';
import { canonicalHash } from './signer';

export interface AuditedEntry {
  seq: number;
  type: string;
  hash: string;
  previous_hash: string;
  signature: string;
  instance_id: string;
  correlation_id: string;
  facts: Record<string, unknown>;
}

export interface AuditedChain {
  entries: AuditedEntry[];
  /** Undefined when it verifies. */
  problem: string | undefined;
  /** The claims of a JWS that a key in the seller's JWKS signed. */
  signedBySeller(jws: unknown): Promise<unknown>;
}

const publicKey = (jwk: unknown): KeyObject => createPublicKey({ format: 'jwk', key: jwk as JsonWebKey });

async function claimsSignedBy(set: unknown, jws: unknown): Promise<unknown> {
  try {
    const { kid } = decodeProtectedHeader(String(jws));
    const jwk = (at(set, 'keys') as JWK[]).find((key) => key.kid === kid);
    const { payload } = await compactVerify(String(jws), publicKey(jwk), { algorithms: ['ES256'] });
    return JSON.parse(Buffer.from(payload).toString());
  } catch {
    return undefined;
  }
}

async function problemIn(keys: unknown, entries: AuditedEntry[], checkpoint: unknown): Promise<string | undefined> {
  const instances = new Map<unknown, KeyObject>();
  for (const instance of at(keys, 'instances') as unknown[]) {
    const vouchedFor = at(await claimsSignedBy(at(keys, 'bundle'), at(instance, 'svid')), 'cnf.jwk');
    if (vouchedFor) instances.set(at(instance, 'instance_id'), publicKey(vouchedFor));
  }

  let previous = '0'.repeat(64);
  for (const [index, { hash, signature, ...body }] of entries.entries()) {
    if (body.seq !== index + 1 || body.previous_hash !== previous)
      return `Entry ${index + 1} does not follow the one before it.`;
    if (canonicalHash(body) !== hash) return `Entry ${body.seq} does not give its hash.`;
    const key = instances.get(body.instance_id);
    if (
      !key ||
      !verify('sha256', Buffer.from(hash), { key, dsaEncoding: 'ieee-p1363' }, Buffer.from(signature, 'base64url'))
    ) {
      return `Entry ${body.seq} is not signed by an instance with a badge.`;
    }
    previous = hash;
  }
  const head = await claimsSignedBy(at(keys, 'jwks'), at(checkpoint, 'jws'));
  return at(head, 'hash') === previous && at(head, 'seq') === entries.length
    ? undefined
    : 'The checkpoint does not sign the last entry.';
}

/** A second reading of the ledger's format, from its description, so that a mistake in the seller's verifier can't hide here too. */
export async function auditChain(exported: string): Promise<AuditedChain> {
  try {
    const [keys, ...rest]: unknown[] = exported
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const entries = rest.slice(0, -1) as AuditedEntry[];
    return {
      entries,
      problem: await problemIn(keys, entries, rest.at(-1)),
      signedBySeller: (jws) => claimsSignedBy(at(keys, 'jwks'), jws),
    };
  } catch {
    return {
      entries: [],
      problem: 'The export is not in the published format.',
      signedBySeller: async () => undefined,
    };
  }
}
