import type { JsonObject } from '@/lib/base/json';
import { canonicalJson } from '@/lib/crypto/canonical';
import type { CryptoSuite, PublicJwk } from '@/lib/crypto/suite';

export const GENESIS_HASH = '0'.repeat(64);

export interface Entry {
  sandbox: string;
  seq: number;
  at: string;
  type: string;
  correlation_id: string;
  facts: JsonObject;
  instance_id: string;
  previous_hash: string;
  hash: string;
  signature: string;
}

/** Points at one entry. */
export interface Evidence {
  seq: number;
  hash: string;
}

export interface Checkpoint extends Evidence {
  jws: string;
}

export interface Bundle {
  keys: PublicJwk[];
  spiffe_sequence: number;
  spiffe_refresh_hint: number;
}

export interface KeysDocument {
  bundle: Bundle;
  jwks: { keys: PublicJwk[] };
  /** For each key in `jwks`, a JWS by the domain key that carries it in `cnf.jwk`. */
  endorsements: string[];
  /** Oldest first: for each key that replaced another, the same kind of JWS by the key that it replaced. */
  successions: string[];
  instances: { instance_id: string; public_jwk: PublicJwk; svid: string }[];
}

export interface LedgerPage {
  entries: Entry[];
  next: number | null;
}

/** Covers every member but `hash` and `signature`, including any that a forger adds. */
export function entryHash(entry: object, suite: Pick<CryptoSuite, 'sha256Hex'>): string {
  return suite.sha256Hex(canonicalJson({ ...entry, hash: undefined, signature: undefined }));
}

/** Older names, which readers take for today's and never rewrite. */
export const OLDER_TYPE_NAMES: Readonly<Record<string, string>> = {
  'commerce.quote.created': 'quote.created',
  'commerce.payment_intent.created': 'payment_intent.created',
};

/** Today's name for an entry type. A name that was never replaced comes back as it is. */
export function currentTypeName(type: string): string {
  return Object.hasOwn(OLDER_TYPE_NAMES, type) ? (OLDER_TYPE_NAMES[type] ?? type) : type;
}

/** Every name that entries of this type may be stored under, today's first. */
export function namesOfType(type: string): string[] {
  const current = currentTypeName(type);
  return [current, ...Object.keys(OLDER_TYPE_NAMES).filter((older) => OLDER_TYPE_NAMES[older] === current)];
}

/** The most that the databases' integer columns hold. */
export const HIGHEST_SEQ = 2 ** 31 - 1;
