import { DAY_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { withoutCards } from '@/lib/base/secrets';
import { sha256Hex } from '@/lib/crypto/hash';
import type { Reader, TaskRow } from '@/lib/db/client';
import { pruning } from '@/lib/db/prune';
import type { AnswerStore, CallKey, Outcome } from '@/lib/kernel/invocation';
import { type Core, commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import { stateOf, type TaskRecord } from './task-record';

const OPEN = 'TASK_STATE_AUTH_REQUIRED';
const RESUMED = 'TASK_STATE_WORKING';

export interface TaskScope {
  sandboxId: string;
  agentId: string;
}

export function openTask(core: Core, row: Pick<TaskRow, 'sealed'>): TaskRecord {
  return JSON.parse(core.vault.unsealBytes(row.sealed)) as TaskRecord;
}

function columnsOf(core: Core, record: TaskRecord): Pick<TaskRow, 'state' | 'sealed' | 'updatedAt' | 'storedAt'> {
  return {
    state: record.state,
    sealed: core.vault.sealBytes(JSON.stringify(withoutCards(record))),
    updatedAt: new Date(record.at),
    storedAt: core.clock(),
  };
}

/** Stores one message's task inside the unit that answers it. */
export class TaskAnswers implements AnswerStore {
  private readonly records = new Map<Outcome, TaskRecord>();
  /** The latest look-up that found nothing. A unit need not repeat its own. */
  private missed: { db: Reader; retryKey: string | undefined } | undefined;

  constructor(
    private readonly core: Core,
    private readonly scope: TaskScope,
    private readonly task: Pick<TaskRecord, 'id' | 'contextId' | 'history'>,
    private readonly message: { id: string; isFollowUp: boolean },
  ) {}

  async recall(db: Reader, callKey: CallKey): Promise<Outcome | undefined> {
    const retryKey = this.retryKey(callKey);
    const row = retryKey === undefined ? null : await db.task.findUnique({ where: { retryKey } });
    if (!row) {
      this.missed = { db, retryKey };
      return undefined;
    }
    const record = openTask(this.core, row);
    this.records.set(record.outcome, record);
    return record.outcome;
  }

  async keep(unit: UnitOfWork, callKey: CallKey, outcome: Outcome): Promise<void> {
    const record = this.recordFor(outcome, unit.now);
    const key = outcome.ok || !outcome.error.retryable ? this.retryKey(callKey) : undefined;
    const isFree = key === undefined || (this.missed?.db === unit.db && this.missed.retryKey === key);
    const taken = !isFree && (await unit.db.task.count({ where: { retryKey: key } })) > 0;
    const columns = {
      retryKey: taken ? undefined : key,
      actor: callKey.caller?.actor,
      ...columnsOf(this.core, record),
    };
    if (this.message.isFollowUp) {
      // Of follow-ups that race, a success is the one to keep: its change has been made.
      const state = outcome.ok ? { not: 'TASK_STATE_COMPLETED' } : RESUMED;
      await unit.db.task.updateMany({ where: { id: record.id, state }, data: columns });
    } else {
      await unit.db.task.createMany({
        data: { id: record.id, contextId: record.contextId, ...this.scope, ...columns },
      });
    }
  }

  /** The task that was stored with this outcome, or one made now for an outcome that couldn't be stored. */
  recordFor(outcome: Outcome, now: Date): TaskRecord {
    const record = this.records.get(outcome) ?? {
      state: stateOf(outcome),
      at: now.toISOString(),
      outcome,
      ...this.task,
    };
    this.records.set(outcome, record);
    return record;
  }

  retryKey({ caller, fingerprint }: CallKey): string | undefined {
    const { sandboxId, agentId } = this.scope;
    return (
      caller &&
      fingerprint &&
      sha256Hex(JSON.stringify([sandboxId, agentId, caller.actor, this.message.id, fingerprint]))
    );
  }
}

/** Bars cancelling while a follow-up runs, since it may reserve money. False when the task has ended meanwhile. */
export function resumeOpenTask(core: Core, sandboxId: string, id: string): Promise<boolean> {
  return core.store.commit(sandboxId, async ({ db }) => {
    const { count } = await db.task.updateMany({
      where: { id, state: { in: [OPEN, RESUMED] } },
      data: { state: RESUMED },
    });
    return count === 1;
  });
}

/** False when the task has ended or been resumed meanwhile. */
export function cancelOpenTask(core: Core, sandboxId: string, record: TaskRecord): Promise<TaskRecord | false> {
  return commitRecorded(core, sandboxId, async (unit) => {
    const cancelled: TaskRecord = { ...record, state: 'TASK_STATE_CANCELED', at: unit.now.toISOString() };
    const { count } = await unit.db.task.updateMany({
      where: { id: record.id, state: OPEN },
      data: columnsOf(core, cancelled),
    });
    return count === 1 && cancelled;
  });
}

export const pruneTasks = pruning('task', (now) => ({
  storedAt: { lt: new Date(now.getTime() - LIMITS.taskDays * DAY_MS) },
}));
