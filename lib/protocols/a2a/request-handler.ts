import {
  type AgentCard,
  type CancelTaskRequest,
  type GetTaskRequest,
  type ListTasksRequest,
  type ListTasksResponse,
  Message,
  type SendMessageRequest,
  type StreamResponse,
  type SubscribeToTaskRequest,
  type Task,
  TaskState,
} from '@a2a-js/sdk';
import {
  ExtendedAgentCardNotConfiguredError,
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from '@a2a-js/sdk/errors';
import type { A2ARequestHandler } from '@a2a-js/sdk/server';
import { sandboxTime } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { quoted, unlessRefused } from '@/lib/base/refusal';
import type { Kernel, Requester } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Service } from '@/lib/kernel/operation';
import { listTasks } from './list-tasks';
import { helpText, type Reading, readMessage } from './read-message';
import { historyOf, isOpen, renderTask, type TaskRecord, wasEndedBy } from './task-record';
import { cancelOpenTask, openTask, resumeOpenTask, TaskAnswers, type TaskScope } from './task-store';

export const pushNotOffered = (): Error =>
  new PushNotificationNotSupportedError('Push notifications are not offered. Stream, or get the task.');

const noPush = (): Promise<never> => Promise.reject(pushNotOffered());

const lastEventOf = ({ id: taskId, contextId, status }: Task): StreamResponse => ({
  payload: { $case: 'statusUpdate', value: { taskId, contextId, status, metadata: undefined } },
});

/**
 * Stands where the SDK's default handler would, behind the SDK's transports. That one saves a task
 * after its executor has run; ours must save it in the same unit as the change that it reports.
 */
export class OperationRequestHandler implements A2ARequestHandler {
  /** A failure of ours. The SDK would show its text to the caller, so the endpoint answers instead. */
  failure: unknown;
  private readonly scope: TaskScope;

  constructor(
    private readonly kernel: Kernel,
    private readonly service: Service,
    private readonly requester: Requester,
    private readonly transport: { card(): AgentCard; repairs: string[] },
  ) {
    this.scope = { sandboxId: requester.sandbox.id, agentId: service.id };
  }

  createTaskPushNotificationConfig = noPush;
  getTaskPushNotificationConfig = noPush;
  listTaskPushNotificationConfigs = noPush;
  deleteTaskPushNotificationConfig = noPush;

  async getAgentCard(): Promise<AgentCard> {
    return this.transport.card();
  }

  async getAuthenticatedExtendedAgentCard(): Promise<AgentCard> {
    throw new ExtendedAgentCardNotConfiguredError('There is no extended card. The public one is complete.');
  }

  async sendMessage({ message, configuration }: SendMessageRequest): Promise<Message | Task> {
    if (!message) throw new RequestMalformedError('params.message is missing.');
    if (configuration?.taskPushNotificationConfig) return noPush();
    const now = sandboxTime(this.requester.sandbox, this.kernel.clock());
    const named = message.taskId ? await this.load(message.taskId) : undefined;
    if (named && wasEndedBy(named, message)) return renderTask(named, configuration?.historyLength);
    const earlier = named && (await this.resume(named, message));
    const contextId = earlier?.contextId ?? (message.contextId || this.kernel.newId('ctx'));

    const reading = this.latestReading([...(earlier ? historyOf(earlier) : []), message], now);
    if (!reading) {
      const parts = [{ text: helpText(this.service, now) }];
      return Message.fromJSON({ messageId: this.kernel.newId('msg'), contextId, role: 'ROLE_AGENT', parts });
    }

    const id = earlier?.id ?? this.kernel.newId('task');
    const history = [...(earlier?.history ?? []), Message.toJSON({ ...message, taskId: id, contextId })];
    // The first message stays, because a bare follow-up means "try that again".
    if (history.length > LIMITS.taskHistory) history.splice(1, 1);
    const answers = new TaskAnswers(
      this.kernel,
      this.scope,
      { id, contextId, history },
      { id: message.messageId, isFollowUp: earlier !== undefined },
    );
    const { service, requester } = this;
    const repairs = [...this.transport.repairs, ...reading.repairs];
    const outcome = await invoke(this.kernel, {
      requester,
      protocol: 'a2a',
      service,
      asked: reading.asked,
      repairs,
      answers,
    });
    return renderTask(answers.recordFor(outcome, now), configuration?.historyLength);
  }

