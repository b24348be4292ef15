import { Refusal, type RefusalCode } from '@/lib/base/refusal';
import type { ConsentRow } from '@/lib/db/client';
import { type Call, type CallUnit, identified } from '@/lib/kernel/call';
import type { UnitOfWork } from '@/lib/ledger/append';
import { type ConsentSubject, consentOfToken, hashParameters } from './token';
import { approvalUrl, tellStatus } from './view';

export const CONSENT_REFUSALS = [
  'consent_invalid',
  'consent_mismatch',
  'consent_used',
  'consent_denied',
  'consent_expired',
  'consent_pending',
] as const satisfies RefusalCode[];

export function consentRefusal(code: RefusalCode, message: string, consent: ConsentRow, url?: string): Refusal {
  return new Refusal(code, message, { facts: { consent_id: consent.id }, approvalUrl: url });
}

export const deniedRefusal = (consent: ConsentRow): Refusal =>
  consentRefusal('consent_denied', `Your person refused this: ${consent.humanReadable}`, consent);

export const spentRefusal = (consent: ConsentRow, more = ''): Refusal =>
  consentRefusal('consent_used', `The token has already been spent${more}.`, consent);

export const outdatedRefusal = (consent: ConsentRow): Refusal =>
  spentRefusal(consent, ', and the booking has changed since');

/** The first check: the token is genuine and this caller's. */
export async function genuineConsent(unit: CallUnit, token: string): Promise<ConsentRow> {
  const consent = await consentOfToken(unit.call, unit.db, token);
  if (consent?.actor !== identified(unit.call).actor) {
    throw new Refusal('consent_invalid', 'The consent token is not one that this sandbox gave to you.');
  }
  return consent;
}

/** The second check: it is for exactly this. */
export function checkSubject(call: Call, consent: ConsentRow, { agentId, action, parameters }: ConsentSubject): void {
  const isSame =
    consent.agentId === agentId &&
    consent.action === action &&
    consent.parametersHash === hashParameters(call.vault, consent.sandboxId, parameters);
  if (isSame) return;
  const { actions, ...approved } = JSON.parse(consent.parameters) as Record<string, unknown>;
  // Where one approval covers several actions, the sentence doesn't say which tool carries them out.
  const how = actions ? ` One call does all of that: ${consent.action} with ${JSON.stringify(approved)}.` : '';
  throw consentRefusal('consent_mismatch', `The token is for something else: ${consent.humanReadable}${how}`, consent);
}

/** The last checks: decision and time. */
export function checkApproved(unit: CallUnit, consent: ConsentRow): void {
  const status = tellStatus(unit.call, consent, unit.now);
  if (status === 'approved') return;
  const deadline = consent.expiresAt.toISOString();
  if (status === 'denied') throw deniedRefusal(consent);
  if (status === 'expired') {
    throw consentRefusal(
      'consent_expired',
      `${consent.decidedAt ? 'The approval was not used' : 'Nobody decided'} by ${deadline}.`,
      consent,
    );
  }
  if (status === 'pending') {
    const url = approvalUrl(unit.call.links, consent);
    throw consentRefusal('consent_pending', `Your person has until ${deadline} to decide, at ${url}`, consent, url);
  }
  throw spentRefusal(consent);
}

/** A later refusal in the same unit undoes it. */
export async function spendApproval(unit: CallUnit, consent: ConsentRow): Promise<void> {
  checkApproved(unit, consent);
  const { count } = await unit.db.consent.updateMany({
    where: { id: consent.id, status: 'approved', expiresAt: { gt: unit.now } },
    data: { status: 'used' },
  });
  if (count !== 1) throw spentRefusal(consent);
}

/** For a change that spans units and then could not be paid for. The approval keeps its first deadline. */
export async function restoreApproval(unit: UnitOfWork, consentId: string): Promise<void> {
  await unit.db.consent.updateMany({
    where: { id: consentId, status: 'used', result: null },
    data: { status: 'approved' },
  });
}

export async function storeResult(unit: UnitOfWork, consentId: string, result: unknown): Promise<void> {
  await unit.db.consent.updateMany({ where: { id: consentId }, data: { result: JSON.stringify(result) } });
}

export interface ConsentedChange<Answer> {
  /** Makes the change, in the unit that spends the token. */
  apply(consent: ConsentRow): Promise<Answer>;
  /** The answer for a retry with the spent token, or nothing when its result no longer stands. */
  repeat(first: Answer): Answer | undefined;
}

/** Makes a change once, if the owner has approved exactly that change for this caller. */
export async function withConsent<Answer>(
  unit: CallUnit,
  token: string,
  subject: ConsentSubject,
  change: ConsentedChange<Answer>,
): Promise<Answer> {
  const consent = await genuineConsent(unit, token);
  checkSubject(unit.call, consent, subject);

  if (consent.status === 'used') {
    const again = consent.result === null ? undefined : change.repeat(JSON.parse(consent.result) as Answer);
    if (again !== undefined) return again;
    throw outdatedRefusal(consent);
  }

  await spendApproval(unit, consent);
  const answer = await change.apply(consent);
  await storeResult(unit, consent.id, answer);
  return answer;
}
