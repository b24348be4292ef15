import { z } from 'zod';
import type { FetchPolicy } from '@/lib/authority/guarded-fetch';
import { Refusal } from '@/lib/base/refusal';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import { jsonSchemaOf } from '@/lib/kernel/schemas';
import { defaultSeller, type Seller } from '@/lib/payments/seller';
import type { DescribedRoute } from '@/lib/protocols/documents/openapi';
import { json } from '@/lib/protocols/http/respond';
import type { Route } from '@/lib/protocols/http/route';
import { type Binding, bindingsOf } from './binding';
import { ucpMcpHandler } from './mcp-endpoint';
import { createNegotiator } from './negotiate';
import { businessProfile, MCP_PATH, PROFILE_PATH, PROFILE_SECONDS } from './profile';
import { ucpRestHandler } from './rest-endpoint';

interface Place {
  seller: Seller;
  prefix: string;
  bindings: Binding[];
}

/** Each seller is served under its agent's path, and the default one at the sandbox's base too. */
function placesOf(services: readonly Service[], sellers: readonly Seller[]): Place[] {
  return sellers.flatMap((seller) => {
    const bindings = bindingsOf(services, seller);
    const prefixes = [...(seller === defaultSeller(sellers) ? [''] : []), `/agents/${seller.agentId}`];
    return prefixes.map((prefix) => ({ seller, prefix, bindings }));
  });
}

/** Where a Shopify store serves these tools, so that an agent written for one needs only another base URL. */
function shopifyRoutes(prefix: string, handle: Route['handle']): Route[] {
  const path = `${prefix}/api${MCP_PATH}`;
  const retired: Route['handle'] = async ({ requester }) => {
    throw new Refusal('not_found', `api/mcp is retired. The shop's UCP tools are at ${requester.links.base + path}.`, {
      hint: 'Connect there, and list the tools again: their names and arguments are those of UCP.',
    });
  };
  return [
    { method: 'POST', path, protocol: 'mcp', handle },
    ...(['GET', 'POST'] as const).map(
      (method): Route => ({ method, path: `${prefix}/api/mcp`, protocol: 'mcp', handle: retired }),
    ),
  ];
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
    const tools = ucpMcpHandler(kernel, seller, bindings, negotiate);
    const isFirstShop = seller === sellers.find(({ storefront }) => storefront);
    return [
      ...(isFirstShop ? [...new Set(['', prefix])].flatMap((base) => shopifyRoutes(base, tools)) : []),
      { method: 'GET', path: prefix + PROFILE_PATH, handle: profile },
      { method: 'POST', path: prefix + MCP_PATH, protocol: 'mcp', handle: tools },
      ...bindings.map(
        (binding): Route => ({
          method: binding.resource.method,
          path: prefix + binding.resource.path,
          handle: ucpRestHandler(kernel, binding, negotiate),
        }),
      ),
    ];
  });
}

const answer = (description: string, ...anyOf: object[]): object => ({
  description,
  content: { 'application/json': { schema: { anyOf } } },
});

const RESPONSES = {
  200: answer("UCP's document. A business outcome, such as an unknown item, is in its messages.", {
    type: 'object',
    required: ['ucp'],
  }),
  default: answer(
    "UCP's protocol error, or a refusal from before the request was read.",
    { type: 'object', required: ['code', 'content', 'reason'] },
    { $ref: '#/components/schemas/Refusal' },
  ),
};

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
          responses: RESPONSES,
          ...(authority !== 'anyone' && { security: 'bearer' }),
        };
      },
    ),
  ]);
}