  /** Nothing is sent until the outcome is on disk, so no event can describe a task that a crash would lose. */
  async *sendMessageStream(params: SendMessageRequest): AsyncGenerator<StreamResponse, void, undefined> {
    const result = await this.sendMessage(params);
    if ('messageId' in result) {
      yield { payload: { $case: 'message', value: result } };
      return;
    }
    const ids = { taskId: result.id, contextId: result.contextId, metadata: undefined };
    const working = { state: TaskState.TASK_STATE_WORKING, message: undefined, timestamp: result.status?.timestamp };
    yield { payload: { $case: 'task', value: { ...result, status: working, artifacts: [] } } };
    for (const artifact of result.artifacts) {
      yield { payload: { $case: 'artifactUpdate', value: { ...ids, artifact, append: false, lastChunk: true } } };
    }
    yield lastEventOf(result);
  }

  async getTask({ id, historyLength }: GetTaskRequest): Promise<Task> {
    return renderTask(await this.load(id), historyLength);
  }

  async cancelTask({ id }: CancelTaskRequest): Promise<Task> {
    const record = await this.load(id);
    if (record.state === 'TASK_STATE_CANCELED') return renderTask(record);
    const cancelled = isOpen(record) && (await this.guarded(cancelOpenTask(this.kernel, this.scope.sandboxId, record)));
    if (!cancelled)
      throw new TaskNotCancelableError(`Task ${id} has ended or is being carried out, so it cannot be cancelled.`);
    return renderTask(cancelled);
  }

  async *resubscribe({ id }: SubscribeToTaskRequest): AsyncGenerator<StreamResponse, void, undefined> {
    const record = await this.load(id);
    if (!isOpen(record)) throw new UnsupportedOperationError(`Task ${id} has ended. Get it instead.`);
    // An open task moves only when its caller sends a follow-up, so there is nothing to wait for.
    const task = renderTask(record);
    yield { payload: { $case: 'task', value: task } };
    yield lastEventOf(task);
  }

  async listTasks(params: ListTasksRequest): Promise<ListTasksResponse> {
    return this.guarded(listTasks(this.kernel, this.scope, await this.actor('live'), params));
  }

  private latestReading(messages: Message[], now: Date): Reading | undefined {
    const readings = messages.map((message) => readMessage(this.service, message, now));
    // In a follow-up, stray data such as {"approved": true} is chatter, not a new request.
    return readings.findLast((reading) => reading?.asked.operation ?? reading?.isSeveral) ?? readings.at(-1);
  }

  private async resume(record: TaskRecord, { taskId, contextId }: Message): Promise<TaskRecord> {
    if (contextId && contextId !== record.contextId)
      throw new RequestMalformedError(`contextId is not the context of task ${taskId}.`);
    if (!isOpen(record) || !(await this.guarded(resumeOpenTask(this.kernel, this.scope.sandboxId, taskId)))) {
      throw new UnsupportedOperationError(
        `Task ${taskId} has ended. Get it to read its answer, or send a message with no taskId.`,
      );
    }
    return record;
  }

  /** A credential that doesn't hold identifies nobody, and so opens only what an anonymous caller could. */
  private async actor(standing: 'live' | 'live-or-buyer'): Promise<string | undefined> {
    const signedFor = standing === 'live' ? { action: 'ListTasks', input: {} } : undefined;
    const identifying = unlessRefused(() => this.kernel.identify(this.requester, signedFor));
    const caller = await this.guarded(identifying);
    // A lapsed mandate may still get a task whose id it knows. It may not list: a task's history can hold live mandates.
    return caller?.lapse && !(standing === 'live-or-buyer' && caller.mandateId) ? undefined : caller?.actor;
  }

  private async load(id: string): Promise<TaskRecord> {
    if (typeof id !== 'string' || id === '') throw new RequestMalformedError("params.id must be a task's id.");
    const row = await this.guarded(this.kernel.store.read.task.findUnique({ where: { id, ...this.scope } }));
    if (!row || (row.actor !== null && row.actor !== (await this.actor('live-or-buyer')))) {
      throw new TaskNotFoundError(
        `There is no task ${quoted(id)} for this caller. Tasks are kept for ${LIMITS.taskDays} days.`,
      );
    }
    return openTask(this.kernel, row);
  }

  private async guarded<T>(work: PromiseLike<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof RequestMalformedError)) this.failure = error;
      throw error;
    }
  }
}
