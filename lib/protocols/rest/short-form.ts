import { isRecord } from '@/lib/base/json';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import type { Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Service } from '@/lib/kernel/operation';
import { findOperation, nameRepairs } from '@/lib/kernel/text-command';
import type { ApiRequest } from '@/lib/protocols/http/api-request';
import { readJsonBody } from '@/lib/protocols/http/body';
import { json, refusalResponse } from '@/lib/protocols/http/respond';
import type { RouteContext } from '@/lib/protocols/http/route';
import { type Reading, unreadable } from './operation-endpoint';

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
