import { z } from 'zod';
import type { FetchPolicy } from '@/lib/authority/guarded-fetch';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import { jsonSchemaOf } from '@/lib/kernel/schemas';
import type { Seller } from '@/lib/payments/seller';
import type { DescribedRoute } from '@/lib/protocols/documents/openapi';
import { json } from '@/lib/protocols/http/respond';
import type { Route } from '@/lib/protocols/http/route';
import { type Binding, bindingsOf } from './binding';
import { ucpMcpHandler } from './mcp-endpoint';
import { createNegotiator } from './negotiate';
import { businessProfile, MCP_PATH, PROFILE_PATH, PROFILE_SECONDS } from './profile';
import { handleUcpRest } from './rest-endpoint';

interface Place {
  seller: Seller;
  prefix: string;
  bindings: Binding[];
}

/** Each seller is served under its agent's path, and the first at the sandbox's base too. */
function placesOf(services: readonly Service[], sellers: readonly Seller[]): Place[] {
  return sellers.flatMap((seller, at) => {
    const bindings = bindingsOf(services, seller);
    return [...(at === 0 ? [''] : []), `/agents/${seller.agentId}`].map((prefix) => ({ seller, prefix, bindings }));
  });
}

export function ucpRoutes(
  kernel: Kernel,
  services: readonly Service[],
  sellers: readonly Seller[],
  policy: FetchPolicy,
): Route[] {
  const negotiate = createNegotiator(policy);
  return placesOf(services, sellers).flatMap(({ seller, prefix, bindings }): Route[] => {
    const profile: Route['handle'] = async ({ requester }) =>
      json(await businessProfile(kernel.store.read, seller, requester.links.base + prefix), 200, {
        'cache-control': `public, max-age=${PROFILE_SECONDS}`,
      });
    return [
      { method: 'GET', path: prefix + PROFILE_PATH, handle: profile },
      {
        method: 'POST',
        path: prefix + MCP_PATH,
        protocol: 'mcp',
        handle: ucpMcpHandler(kernel, seller, bindings, negotiate),
      },
      ...bindings.map(
        (binding): Route => ({
          method: binding.resource.method,
          path: prefix + binding.resource.path,
          handle: (context) => handleUcpRest(kernel, binding, negotiate, context),
        }),
      ),
    ];
  });
}

export function describeUcpRoutes(services: readonly Service[], sellers: readonly Seller[]): DescribedRoute[] {
  return placesOf(services, sellers).flatMap(({ seller, prefix, bindings }): DescribedRoute[] => [
    { method: 'GET', path: prefix + PROFILE_PATH, tag: 'ucp', summary: `Get the UCP profile of ${seller.name}` },
    ...bindings.map(
      ({ resource: { method, path }, operation: { title, input, safety, authority } }): DescribedRoute => {
        const body = Object.entries(input.shape).filter(([name]) => !path.includes(`:${name}`));
        return {
          method,
          path: prefix + path,
          tag: 'ucp',
          summary: title,
          input: jsonSchemaOf(z.object(Object.fromEntries(body))),
          status: safety === 'create' ? 201 : 200,
          ...(authority !== 'anyone' && { security: 'bearer' }),
        };
      },
    ),
  ]);
}
