import { Message, Task } from '@a2a-js/sdk';
import { refusalKind } from '@/lib/base/refusal';
import type { Outcome } from '@/lib/kernel/invocation';

export type TaskStateName = `TASK_STATE_${'COMPLETED' | 'AUTH_REQUIRED' | 'FAILED' | 'REJECTED' | 'CANCELED'}`;

/** A task as it is stored: our own format, so that a change in the SDK can't strand old ones. */
export interface TaskRecord {
  id: string;
  contextId: string;
  state: TaskStateName;
  at: string;
  /** The caller's messages, in A2A 1.0 JSON. */
  history: unknown[];
  outcome: Outcome;
}

export function stateOf(outcome: Outcome): TaskStateName {
  if (outcome.ok) return 'TASK_STATE_COMPLETED';
  const { status } = refusalKind(outcome.error.code);
  if (status === 401 || outcome.error.approval_url !== undefined) return 'TASK_STATE_AUTH_REQUIRED';
  return status >= 500 ? 'TASK_STATE_FAILED' : 'TASK_STATE_REJECTED';
}

export const isOpen = (record: TaskRecord): boolean => record.state === 'TASK_STATE_AUTH_REQUIRED';

export function historyOf(record: TaskRecord): Message[] {
  return record.history.map((message) => Message.fromJSON(message));
}

/** Whether the message repeats the one that the task ended on, as it does when the answer was lost. */
export function wasEndedBy(record: TaskRecord, { messageId, parts }: Message): boolean {
  const last = historyOf(record).at(-1);
  const isFinal = record.state === 'TASK_STATE_COMPLETED' || record.state === 'TASK_STATE_REJECTED';
  return isFinal && last?.messageId === messageId && JSON.stringify(last.parts) === JSON.stringify(parts);
}

export function renderTask(record: TaskRecord, historyLength?: number): Task {
  const { id, contextId, state, at, history, outcome } = record;
  const refusal = !outcome.ok &&
    state !== 'TASK_STATE_CANCELED' && {
      messageId: `${id}-${history.length}`,
      taskId: id,
      contextId,
      role: 'ROLE_AGENT',
      parts: [
        { data: { error: outcome.error } },
        { text: `${outcome.error.code}: ${outcome.error.message} ${outcome.error.hint}` },
      ],
    };
  return Task.fromJSON({
    id,
    contextId,
    status: { state, timestamp: at, message: refusal || undefined },
    artifacts: outcome.ok
      ? [{ artifactId: `${id}-result`, name: 'result', parts: [{ data: outcome.output }, { text: outcome.summary }] }]
      : [],
    history: history.slice(Math.max(0, history.length - (historyLength ?? history.length))),
  });
}
