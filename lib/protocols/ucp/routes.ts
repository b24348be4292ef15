import { z } from 'zod';
import type { FetchPolicy } from '@/lib/authority/guarded-fetch';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Operation, Service } from '@/lib/kernel/operation';
import { jsonSchemaOf } from '@/lib/kernel/schemas';
import {
  cancelSession,
  createSession,
  payForSession,
  readSession,
  updateSession,
} from '@/lib/payments/sessions/operations';
import type { Ap2Mode, Shop } from '@/lib/payments/sessions/session';
import type { DescribedRoute } from '@/lib/protocols/documents/openapi';
import { json } from '@/lib/protocols/http/respond';
import type { Method, Route } from '@/lib/protocols/http/route';
import { handleUcp } from './endpoint';
import { businessProfile, createNegotiator, PROFILE_SECONDS } from './profile';

const PROFILE_PATH = '/.well-known/ucp';

const BINDINGS: [Method, string, (shop: Shop, negotiate: () => Promise<Ap2Mode>) => Operation][] = [
  ['POST', '/checkout-sessions', createSession],
  ['GET', '/checkout-sessions/:id', readSession],
  ['PUT', '/checkout-sessions/:id', updateSession],
  ['POST', '/checkout-sessions/:id/complete', payForSession],
  ['POST', '/checkout-sessions/:id/cancel', cancelSession],
];

/** Each shop is served under its agent's path, and the first at the sandbox's base too. */
const placesOf = (shops: readonly Shop[]): [Shop, string][] =>
  shops.flatMap((shop, at) =>
    [...(at === 0 ? [''] : []), `/agents/${shop.agentId}`].map((prefix): [Shop, string] => [shop, prefix]),
  );

export function ucpRoutes(
  kernel: Kernel,
  services: readonly Service[],
  shops: readonly Shop[],
  policy: FetchPolicy,
): Route[] {
  const negotiate = createNegotiator(policy);
  return placesOf(shops).flatMap(([shop, prefix]): Route[] => {
    const service = services.find(({ id }) => id === shop.agentId);
    if (!service) throw new Error(`The shop ${shop.agentId} is not one of the agents`);
    const profile: Route['handle'] = async ({ requester }) =>
      json(await businessProfile(kernel.store.read, requester.links.base + prefix), 200, {
        'cache-control': `public, max-age=${PROFILE_SECONDS}`,
      });
    return [
      { method: 'GET', path: prefix + PROFILE_PATH, handle: profile },
      ...BINDINGS.map(
        ([method, path, operationOf]): Route => ({
          method,
          path: prefix + path,
          handle(exchange) {
            const operation = operationOf(shop, () => negotiate(exchange.request.headers.get('ucp-agent')));
            return handleUcp(kernel, service, shop, operation, exchange);
          },
        }),
      ),
    ];
  });
}

export function describeUcpRoutes(shops: readonly Shop[]): DescribedRoute[] {
  return placesOf(shops).flatMap(([shop, prefix]): DescribedRoute[] => [
    { method: 'GET', path: prefix + PROFILE_PATH, tag: 'ucp', summary: `Get the UCP profile of ${shop.name}` },
    ...BINDINGS.map(([method, path, operationOf]): DescribedRoute => {
      const { title, input, effect } = operationOf(shop, async () => 'offered');
      const { id: _inPath, ...body } = input.shape;
      return {
        method,
        path: prefix + path,
        tag: 'ucp',
        summary: title,
        input: jsonSchemaOf(z.object(body)),
        status: effect === 'create' ? 201 : 200,
        security: 'bearer',
      };
    }),
  ]);
}
