import { z } from 'zod';
import { addSeconds, epochSeconds, SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { isCurrency } from '@/lib/base/money';
import { quoted, Refusal } from '@/lib/base/refusal';
import { factorFor, rescaledOf } from '@/lib/base/rescaled';
import { type CompactJws, JWS_TYPE } from '@/lib/crypto/compact-jws';
import { hashJson } from '@/lib/crypto/hash';
import { signJws } from '@/lib/crypto/signing-key';
import type { PublicJwk } from '@/lib/crypto/suite';
import type { MandateRow } from '@/lib/db/client';
import type { Call, Caller, CallUnit } from '@/lib/kernel/call';
import type { UnitOfWork } from '@/lib/ledger/append';
import { LATEST_SECOND } from './ap2/content';
import { findIssuer } from './issuers';
import { createMandate, mandateRow, merchantsOf } from './mandates';
import { keyOfAuthority } from './outside-keys';
import {
  checkHeader,
  isPlainName,
  OUTSIDE_ALGORITHMS,
  ourKey,
  readCredential,
  signatureHolds,
  WALLET_ISSUER,
} from './token-format';

/** As long as a quote, so that the quote is what runs out first. */
const WALLET_SECONDS = 600;

const name = z.string().refine(isPlainName);

const claimsSchema = z.object({
  iss: name,
  sub: name,
  aud: z.union([name, z.tuple([name]).transform(([only]) => only)]),
  jti: name,
  iat: z.number(),
  nbf: z.number().optional(),
  exp: z.number().min(0).max(LATEST_SECOND),
  sandbox: name,
  cap_minor: z.int().min(1).max(LIMITS.amountMinorInAnyCurrency),
  currency: z.string().refine(isCurrency),
  quote_hash: z.string().regex(/^[0-9a-f]{64}$/),
  cnf: z.object({ jkt: name }).optional(),
  client_id: name.optional(),
});

type Claims = z.output<typeof claimsSchema>;

const invalid = (message: string): Refusal => new Refusal('mandate_invalid', message);

/** What would refuse a bearer at steps 2 to 4 refuses a presented mandate at step 6. */
export function notGenuine(error: unknown): never {
  throw error instanceof Refusal ? invalid(`The mandate is not genuine. ${error.message}`) : error;
}

async function issuerKey(call: Call, parts: CompactJws): Promise<PublicJwk | undefined> {
  const { iss } = parts.claims;
  if (iss === WALLET_ISSUER) return ourKey(call.keys, parts);
  const authority = isPlainName(iss) ? await findIssuer(call.read, call.sandbox.id, 'authority', iss) : undefined;
  if (!authority || authority.revoked)
    throw invalid(`The mandate's issuer, ${quoted(iss)}, is not an authority that the owner trusts.`);
  return keyOfAuthority(authority.keys, parts.header.kid);
}

async function genuineClaims(call: Call, jws: string): Promise<Claims> {
  let parts: CompactJws;
  try {
    parts = readCredential(jws);
    checkHeader(parts, JWS_TYPE.mandate, OUTSIDE_ALGORITHMS);
  } catch (error) {
    notGenuine(error);
  }
  const key = await issuerKey(call, parts);
  if (!key || !(await signatureHolds(jws, parts, key))) throw invalid("The mandate's signature is not its issuer's.");
  const parsed = claimsSchema.safeParse(parts.claims);
  if (!parsed.success)
    throw invalid(`The mandate's claim ${String(parsed.error.issues[0]?.path[0])} is missing or malformed.`);
  if (parsed.data.sandbox !== call.sandbox.id) throw invalid('The mandate was issued for another sandbox.');
  const { nbf } = parsed.data;
  const now = epochSeconds(call.now());
  if (nbf !== undefined && nbf > now) throw invalid(`The mandate's nbf is ${nbf}, and it is ${now} in this sandbox.`);
  return parsed.data;
}

function checkHolder({ cnf, sub, client_id }: Claims, caller: Caller): void {
  if (client_id !== caller.oauthClient) throw invalid('The mandate and this call are not from the same OAuth client.');
  if (cnf && cnf.jkt !== caller.keyThumbprint)
    throw invalid('The mandate is bound to a key that did not sign this call.');
  if (!cnf && !client_id && !(['token', 'owner'].includes(caller.kind) && caller.name === sub)) {
    throw invalid(
      `The mandate is for the agent token of ${quoted(sub)}. For an envelope it must name the key in cnf.jkt.`,
    );
  }
}

function register(unit: UnitOfWork, id: string, claims: Claims): Promise<MandateRow> {
  const { iss: issuer, sub: subject, aud, exp, cap_minor, currency, quote_hash: quoteHash } = claims;
  const delegated = { issuer, quoteHash, expiresAt: new Date(exp * SECOND_MS) };
  return createMandate(unit, id, {
    cap_minor,
    currency,
    subject,
    merchants: [aud],
    max_uses: 1,
    expires_in: 0,
    delegated,
  });
}

/** Step 6 for a mandate that an authority signed. Its row is what makes it buy once, so an outside one gets a row at first sight. */
export async function delegatedMandate(call: Call, caller: Caller, jws: string): Promise<MandateRow> {
  const claims = await genuineClaims(call, jws);
  checkHolder(claims, caller);
  const id =
    claims.iss === WALLET_ISSUER
      ? claims.jti
      : `mdt_${hashJson([claims.sandbox, claims.iss, claims.jti]).slice(0, 32)}`;
  const mandate = await mandateRow(call, id, (unit) => register(unit, id, claims));

  const isSame =
    mandate.subject === claims.sub &&
    merchantsOf(mandate)?.[0] === claims.aud &&
    mandate.quoteHash === claims.quote_hash &&
    mandate.capMinor === claims.cap_minor * factorFor(rescaledOf(call.sandbox), mandate.currency, mandate.seq) &&
    mandate.currency === claims.currency;
  if (!isSame) throw invalid(`The jti ${quoted(claims.jti)} already names a mandate with other terms.`);
  return mandate;
}

/** The wallet's mandate, for one quote and one holder. Only an approved consent may lead here. */
export async function issueWalletMandate(
  unit: CallUnit,
  terms: Pick<Claims, 'sub' | 'aud' | 'cap_minor' | 'currency' | 'quote_hash' | 'cnf' | 'client_id'>,
): Promise<{ row: MandateRow; jws: string }> {
  const claims: Claims = {
    ...terms,
    iss: WALLET_ISSUER,
    jti: unit.call.newId('mdt'),
    iat: epochSeconds(unit.now),
    exp: epochSeconds(addSeconds(unit.now, WALLET_SECONDS)),
    sandbox: unit.sandbox.id,
  };
  return {
    row: await register(unit, claims.jti, claims),
    jws: signJws(unit.call.keys.signing, JWS_TYPE.mandate, claims),
  };
}
