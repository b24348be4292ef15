import { isRecord } from '@/lib/base/json';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import type { Asked, Invocation, Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Operation, Service } from '@/lib/kernel/operation';
import { findOperation, nameRepairs } from '@/lib/kernel/text-command';
import { queryOf, readJsonBody } from '@/lib/protocols/http/body';
import { json, refusalResponse } from '@/lib/protocols/http/respond';
import type { ApiRequest, Route, RouteContext } from '@/lib/protocols/http/route';

export type Reading = Pick<Invocation, 'asked' | 'repairs'>;

/** A request that can't be read is still a call, so its refusal goes through the pipeline too. */
export function unreadable(refusal: unknown, operation?: Operation): Reading {
  if (!(refusal instanceof Refusal)) throw refusal;
  return { asked: { operation, refusal } };
}

const askedInBody = (request: ApiRequest, operation: Operation): Promise<Reading> =>
  readJsonBody(request).then(
    ({ value, repairs }) => ({ asked: { operation, input: value }, repairs }),
    (refusal) => unreadable(refusal, operation),
  );

/** The output with a 200, or the refusal with its own status. */
async function answerRest(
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

/** Ids are printable ASCII. Any other escape stays as written and so names nothing, where decoding it could fail or give a NUL. */
const decodePrintable = (segment: string): string => segment.replace(/%[2-7][0-9a-f]/gi, decodeURIComponent);

/** Adds the path's parameters to the input. A body that names another value for one becomes a refusal. */
function withPathInputs(asked: Asked, params: Record<string, string>): Asked {
  if ('refusal' in asked) return asked;
  const { operation, input = {} } = asked;
  if (!isRecord(input)) return asked;
  const fromPath = Object.entries(params).map(([name, value]): [string, string] => [name, decodePrintable(value)]);
  const clash = fromPath.find(([name, value]) => name in input && input[name] !== value)?.[0];
  if (clash === undefined) return { ...asked, input: { ...input, ...Object.fromEntries(fromPath) } };
  const refusal = invalidRequest(
    `${clash} is ${quoted(input[clash])} in the body, but the path names another.`,
    `Leave ${clash} out of the body.`,
  );
  return { operation, refusal };
}

/** What a request to an operation's own path asks: its body or, for a GET, nothing, with the path's parameters. */
export async function askedAtPath({ request, params }: RouteContext, operation: Operation): Promise<Reading> {
  const { asked, repairs } =
    operation.resource?.method === 'GET'
      ? { asked: { operation, input: {}, exercise: queryOf(request).exercise }, repairs: [] }
      : await askedInBody(request, operation);
  return { asked: withPathInputs(asked, params), repairs };
}

/** The routes of operations that also live at a path of their own. */
export function resourceRoutes(kernel: Kernel, services: readonly Service[]): Route[] {
  return services.flatMap((service) =>
    service.operations.flatMap((operation) => {
      const handle: Route['handle'] = async (context) =>
        answerRest(kernel, service, context, await askedAtPath(context, operation));
      return operation.resource ? { ...operation.resource, handle } : [];
    }),
  );
}
