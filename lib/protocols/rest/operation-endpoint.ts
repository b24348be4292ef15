import { Refusal } from '@/lib/base/refusal';
import type { Invocation, Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Operation, Service } from '@/lib/kernel/operation';
import type { Outcome } from '@/lib/kernel/outcome';
import type { ApiRequest } from '@/lib/protocols/http/api-request';
import { readJsonBody } from '@/lib/protocols/http/body';
import { json, refusalResponse } from '@/lib/protocols/http/respond';
import type { RouteContext } from '@/lib/protocols/http/route';

/** A body that can't be read is still a call to this operation, so its refusal goes through the pipeline too. */
export async function askedInBody(
  request: ApiRequest,
  operation: Operation,
): Promise<Pick<Invocation, 'asked' | 'repairs'>> {
  try {
    const { value, repairs } = await readJsonBody(request);
    return { asked: { operation, input: value }, repairs };
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    return { asked: { operation, refusal }, repairs: [] };
  }
}

/** The output with a 200, or the refusal with its own status. */
export function restResponse(outcome: Outcome): Response {
  return outcome.ok ? json(outcome.output) : refusalResponse(outcome.error);
}

/** Sends the body through the pipeline as this operation's input. A body that can't be read is refused there too. */
export async function handleRest(
  kernel: Kernel,
  service: Service,
  operation: Operation,
  { request, requester }: RouteContext,
): Promise<Response> {
  return restResponse(
    await invoke(kernel, { requester, protocol: 'rest', service, ...(await askedInBody(request, operation)) }),
  );
}

/** The last segments of the paths that an operation answers at: its name, with hyphens or with underscores. */
export function spellingsOf(operation: Operation): string[] {
  return [...new Set([operation.name, operation.name.replaceAll('-', '_'), operation.name.replaceAll('_', '-')])];
}
