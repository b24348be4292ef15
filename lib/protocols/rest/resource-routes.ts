import { isRecord } from '@/lib/base/json';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import type { Asked, Kernel } from '@/lib/kernel/invocation';
import type { Operation, Service } from '@/lib/kernel/operation';
import { queryOf } from '@/lib/protocols/http/body';
import type { Route, RouteContext } from '@/lib/protocols/http/route';
import { answerRest, askedInBody, type Reading } from './operation-endpoint';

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
