import { isRecord } from '@/lib/base/json';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import type { Invocation, Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Operation, Service } from '@/lib/kernel/operation';
import { findOperation, nameRepairs } from '@/lib/kernel/text-command';
import { readJsonBody } from '@/lib/protocols/http/body';
import { json, refusalResponse } from '@/lib/protocols/http/respond';
import type { ApiRequest, RouteContext } from '@/lib/protocols/http/route';

export type Reading = Pick<Invocation, 'asked' | 'repairs'>;

/** A request that can't be read is still a call, so its refusal goes through the pipeline too. */
export function unreadable(refusal: unknown, operation?: Operation): Reading {
  if (!(refusal instanceof Refusal)) throw refusal;
  return { asked: { operation, refusal } };
}

export const askedInBody = (request: ApiRequest, operation: Operation): Promise<Reading> =>
  readJsonBody(request).then(
    ({ value, repairs }) => ({ asked: { operation, input: value }, repairs }),
    (refusal) => unreadable(refusal, operation),
  );

/** The output with a 200, or the refusal with its own status. */
export async function answerRest(
  kernel: Kernel,
  service: Service,
  { requester }: RouteContext,
  reading: Reading,
): Promise<Response> {
  const outcome = await invoke(kernel, { requester, protocol: 'rest', service, ...reading });
  return outcome.ok ? json(outcome.output) : refusalResponse(outcome.error);
}

/** Sends the body through the pipeline as this operation's input. */
export const handleRest = async (kernel: Kernel, service: Service, operation: Operation, context: RouteContext) =>
  answerRest(kernel, service, context, await askedInBody(context.request, operation));

/** The last segments of the paths that an operation answers at: its name, with hyphens or with underscores. */
export function spellingsOf(operation: Operation): string[] {
  return [...new Set([operation.name, operation.name.replaceAll('-', '_'), operation.name.replaceAll('_', '-')])];
}

async function readShortForm(request: ApiRequest, service: Service): Promise<Reading> {
  const { value, repairs } = await readJsonBody(request);
  const { method, params, exercise }: Record<string, unknown> = isRecord(value) ? value : {};
  const operation = typeof method === 'string' ? findOperation(service, method) : undefined;
  if (operation)
    return {
      asked: { operation, input: params, exercise },
      repairs: [...repairs, ...nameRepairs(String(method), operation)],
    };
  const known = service.operations.map(({ name }) => name).join(', ');
  throw invalidRequest(
    `method ${method === undefined ? 'is missing' : `${quoted(method)} is unknown`}. It must be one of ${known}.`,
    'Send {"method": "<skill>", "params": {...}}. A2A is at /a2a below this address.',
  );
}

/** `{method, params}` in, `{result}` or `{error}` out. */
export async function handleShortForm(
  kernel: Kernel,
  service: Service,
  { request, requester }: RouteContext,
): Promise<Response> {
  const reading = await readShortForm(request, service).catch(unreadable);
  const outcome = await invoke(kernel, { requester, protocol: 'rest', service, ...reading });
  return outcome.ok ? json({ result: outcome.output }) : refusalResponse(outcome.error);
}
