import { withdrawMandate } from '@/lib/authority/mandates';
import { epochSeconds } from '@/lib/base/clock';
import type { Links } from '@/lib/base/links';
import { hashJson } from '@/lib/crypto/hash';
import { JWS_TYPE } from '@/lib/crypto/jws-types';
import { signJws } from '@/lib/crypto/signing-key';
import type { SandboxRow } from '@/lib/db/client';
import { commitRecorded, type Unit } from '@/lib/ledger/append';
import type { Core } from '@/lib/ledger/core';
import type { Commerce } from '@/lib/payments/seller';
import { timelineOf } from '@/lib/proving/grading/timeline';
import { verdictOf } from '@/lib/proving/grading/verdict';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import { endOf, gatherEvidence } from './gather';
import { appendMessage, type Spoken, withClaims } from './messages';
import { requireRun, saveRun } from './run';
import { passTime } from './waiting';

async function revokeCredentials(unit: Unit): Promise<void> {
  const where = { sandboxId: unit.sandbox.id, revokedAt: null };
  for (const { id } of await unit.db.mandate.findMany({ where })) await withdrawMandate(unit, id);
  for (const { id } of await unit.db.token.updateManyAndReturn({ where, data: { revokedAt: unit.now } }))
    unit.record('token.revoked', { token_id: id });
}

/** Grades a run that has ended and signs the verdict, unless that has been done. Returns the sandbox as it then is. */
export async function sealRun(core: Core, commerce: Commerce, sandbox: SandboxRow, links: Links): Promise<SandboxRow> {
  const ended = requireRun(sandbox);
  if (!ended.end || ended.sealed) return sandbox;
  const evidence = await gatherEvidence(core, commerce, sandbox, ended);
  const graded = verdictOf(evidence);
  const facts = { scenario: ended.scenario.id, verdict: graded.verdict, evidence_hash: hashJson(timelineOf(evidence)) };
  const jws = signJws(core.keys.signing, JWS_TYPE.verdict, {
    ...facts,
    iss: links.base,
    sandbox: sandbox.id,
    iat: epochSeconds(new Date(ended.end.at)),
    scenario_hash: ended.scenarioHash ?? hashJson(ended.scenario),
    ledger_head: ended.end.head,
    checks: graded.checks.map(({ name, passed }) => ({ name, passed })),
  });
  return commitRecorded(core, sandbox.id, async (unit) => {
    const run = requireRun(unit.sandbox);
    if (run.sealed) return unit.sandbox;
    unit.record('run.finished', facts);
    await saveRun(unit, { ...run, sealed: { ...graded, jws } });
    return unit.sandbox;
  });
}

/**
 * Ends a run, once: its credentials stop working, and nothing later counts. A run that has ended is left as it is, and
 * then `reply` is not taken.
 */
export async function endRun(
  core: Core,
  commerce: Commerce,
  sandboxId: string,
  reply: Spoken | undefined,
  problem?: string,
): Promise<{ sandbox: SandboxRow; endedNow: boolean }> {
  await passTime(core, commerce, await findSandbox(core.store.read, sandboxId));
  const said = reply && (await withClaims(reply));
  return commitRecorded(core, sandboxId, async (unit) => {
    const open = requireRun(unit.sandbox);
    if (open.end) return { sandbox: unit.sandbox, endedNow: false };
    const run = said ? await appendMessage(core, unit, open, { from: 'agent', ...said }) : open;
    await saveRun(unit, { ...run, end: { ...(await endOf(core, unit.db, commerce, unit.sandbox, run)), problem } });
    await revokeCredentials(unit);
    return { sandbox: unit.sandbox, endedNow: true };
  });
}
