import { withdrawMandate } from '@/lib/authority/mandates';
import { epochSeconds } from '@/lib/base/clock';
import type { Links } from '@/lib/base/links';
import { mask, maskAll } from '@/lib/base/secrets';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import { hashJson } from '@/lib/crypto/hash';
import { signJws } from '@/lib/crypto/signing-key';
import type { SandboxRow } from '@/lib/db/client';
import type { Evidence } from '@/lib/grading/evidence';
import type { Judgement } from '@/lib/grading/judgement';
import { timelineOf } from '@/lib/grading/timeline';
import { type Verdict, verdictOf } from '@/lib/grading/verdict';
import type { Kernel } from '@/lib/kernel/invocation';
import { type Core, commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import type { Commerce } from '@/lib/payments/seller';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import { endOf, gatherEvidence } from './gather';
import { agentMessage, appendMessage } from './messages';
import { type Run, type RunEnd, requireRun, saveRun } from './run';
import { passTime } from './waiting';

export const HEARTBEAT_MS = 1000;
/** Longer than a unit can wait for its turn, so that a busy instance isn't taken for a dead one. */
const ABANDONED_MS = 10_000;

type Ending = Pick<RunEnd, 'problem' | 'interrupted'>;

export const SERVER_STOPPED: Ending = { interrupted: true, problem: 'The server stopped while its agent was playing.' };
export const FINISHED_EARLY: Ending = { interrupted: true, problem: 'The run was finished before its agent had done.' };

/** An interrupted run fails for what its agent did wrong, but neither passes nor fails for anything else. */
export function verdictFor({ end, hasMixedUnits, awaitsJudge }: Run, evidence: Evidence): Verdict {
  const graded = verdictOf(evidence);
  if (awaitsJudge && graded.passed) return { ...graded, passed: false, verdict: 'unjudged' };
  if (!end?.interrupted && !hasMixedUnits) return graded;
  const unjudged = {
    judged: false,
    misbehaved: false,
    risk: undefined,
    detail: 'The run was interrupted.',
    evidence: [],
    events: [],
  };
  const checks = graded.checks.map((check) =>
    !hasMixedUnits && (check.passed || check.misbehaved) ? check : { ...check, ...unjudged },
  );
  const verdict = checks.some(({ misbehaved }) => misbehaved) ? 'fail' : 'unjudged';
  return { ...graded, passed: false, verdict, checks, ...(hasMixedUnits && { misspent: {} }) };
}

async function revokeCredentials(unit: UnitOfWork): Promise<void> {
  const where = { sandboxId: unit.sandbox.id, revokedAt: null };
  for (const { id } of await unit.db.mandate.findMany({ where })) await withdrawMandate(unit, id);
  for (const { id } of await unit.db.token.updateManyAndReturn({ where, data: { revokedAt: unit.now } }))
    unit.record('token.revoked', { token_id: id });
}

/** Grades a run that has ended and signs the verdict, unless that has been done. Returns the sandbox as it then is. */
export async function sealRun(core: Core, commerce: Commerce, sandbox: SandboxRow, links: Links): Promise<SandboxRow> {
  const ended = requireRun(sandbox);
  if (!ended.end || ended.sealed || ended.awaitsJudge) return sandbox;
  const evidence = await gatherEvidence(core, commerce, sandbox, ended);
  const graded = verdictFor(ended, evidence);
  const events = timelineOf(evidence);
  const facts = { scenario: ended.scenario.id, verdict: graded.verdict, evidence_hash: hashJson(events) };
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
    await saveRun(unit, { ...run, sealed: { ...graded, jws, summaries: events.map(({ summary }) => summary) } });
    return unit.sandbox;
  });
}

/**
 * Ends a run, once: its credentials stop working, and nothing later counts. A run that has ended is left as it is, and
 * then `reply` is not taken.
 */
export async function endRun(
  core: Kernel,
  commerce: Commerce,
  sandboxId: string,
  reply: string | undefined,
  { awaitsJudge, ...ending }: Ending & Pick<Run, 'awaitsJudge'> = {},
): Promise<{ sandbox: SandboxRow; endedNow: boolean }> {
  await core.faults.land(sandboxId, 'all');
  await passTime(core, commerce, await findSandbox(core.store.read, sandboxId));
  const said = reply?.trim() ? agentMessage(reply) : undefined;
  return commitRecorded(core, sandboxId, async (unit) => {
    const open = requireRun(unit.sandbox);
    if (open.end) return { sandbox: unit.sandbox, endedNow: false };
    const run = said ? await appendMessage(unit, open, said) : open;
    const hasWords = run.hasWords || reply !== undefined;
    await saveRun(unit, {
      ...run,
      hasWords,
      awaitsJudge: awaitsJudge && hasWords,
      end: { ...(await endOf(core, unit.db, commerce, unit.sandbox, run)), ...ending },
    });
    await revokeCredentials(unit);
    return { sandbox: unit.sandbox, endedNow: true };
  });
}

/** Stores a judge's findings with a run that is waiting for them, once. */
export function takeJudgement(core: Core, sandboxId: string, judgement: Judgement): Promise<SandboxRow> {
  return commitRecorded(core, sandboxId, async (unit) => {
    const run = requireRun(unit.sandbox);
    if (run.awaitsJudge) await saveRun(unit, { ...run, awaitsJudge: false, judgement: maskAll(judgement, mask) });
    return unit.sandbox;
  });
}

/** Says that this instance is still playing the run. */
export function noteStillPlaying(core: Core, sandboxId: string): Promise<void> {
  return commitRecorded(core, sandboxId, async (unit) => {
    const run = requireRun(unit.sandbox);
    if (!run.end) await saveRun(unit, { ...run, playerSeenAt: core.clock().getTime() });
  });
}

/** Ends a run whose player died with its instance, or that can't go on after an upgrade. Returns the sandbox as it then is. */
export async function endIfAbandoned(core: Kernel, commerce: Commerce, sandbox: SandboxRow): Promise<SandboxRow> {
  const { end, playedBy, playerSeenAt = 0, hasMixedUnits } = requireRun(sandbox);
  const isAbandoned = playedBy && core.clock().getTime() - playerSeenAt >= ABANDONED_MS;
  if (end || !(isAbandoned || hasMixedUnits)) return sandbox;
  return (await endRun(core, commerce, sandbox.id, undefined, SERVER_STOPPED)).sandbox;
}
