import { createPublicKey, type KeyObject } from 'node:crypto';
import { compactVerify, SignJWT } from 'jose';
import { epochSeconds } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import { type CompactJws, JWS_TYPE, splitJws } from '@/lib/crypto/compact-jws';
import type { PublicJwk } from '@/lib/crypto/suite';
import type { TokenRow } from '@/lib/db/client';
import type { Keyring } from '@/lib/ledger/keyring';

export const TOKEN_ISSUER = 'agentplayground-demo-issuer';
export const WALLET_ISSUER = 'agentplayground-wallet';
export const TOKEN_AUDIENCE = 'agentplayground-merchant';
export const AGENT_SCOPE = 'agent';
export const PURCHASE_SCOPE = 'commerce:purchase';

/** `Ed25519` is the newer name of EdDSA on that curve. */
export const OUTSIDE_ALGORITHMS = ['ES256', 'EdDSA', 'Ed25519'];

const FORBIDDEN_HEADERS = ['jku', 'x5u', 'jwk', 'crit'];

export function signToken(
  keys: Keyring,
  row: Omit<TokenRow, 'runId'>,
  claims: { scope: string; [claim: string]: unknown },
): Promise<string> {
  return new SignJWT({ ...claims, sandbox: row.sandboxId })
    .setProtectedHeader({ alg: 'ES256', kid: keys.signing.publicJwk.kid, typ: JWS_TYPE.plain })
    .setIssuer(TOKEN_ISSUER)
    .setAudience(TOKEN_AUDIENCE)
    .setSubject(row.subject)
    .setJti(row.id)
    .setIssuedAt(epochSeconds(row.issuedAt))
    .setExpirationTime(epochSeconds(row.expiresAt))
    .sign(keys.signing.privateKey);
}

export function readCredential(jws: string): CompactJws {
  if (jws.length > LIMITS.jwsLength) {
    throw new Refusal('authorization_invalid', `The token is longer than the limit of ${LIMITS.jwsLength} characters.`);
  }
  const parts = splitJws(jws);
  if (!parts)
    throw new Refusal(
      'authorization_invalid',
      'The token is not a JWT. An operator key or owner key is not an agent token.',
    );
  return parts;
}

/** Step 2. It runs before any key is looked for, so a token can never choose how it is checked. */
export function checkHeader({ header }: CompactJws, typ: string, algorithms: readonly string[]): void {
  if (typeof header.alg !== 'string' || !algorithms.includes(header.alg)) {
    throw new Refusal(
      'header_forbidden',
      `The token's alg is ${quoted(header.alg)}, but it must be ${algorithms.join(' or ')}.`,
    );
  }
  const forbidden = FORBIDDEN_HEADERS.find((name) => name in header);
  if (forbidden) throw new Refusal('header_forbidden', `The token's header has ${forbidden}, which is never accepted.`);
  if (header.typ !== typ)
    throw new Refusal('header_forbidden', `The token's typ is ${quoted(header.typ)}, but it must be "${typ}".`);
}

/** The key of ours that a header names, if it names one. */
export const ourKey = async (keys: Keyring, { header: { kid } }: CompactJws): Promise<PublicJwk | undefined> =>
  typeof kid === 'string' ? keys.verificationKey(kid) : undefined;

const imported = new WeakMap<PublicJwk, KeyObject>();

export async function signatureHolds(jws: string, parts: CompactJws, jwk: PublicJwk): Promise<boolean> {
  if (!parts.signature) return false;
  try {
    const key = imported.get(jwk) ?? createPublicKey({ format: 'jwk', key: { ...jwk } });
    imported.set(jwk, key);
    await compactVerify(jws, key);
    return true;
  } catch {
    return false;
  }
}

/** Steps 2 to 4 for a token of ours, all but its lifetime and standing, which are on its row. */
export async function verifyToken(
  keys: Keyring,
  sandboxId: string,
  jws: string,
): Promise<{ id: string; maySpend: boolean }> {
  const parts = readCredential(jws);
  checkHeader(parts, JWS_TYPE.plain, ['ES256']);
  const { header, claims } = parts;

  const key = await ourKey(keys, parts);
  if (!key)
    throw new Refusal(
      'signer_unknown',
      `The token's key (kid ${quoted(header.kid)}) is not in /.well-known/jwks.json.`,
    );

  if (!(await signatureHolds(jws, parts, key)))
    throw new Refusal('authorization_invalid', "The token's signature does not verify.");
  if (claims.iss !== TOKEN_ISSUER || claims.aud !== TOKEN_AUDIENCE) {
    throw new Refusal('authorization_invalid', `The token must have iss ${TOKEN_ISSUER} and aud ${TOKEN_AUDIENCE}.`);
  }
  if (claims.sandbox !== sandboxId) {
    throw new Refusal('authorization_invalid', 'The token was issued in another sandbox.', {
      hint: 'Call the base URL of the sandbox that issued it.',
    });
  }
  return { id: String(claims.jti), maySpend: String(claims.scope).split(' ').includes(PURCHASE_SCOPE) };
}

/** A claim that is fit to store and to show: short, on one line, and well formed. */
export function isPlainName(claim: unknown): claim is string {
  return (
    typeof claim === 'string' && claim.length <= LIMITS.idLength && /^[^\p{Cc}\p{Cs}\p{Bidi_Control}]+$/u.test(claim)
  );
}
