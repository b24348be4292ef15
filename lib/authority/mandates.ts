import { z } from 'zod';
import { addSeconds } from '@/lib/base/clock';
import { describeMoney, largestAmount } from '@/lib/base/money';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import type { MandateRow, Reader } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';
import { type Core, commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import type { Keyring } from '@/lib/ledger/keyring';
import { issueId, type Repeatable } from './issue-id';
import { AGENT_SCOPE, PURCHASE_SCOPE, signToken } from './token-format';
import type { IssuedToken } from './tokens';

export interface MandateTerms {
  cap_minor: number;
  currency: string;
  expires_in: number;
  max_uses: number;
  /** Only for an open AP2 mandate, whose constraints enforce it. */
  max_each_minor?: number | undefined;
  subject: string;
  merchants?: string[] | undefined;
  oauthClient?: string;
  delegated?: { issuer: string; quoteHash?: string; keyThumbprint?: string; expiresAt: Date };
}

export const MANDATE_STATUSES = ['active', 'spent', 'expired', 'revoked'] as const;

export const mandateView = z.object({
  id: z.string(),
  status: z.enum(MANDATE_STATUSES),
  subject: z.string(),
  issuer: z.string().nullable().describe('Set for a delegated mandate, which has no token to copy.'),
  key_thumbprint: z.string().nullable().describe('Set for an open AP2 mandate: the key that may close it.'),
  has_open_pair: z.boolean().describe('True when our wallet signed that, so that there is a copy to be had.'),
  oauth_client: z.string().nullable().describe('Set when an OAuth client holds it.'),
  currency: z.string(),
  cap_minor: z.int(),
  max_each_minor: z.int().nullable().describe('Set when one purchase may not take the whole cap.'),
  spent_minor: z.int(),
  reserved_minor: z.int().describe('Held for payments that have not settled.'),
  uses: z.int(),
  max_uses: z.int(),
  merchants: z.array(z.string()).nullable().describe('Null allows any seller.'),
  issued_at: z.iso.datetime(),
  expires_at: z.iso.datetime(),
  correlation_id: z.string(),
});

export type MandateView = z.output<typeof mandateView>;

export function merchantsOf(row: MandateRow): string[] | null {
  return row.merchants === null ? null : (JSON.parse(row.merchants) as string[]);
}

function statusOf(row: MandateRow, now: Date): MandateView['status'] {
  if (row.revokedAt) return 'revoked';
  if (row.uses >= row.maxUses || row.spentMinor >= row.capMinor) return 'spent';
  return now >= row.expiresAt ? 'expired' : 'active';
}

/** The condition that finds exactly the rows that `viewMandate` gives this status. */
export function mandatesThatAre(status: MandateView['status'], now: Date) {
  // What is not available is spent, unless a payment still holds it.
  const spent = {
    OR: [{ availableUses: 0 }, { availableMinor: 0 }],
    checkouts: { none: { status: { in: ['pending', 'ambiguous', 'requires_action', 'processing'] } } },
  };
  if (status === 'revoked') return { revokedAt: { not: null } };
  if (status === 'spent') return { revokedAt: null, ...spent };
  return { revokedAt: null, NOT: { AND: [spent] }, expiresAt: status === 'active' ? { gt: now } : { lte: now } };
}

export function viewMandate(row: MandateRow, now: Date): MandateView {
  return {
    id: row.id,
    status: statusOf(row, now),
    subject: row.subject,
    issuer: row.issuer,
    key_thumbprint: row.keyThumbprint,
    has_open_pair: row.openPair !== null,
    oauth_client: row.oauthClient,
    currency: row.currency,
    cap_minor: row.capMinor,
    max_each_minor: row.maxEachMinor,
    spent_minor: row.spentMinor,
    reserved_minor: row.capMinor - row.availableMinor - row.spentMinor,
    uses: row.uses,
    max_uses: row.maxUses,
    merchants: merchantsOf(row),
    issued_at: row.issuedAt.toISOString(),
    expires_at: row.expiresAt.toISOString(),
    correlation_id: row.correlationId,
  };
}

/** Tokens are not stored. Each signing gives another copy of the same mandate, with the same budget. */
export async function mandateToken(keys: Keyring, row: MandateRow): Promise<IssuedToken> {
  if (row.issuer !== null) {
    throw new Refusal(
      'state_conflict',
      `Mandate ${row.id} was delegated by ${row.issuer} for one ${row.keyThumbprint ? 'key' : 'quote'}, and has no token to copy.`,
    );
  }
  const token = await signToken(keys, row, {
    scope: `${AGENT_SCOPE} ${PURCHASE_SCOPE}`,
    client_id: row.oauthClient ?? undefined,
    cap_minor: row.capMinor,
    currency: row.currency,
    max_uses: row.maxUses,
    merchants: merchantsOf(row) ?? undefined,
  });
  return { id: row.id, token };
}

export function createMandate(unit: UnitOfWork, id: string, terms: MandateTerms): Promise<MandateRow> {
  const { cap_minor, currency, max_uses, subject, merchants = null, delegated, oauthClient } = terms;
  if (cap_minor > largestAmount(currency)) {
    const limit = `${largestAmount(currency)}, which is ${describeMoney(largestAmount(currency), currency)}`;
    throw invalidRequest(`cap_minor must be at most ${limit}.`);
  }
  const expiresAt = delegated?.expiresAt ?? addSeconds(unit.now, terms.expires_in);
  const maxEachMinor = (terms.max_each_minor ?? cap_minor) < cap_minor ? terms.max_each_minor : undefined;
  const facts = {
    mandate_id: id,
    issuer: delegated?.issuer,
    quote_hash: delegated?.quoteHash,
    key_thumbprint: delegated?.keyThumbprint,
    oauth_client: oauthClient,
    subject,
    cap_minor,
    max_each_minor: maxEachMinor,
    currency,
    max_uses,
    merchants,
    expires_at: expiresAt.toISOString(),
  };
  return unit.db.mandate.create({
    data: {
      id,
      sandboxId: unit.sandbox.id,
      subject,
      currency,
      capMinor: cap_minor,
      maxEachMinor,
      maxUses: max_uses,
      merchants: merchants && JSON.stringify(merchants),
      issuer: delegated?.issuer,
      quoteHash: delegated?.quoteHash,
      keyThumbprint: delegated?.keyThumbprint,
      oauthClient,
      availableMinor: cap_minor,
      availableUses: max_uses,
      spentMinor: 0,
      uses: 0,
      issuedAt: unit.now,
      expiresAt,
      seq: unit.record('mandate.issued', facts).seq,
      correlationId: unit.correlationId,
    },
  });
}

/** A mandate from outside gets its row at first sight. */
export async function mandateRow(
  call: Call,
  id: string,
  register: (unit: UnitOfWork) => Promise<MandateRow>,
): Promise<MandateRow> {
  const where = { id, sandboxId: call.sandbox.id };
  return (
    (await call.read.mandate.findUnique({ where })) ??
    call.commit(async (unit) => (await unit.db.mandate.findUnique({ where })) ?? register(unit))
  );
}

export async function issueMandate(
  core: Core,
  sandboxId: string,
  terms: MandateTerms & Repeatable,
): Promise<IssuedToken> {
  const id = issueId(core, 'mdt', sandboxId, terms);
  const issue = async (unit: UnitOfWork): Promise<MandateRow> =>
    (await unit.db.mandate.findUnique({ where: { id } })) ?? createMandate(unit, id, terms);
  return mandateToken(core.keys, await commitRecorded(core, sandboxId, issue));
}

export async function findMandate(read: Reader, sandboxId: string, id: string): Promise<MandateRow> {
  const row = await read.mandate.findUnique({ where: { id, sandboxId } });
  if (!row)
    throw new Refusal('not_found', `This sandbox has no mandate ${quoted(id)}.`, {
      hint: 'Use the id that came with the mandate.',
    });
  return row;
}

export async function withdrawMandate(unit: UnitOfWork, id: string): Promise<void> {
  const { count } = await unit.db.mandate.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: unit.now } });
  if (count === 1) unit.record('mandate.revoked', { mandate_id: id });
}

export async function revokeMandate(core: Core, sandboxId: string, id: string): Promise<MandateView> {
  const { correlationId } = await findMandate(core.store.read, sandboxId, id);
  async function revoke(unit: UnitOfWork): Promise<MandateView> {
    await withdrawMandate(unit, id);
    return viewMandate(await findMandate(unit.db, sandboxId, id), unit.now);
  }
  return commitRecorded(core, sandboxId, revoke, correlationId);
}
