import { type ListTasksRequest, type ListTasksResponse, TaskState, taskStateToJSON } from '@a2a-js/sdk';
import { RequestMalformedError } from '@a2a-js/sdk/errors';
import type { Core } from '@/lib/ledger/append';
import { renderTask } from './task-record';
import { openTask, type TaskScope } from './task-store';

const DEFAULT_PAGE = 50;
const LARGEST_PAGE = 100;

/** One agent's tasks, newest first. An anonymous caller has none: its tasks open by id only. */
export async function listTasks(
  core: Core,
  scope: TaskScope,
  actor: string | undefined,
  params: ListTasksRequest,
): Promise<ListTasksResponse> {
  const { pageSize = DEFAULT_PAGE, pageToken, status, statusTimestampAfter, contextId, historyLength } = params;
  if (!Number.isInteger(pageSize) || pageSize < 1 || pageSize > LARGEST_PAGE) {
    throw new RequestMalformedError(`pageSize must be a whole number from 1 to ${LARGEST_PAGE}.`);
  }
  if (status === TaskState.UNRECOGNIZED)
    throw new RequestMalformedError('status must be a task state such as TASK_STATE_COMPLETED.');
  if (pageToken && !/^task_\w{1,64}$/.test(pageToken))
    throw new RequestMalformedError('pageToken must be the nextPageToken of an earlier page.');
  const since = statusTimestampAfter ? new Date(statusTimestampAfter) : undefined;
  if (since && !(since.getTime() >= 0 && since.getUTCFullYear() <= 9999))
    throw new RequestMalformedError('statusTimestampAfter must be an ISO 8601 time.');
  if (actor === undefined) return { tasks: [], nextPageToken: '', pageSize, totalSize: 0 };

  const where = {
    ...scope,
    actor,
    contextId: contextId || undefined,
    state: status ? taskStateToJSON(status) : undefined,
    updatedAt: since && { gte: since },
  };
  const { task } = core.store.read;
  const rows = await task.findMany({
    where,
    orderBy: [{ updatedAt: 'desc' }, { id: 'desc' }],
    take: pageSize + 1,
    ...(pageToken && { cursor: { id: pageToken }, skip: 1 }),
  });
  const page = rows.slice(0, pageSize);
  return {
    tasks: page.map((row) => renderTask(openTask(core, row), historyLength)),
    nextPageToken: rows.length > pageSize ? (page.at(-1)?.id ?? '') : '',
    pageSize,
    totalSize: await task.count({ where }),
  };
}
