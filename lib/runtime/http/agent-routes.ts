import { AgentCard } from '@a2a-js/sdk';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import { publicKeysFor } from '@/lib/ledger/published-keys';
import { defaultSeller, type Seller } from '@/lib/payments/seller';
import { handleA2a, requestedVersion } from '@/lib/protocols/a2a/endpoint';
import { cacheableJson, json } from '@/lib/protocols/http/respond';
import { type Route, type RouteContext, speaking } from '@/lib/protocols/http/route';
import { chooseAmong, onlyOf } from '@/lib/protocols/mcp/address';
import { handleMcp, withLiveCredential } from '@/lib/protocols/mcp/endpoint';
import { handleRest, handleShortForm, spellingsOf } from '@/lib/protocols/rest/operation-endpoint';
import { hasPerson, noPerson } from '@/lib/runs/person-agent';
import { agentCard, type CardPlace, profileOf } from '@/lib/trust/agent-card';
import { didDocument } from '@/lib/trust/did';
import { signedCard } from '@/lib/trust/signed-card';
import { addingUcpInRuns } from './run-tools';

function protocolRoutes(kernel: Kernel, service: Service, prefix: string): Route[] {
  const own = onlyOf(service);
  const place = ({ requester: { links } }: RouteContext): CardPlace => ({ links, endpoint: links.base + prefix });
  const card = (context: RouteContext, more: object = {}): Response =>
    cacheableJson(
      context.request,
      { ...signedCard(kernel.keys, service, place(context), requestedVersion(context.request) !== '1.0'), ...more },
      { vary: 'A2A-Version' },
    );
  const did = async (context: RouteContext): Promise<Response> =>
    json(didDocument(place(context).endpoint, await publicKeysFor(kernel.store.read, service.keyPurpose ?? 'signing')));
  return [
    {
      method: 'POST',
      path: `${prefix}/a2a`,
      protocol: 'a2a',
      handle: (context) =>
        handleA2a(kernel, service, () => AgentCard.fromJSON(agentCard(service, place(context), false)), context),
    },
    { method: 'POST', path: `${prefix}/mcp`, protocol: 'mcp', handle: (context) => handleMcp(kernel, own, context) },
    { method: 'GET', path: `${prefix}/.well-known/agent-card.json`, handle: card },
    // Where a client that resolves the well-known path against whatever it is given looks, given the card's whole URL.
    { method: 'GET', path: `${prefix}/.well-known/.well-known/agent-card.json`, handle: card },
    {
      method: 'GET',
      path: `${prefix}/.well-known/agent.json`,
      handle: (context) => card(context, profileOf(service, place(context))),
    },
    { method: 'GET', path: `${prefix}/.well-known/did.json`, handle: did },
    // Where did:web resolves an identifier that has a path.
    { method: 'GET', path: `${prefix}/did.json`, handle: did },
  ];
}

/** Every agent's A2A, MCP and REST endpoints and its cards. The default seller's are at the sandbox's base too. */
export function agentRoutes(
  kernel: Kernel,
  services: readonly Service[],
  sellers: readonly Seller[],
  person: Service,
): Route[] {
  const [all, withPerson] = [chooseAmong(services), chooseAmong([...services, person])];
  const inSandbox = addingUcpInRuns(kernel, services, sellers);
  const routesOf = (service: Service): Route[] => [
    ...protocolRoutes(kernel, service, `/agents/${service.id}`),
    ...(service.id === defaultSeller(sellers)?.agentId ? protocolRoutes(kernel, service, '') : []),
    { method: 'POST', path: `/agents/${service.id}`, handle: (context) => handleShortForm(kernel, service, context) },
    ...service.operations.flatMap((operation) =>
      spellingsOf(operation).map(
        (name): Route => ({
          method: 'POST',
          path: `/agents/${service.id}/${name}`,
          handle: (context) => handleRest(kernel, service, operation, context),
        }),
      ),
    ),
  ];
  const ofPerson = routesOf(person).map(
    (route): Route => ({
      ...route,
      handle: (context) => (hasPerson(context.requester.sandbox) ? route.handle(context) : Promise.reject(noPerson())),
    }),
  );
  return [
    {
      method: 'POST',
      path: '/agents/all/mcp',
      protocol: 'mcp',
      handle(context) {
        const { sandbox } = context.requester;
        return handleMcp(kernel, inSandbox(hasPerson(sandbox) ? withPerson : all, sandbox), context);
      },
    },
    // For hosts that sign in only as they connect.
    {
      method: 'POST',
      path: '/oauth/mcp',
      protocol: 'mcp',
      handle: (context) => withLiveCredential(kernel, context, () => handleMcp(kernel, all, context)),
    },
    ...speaking('rest', [...services.flatMap(routesOf), ...ofPerson]),
  ];
}
