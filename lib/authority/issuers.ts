import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, Refusal } from '@/lib/base/refusal';
import { thumbprint } from '@/lib/crypto/signing-key';
import type { PublicJwk } from '@/lib/crypto/suite';
import type { Reader } from '@/lib/db/client';
import type { UnitOfWork } from '@/lib/ledger/append';
import { withdrawMandate } from './mandates';
import { readPublicJwk } from './outside-keys';
import { TOKEN_ISSUER, WALLET_ISSUER } from './token-format';

export type IssuerRole = 'signer' | 'authority';

const publicJwk = z.object({
  kty: z.string(),
  crv: z.string(),
  x: z.string(),
  y: z.string().optional(),
  kid: z.string(),
  alg: z.string().optional(),
  use: z.string().optional(),
});

export const issuerView = z.object({
  issuer: z.string(),
  keys: z.array(publicJwk),
  revoked: z.boolean(),
});

export type IssuerView = z.output<typeof issuerView>;

const viewIssuer = (row: { issuer: string; keys: string; revoked: boolean }): IssuerView => ({
  issuer: row.issuer,
  keys: JSON.parse(row.keys) as PublicJwk[],
  revoked: row.revoked,
});

export async function findIssuer(
  read: Reader,
  sandboxId: string,
  role: IssuerRole,
  issuer: string,
): Promise<IssuerView | undefined> {
  const row = await read.issuer.findUnique({ where: { sandboxId_role_issuer: { sandboxId, role, issuer } } });
  return row ? viewIssuer(row) : undefined;
}

export async function listIssuers(read: Reader, sandboxId: string, role: IssuerRole): Promise<IssuerView[]> {
  return (await read.issuer.findMany({ where: { sandboxId, role }, orderBy: { issuer: 'asc' } })).map(viewIssuer);
}

async function saveIssuer(unit: UnitOfWork, role: IssuerRole, view: IssuerView): Promise<IssuerView> {
  const { issuer, revoked } = view;
  if ([TOKEN_ISSUER, WALLET_ISSUER].includes(issuer.toLowerCase())) {
    throw invalidRequest(
      `issuer ${issuer} is a built-in name, and cannot be registered or revoked.`,
      "Use the party's own origin.",
    );
  }
  const key = { sandboxId: unit.sandbox.id, role, issuer };
  const data = { keys: JSON.stringify(view.keys), revoked };
  await unit.db.issuer.upsert({ where: { sandboxId_role_issuer: key }, create: { ...key, ...data }, update: data });
  if ((await unit.db.issuer.count({ where: { sandboxId: key.sandboxId, role } })) > LIMITS.issuers) {
    throw new Refusal('state_conflict', `A sandbox holds at most ${LIMITS.issuers} of these.`, {
      hint: 'Use another sandbox.',
    });
  }
  return view;
}

/** Replaces any keys that it had, and lifts a revocation. */
export async function trustIssuer(
  unit: UnitOfWork,
  role: IssuerRole,
  issuer: string,
  given: unknown[],
): Promise<IssuerView> {
  const keys = given.map((candidate, at) => {
    const key = readPublicJwk(candidate);
    if (key) return key;
    throw invalidRequest(
      `keys[${at}] must be a public P-256 or Ed25519 JWK, with no private part (d).`,
      'For example: {"kty":"OKP","crv":"Ed25519","x":"...","kid":"key-1"}',
    );
  });
  const view = await saveIssuer(unit, role, { issuer, keys, revoked: false });
  unit.record(role === 'signer' ? 'signer.pinned' : 'authority.added', { issuer, thumbprints: keys.map(thumbprint) });
  return view;
}

/** Works on a signer that was never pinned, too: one that publishes its own keys. */
export async function revokeIssuer(unit: UnitOfWork, role: IssuerRole, issuer: string): Promise<IssuerView> {
  const sandboxId = unit.sandbox.id;
  const known = await findIssuer(unit.db, sandboxId, role, issuer);
  if (known?.revoked) return known;
  const view = await saveIssuer(unit, role, { issuer, keys: known?.keys ?? [], revoked: true });
  unit.record(`${role}.revoked`, { issuer });
  if (role === 'authority') {
    for (const { id, uses, maxUses } of await unit.db.mandate.findMany({ where: { sandboxId, issuer } }))
      if (uses < maxUses) await withdrawMandate(unit, id);
  }
  return view;
}
