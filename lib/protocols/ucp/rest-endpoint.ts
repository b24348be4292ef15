import { createHash } from 'node:crypto';
import type { Kernel } from '@/lib/kernel/invocation';
import { queryOf } from '@/lib/protocols/http/body';
import { json, refusalHeaders } from '@/lib/protocols/http/respond';
import type { RouteContext } from '@/lib/protocols/http/route';
import { askedInBody } from '@/lib/protocols/rest/operation-endpoint';
import { withPathInputs } from '@/lib/protocols/rest/resource-routes';
import type { Binding } from './binding';
import { exchange } from './exchange';
import { type Negotiate, profileIn } from './negotiate';

/** UCP's REST binding. */
export async function handleUcpRest(
  kernel: Kernel,
  binding: Binding,
  negotiate: Negotiate,
  { request, requester, params }: RouteContext,
): Promise<Response> {
  const { operation, resource } = binding;
  const { asked, repairs } =
    resource.method === 'GET'
      ? { asked: { operation, input: {}, exercise: queryOf(request).exercise }, repairs: [] }
      : await askedInBody(request, operation);
  const id = params.id ?? '';
  const { body, status, error } = await exchange(kernel, binding, requester, {
    asked: withPathInputs(asked, params),
    repairs,
    id,
    key: request.headers.get('idempotency-key'),
    digest: createHash('sha256')
      .update(`${id}\n`)
      .update(request.received ?? '')
      .digest('hex'),
    negotiate: () => negotiate(profileIn(request.headers.get('ucp-agent'))),
  });
  return json(body, status, error ? refusalHeaders(error) : {});
}
