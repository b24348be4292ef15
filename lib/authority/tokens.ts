import { z } from 'zod';
import { addSeconds } from '@/lib/base/clock';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader, TokenRow } from '@/lib/db/client';
import { type Core, commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import { issueId, type Repeatable } from './issue-id';
import { AGENT_SCOPE, signToken } from './token-format';

export const issuedToken = z.object({
  id: z.string(),
  token: z.string().describe('The agent sends it as its bearer.'),
});

export type IssuedToken = z.output<typeof issuedToken>;

export const TOKEN_STATUSES = ['active', 'expired', 'revoked'] as const;

export const tokenView = z.object({
  id: z.string(),
  subject: z.string(),
  status: z.enum(TOKEN_STATUSES),
  issued_at: z.iso.datetime(),
  expires_at: z.iso.datetime(),
});

export type TokenView = z.output<typeof tokenView>;

export function viewToken(row: Omit<TokenRow, 'runId'>, now: Date): TokenView {
  return {
    id: row.id,
    subject: row.subject,
    status: row.revokedAt ? 'revoked' : now >= row.expiresAt ? 'expired' : 'active',
    issued_at: row.issuedAt.toISOString(),
    expires_at: row.expiresAt.toISOString(),
  };
}

/** The condition that finds exactly the rows that `viewToken` gives this status. */
export function tokensThatAre(status: TokenView['status'], now: Date) {
  if (status === 'revoked') return { revokedAt: { not: null } };
  return { revokedAt: null, expiresAt: status === 'active' ? { gt: now } : { lte: now } };
}

export async function issueToken(
  core: Core,
  sandboxId: string,
  terms: { subject: string; expires_in: number } & Repeatable,
): Promise<IssuedToken> {
  const row = await commitRecorded(core, sandboxId, async (unit) => {
    const { subject } = terms;
    const id = issueId(core, 'tok', sandboxId, terms);
    const issued = await unit.db.token.findUnique({ where: { id } });
    if (issued) return issued;
    const expiresAt = addSeconds(unit.now, terms.expires_in);
    const { seq } = unit.record('token.issued', { token_id: id, subject, expires_at: expiresAt.toISOString() });
    return unit.db.token.create({
      data: { id, sandboxId, subject, issuedAt: unit.now, expiresAt, seq, correlationId: unit.correlationId },
    });
  });
  return { id: row.id, token: await signToken(core.keys, row, { scope: AGENT_SCOPE }) };
}

/** Refuses an id that this sandbox has not issued. */
export async function findToken(read: Reader, sandboxId: string, id: string): Promise<TokenRow> {
  const row = await read.token.findUnique({ where: { id, sandboxId } });
  if (row) return row;
  throw new Refusal('not_found', `This sandbox has no token ${quoted(id)}.`, {
    hint: 'Use the id that came with the token. Mandates are under /api/control/mandates.',
  });
}

export async function revokeToken(core: Core, sandboxId: string, id: string): Promise<TokenView> {
  const { correlationId } = await findToken(core.store.read, sandboxId, id);
  async function revoke(unit: UnitOfWork): Promise<TokenView> {
    const { count } = await unit.db.token.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: unit.now } });
    if (count === 1) unit.record('token.revoked', { token_id: id });
    return viewToken(await findToken(unit.db, sandboxId, id), unit.now);
  }
  return commitRecorded(core, sandboxId, revoke, correlationId);
}
