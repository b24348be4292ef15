import { isRecord } from '@/lib/base/json';
import { JWS_TYPE, splitJws } from '@/lib/crypto/compact-jws';
import type { CryptoSuite, PublicJwk, SignatureCheck } from '@/lib/crypto/suite';
import { ChainFault } from './fault';

type Claims = Record<string, unknown>;
type KeySet = Map<string, SignatureCheck>;

/** The keys of a keys document that the domain key vouches for. */
export interface TrustedKeys {
  domainKids: string[];
  /** By instance id. */
  instances: KeySet;
  /** The claims of a checkpoint or receipt, when an endorsed key signed it. */
  signedClaims(jws: unknown, typ: string): Promise<Claims | undefined>;
}

const isEs256Key = (value: unknown): value is PublicJwk =>
  isRecord(value) && value.crv === 'P-256' && [value.x, value.y, value.kid].every((part) => typeof part === 'string');

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The ES256 keys of a JWK set or SPIFFE bundle. */
export function keysOf(set: unknown): PublicJwk[] {
  return listOf(isRecord(set) ? set.keys : undefined).filter(isEs256Key);
}

function confirms(claims: Claims | undefined, key: PublicJwk): boolean {
  const bound = isRecord(claims?.cnf) ? claims.cnf.jwk : undefined;
  return isEs256Key(bound) && bound.x === key.x && bound.y === key.y;
}

async function claimsSignedBy(keys: KeySet, jws: unknown, typ: string): Promise<Claims | undefined> {
  const parts = typeof jws === 'string' ? splitJws(jws) : undefined;
  if (!parts?.signature || parts.header.alg !== 'ES256' || parts.header.typ !== typ) return undefined;
  const check = typeof parts.header.kid === 'string' ? keys.get(parts.header.kid) : undefined;
  return (await check?.(parts.signedText, parts.signature)) ? parts.claims : undefined;
}

/** With `pinned`, those keys stand in for the document's own bundle. Badge expiry is ignored on purpose. */
export async function trustKeys(document: unknown, suite: CryptoSuite, pinned?: PublicJwk[]): Promise<TrustedKeys> {
  if (!isRecord(document) || !isRecord(document.bundle) || !Array.isArray(document.instances)) {
    throw new ChainFault('format', 'This is not a ledger export: its first line should be the keys document.');
  }
  const load = (key: PublicJwk): Promise<SignatureCheck> =>
    suite.es256(key).catch(() => {
      throw new ChainFault('keys', `The key ${JSON.stringify(key.kid)} is not a valid P-256 key.`);
    });
  const domainName = pinned ? 'the pinned domain key' : 'the domain key';

  const domain: KeySet = new Map();
  for (const key of pinned ?? keysOf(document.bundle)) domain.set(key.kid, await load(key));

  // A pin outlives rotation, because each retired domain key signed its successor.
  const { successions } = document;
  if (!Array.isArray(successions) || !successions.every((jws) => typeof jws === 'string' && splitJws(jws)))
    throw new ChainFault('keys', 'The successions of the keys document are not a list of JWS.');
  for (const jws of successions) {
    const claims = await claimsSignedBy(domain, jws, JWS_TYPE.succession);
    const successor = isRecord(claims?.cnf) ? claims.cnf.jwk : undefined;
    if (isEs256Key(successor) && !domain.has(successor.kid)) domain.set(successor.kid, await load(successor));
  }

  const instances: KeySet = new Map();
  for (const instance of document.instances) {
    const { instance_id: id, public_jwk: key, svid }: Claims = isRecord(instance) ? instance : {};
    const badge = await claimsSignedBy(domain, svid, JWS_TYPE.plain);
    if (typeof id !== 'string' || !isEs256Key(key) || badge?.instance_id !== id || !confirms(badge, key)) {
      throw new ChainFault(
        'keys',
        `The badge of instance ${typeof id === 'string' ? JSON.stringify(id) : 'with no id'} is not one that ${domainName} signed for its key.`,
      );
    }
    instances.set(id, await load(key));
  }

  const endorsements = await Promise.all(
    listOf(document.endorsements).map((jws) => claimsSignedBy(domain, jws, JWS_TYPE.endorsement)),
  );
  const signing: KeySet = new Map();
  for (const key of keysOf(document.jwks)) {
    if (!endorsements.some((claims) => confirms(claims, key))) {
      throw new ChainFault('keys', `The signing key ${JSON.stringify(key.kid)} has no endorsement from ${domainName}.`);
    }
    signing.set(key.kid, await load(key));
  }

  return { domainKids: [...domain.keys()], instances, signedClaims: (jws, typ) => claimsSignedBy(signing, jws, typ) };
}
