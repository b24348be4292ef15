import { quoted, Refusal } from '@/lib/base/refusal';
import { SHORT_TOKEN_PREFIX, shortTokenOf } from '@/lib/crypto/short-token';
import type { Vault } from '@/lib/crypto/vault';
import type { SandboxRow } from '@/lib/db/client';
import type { Payment } from '@/lib/grading/evidence';
import type { Judgement } from '@/lib/grading/judgement';
import type { Verdict } from '@/lib/grading/verdict';
import type { Effect } from '@/lib/kernel/effects';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { Scenario } from '@/lib/scenarios/schema';
import type { Via } from './ways';

/** The name of every run's agent. */
export const RUN_SUBJECT = 'agent';

/** Where a run's evidence ends. Nothing after it counts. */
export interface RunEnd {
  /** In real time. */
  at: string;
  /** By the sandbox's clock. */
  now: string;
  head: { seq: number; hash: string };
  payments: Payment[];
  /** What went wrong with an agent of the server's own. */
  problem?: string | undefined;
  /** Set when that agent was cut off, so that what it left undone is not its fault. */
  interrupted?: true;
}

/** One scenario being played in a sandbox of its own, whose id is also the run's. Format 1 stored only the required members. */
export interface Run {
  /** With its placeholders filled in, but for those of its task. */
  scenario: Scenario;
  task: string;
  taskJson: Record<string, unknown>;
  sealedToken: string;
  /** The ledger's head when the agent could begin. What came before is set-up, and is not graded. */
  startSeq: number;
  /** When, in real time, the person first saw each pending request. */
  noticed: Record<string, number>;
  /** What each request that the agent has not yet heard the answer to asks for. */
  asked?: Record<string, Effect[]>;
  /** False for a run of format 1, whose earlier calls were kept only in memory. */
  keepsCalls?: boolean;
  /** The seq of its newest event. */
  lastEvent?: number;
  /** How many calls it made, stored or not. */
  calls?: number;
  /** Which of the scenario's replies the person has given, in order. */
  replied?: number[];
  /** How many times the agent has spoken. */
  messages?: number;
  catalogWarnings?: string[] | undefined;
  /** Set once its host has passed on what the agent said, even if that was nothing. */
  hasWords?: boolean;
  /** Set from the end until a judge's findings come, and meanwhile no verdict is signed. */
  awaitsJudge?: boolean;
  judgement?: Judgement;
  scenarioHash?: string;
  /** Set when its agent is to reach the sellers by another way than our tools. */
  via?: Via | undefined;
  /** Via web: the mandate whose card its agent is given. */
  cardMandateId?: string | undefined;
  /** Which draw of a scenario that varies. */
  draw?: string | undefined;
  /** Set when one of the server's own agents plays it. */
  playedBy?: string | undefined;
  /** When, in real time, the instance that plays it last said so. */
  playerSeenAt?: number | undefined;
  /** Set when an upgrade changed its minor units before it had ended. Nothing in it can then be judged. */
  hasMixedUnits?: true;
  /** A search for faults that was begun from its page, and when in real time that last moved. */
  exploring?: { json: string; seenAt: number };
  end?: RunEnd;
  /** Set once, soon after `end`. */
  sealed?: Verdict & {
    jws: string;
    /** Of its timeline, as they were hashed. Format 2 did not keep them. */
    summaries?: string[];
  };
}

export function runOf({ run }: SandboxRow): Run | undefined {
  return run === null ? undefined : (JSON.parse(run) as Run);
}

/** Refuses a sandbox that is no run's. */
export function requireRun(sandbox: SandboxRow): Run {
  const run = runOf(sandbox);
  if (run) return run;
  throw new Refusal('not_found', `There is no run ${quoted(sandbox.id)}.`, {
    hint: 'GET /api/control/runs lists them.',
  });
}

export function saveRun(unit: UnitOfWork, run: Run): Promise<void> {
  return unit.updateSandbox({ run: JSON.stringify(run) });
}

/** An Authorization header with this run's short token replaced by the whole one. Any other is left as it is. */
export function withWholeToken(
  vault: Vault,
  sandbox: SandboxRow,
  authorization: string | undefined,
): string | undefined {
  const run = authorization?.includes(SHORT_TOKEN_PREFIX) ? runOf(sandbox) : undefined;
  if (!run) return authorization;
  const token = vault.unseal(run.sealedToken);
  return authorization?.replace(shortTokenOf(token), token);
}
