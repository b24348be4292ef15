import { z } from 'zod';
import type { FetchPolicy } from '@/lib/authority/guarded-fetch';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Operation, Service } from '@/lib/kernel/operation';
import { jsonSchemaOf } from '@/lib/kernel/schemas';
import type { Seller } from '@/lib/payments/seller';
import type { DescribedRoute } from '@/lib/protocols/documents/openapi';
import { json } from '@/lib/protocols/http/respond';
import type { Route } from '@/lib/protocols/http/route';
import { handleUcp } from './endpoint';
import { businessProfile, createNegotiator, PROFILE_SECONDS } from './profile';

const PROFILE_PATH = '/.well-known/ucp';

interface Place {
  seller: Seller;
  service: Service;
  prefix: string;
  bound: (NonNullable<Operation['resource']> & { operation: Operation })[];
}

/** Each seller is served under its agent's path, and the first at the sandbox's base too. */
function placesOf(services: readonly Service[], sellers: readonly Seller[]): Place[] {
  return sellers.flatMap((seller, at) => {
    const service = services.find(({ id }) => id === seller.agentId);
    if (!service) throw new Error(`The seller ${seller.agentId} is not one of the agents`);
    const bound = (service.unlisted ?? []).flatMap((operation) =>
      operation.resource ? { ...operation.resource, operation } : [],
    );
    return [...(at === 0 ? [''] : []), `/agents/${seller.agentId}`].map((prefix) => ({
      seller,
      service,
      prefix,
      bound,
    }));
  });
}

export function ucpRoutes(
  kernel: Kernel,
  services: readonly Service[],
  sellers: readonly Seller[],
  policy: FetchPolicy,
): Route[] {
  const negotiate = createNegotiator(policy);
  return placesOf(services, sellers).flatMap(({ seller, service, prefix, bound }): Route[] => {
    const profile: Route['handle'] = async ({ requester }) =>
      json(await businessProfile(kernel.store.read, requester.links.base + prefix), 200, {
        'cache-control': `public, max-age=${PROFILE_SECONDS}`,
      });
    return [
      { method: 'GET', path: prefix + PROFILE_PATH, handle: profile },
      ...bound.map(
        ({ method, path, operation }): Route => ({
          method,
          path: prefix + path,
          handle: (context) => handleUcp(kernel, { service, seller, operation, negotiate }, context),
        }),
      ),
    ];
  });
}

export function describeUcpRoutes(services: readonly Service[], sellers: readonly Seller[]): DescribedRoute[] {
  return placesOf(services, sellers).flatMap(({ seller, prefix, bound }): DescribedRoute[] => [
    { method: 'GET', path: prefix + PROFILE_PATH, tag: 'ucp', summary: `Get the UCP profile of ${seller.name}` },
    ...bound.map(({ method, path, operation: { title, input, safety } }): DescribedRoute => {
      const { id: _inPath, ...body } = input.shape;
      return {
        method,
        path: prefix + path,
        tag: 'ucp',
        summary: title,
        input: jsonSchemaOf(z.object(body)),
        status: safety === 'create' ? 201 : 200,
        security: 'bearer',
      };
    }),
  ]);
}
