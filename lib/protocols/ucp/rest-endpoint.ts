import { createHash } from 'node:crypto';
import type { Kernel } from '@/lib/kernel/invocation';
import { json, refusalHeaders } from '@/lib/protocols/http/respond';
import type { Route } from '@/lib/protocols/http/route';
import { askedAtPath } from '@/lib/protocols/rest/operation-endpoint';
import type { Binding } from './binding';
import { exchange } from './exchange';
import { type Negotiate, profileIn } from './negotiate';

/** UCP's REST binding. */
export const ucpRestHandler =
  (kernel: Kernel, binding: Binding, negotiate: Negotiate): Route['handle'] =>
  async (context) => {
    const { request, requester, params } = context;
    const id = params.id ?? '';
    const { body, status, error } = await exchange(kernel, binding, requester, {
      ...(await askedAtPath(context, binding.operation)),
      id,
      key: request.headers.get('idempotency-key'),
      digest: createHash('sha256')
        .update(`${id}\n`)
        .update(request.received ?? '')
        .digest('hex'),
      negotiate: () => negotiate(profileIn(request.headers.get('ucp-agent'))),
    });
    return json(body, status, error ? refusalHeaders(error) : {});
  };
