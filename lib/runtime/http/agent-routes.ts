import { AgentCard } from '@a2a-js/sdk';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import { handleA2a, requestedVersion } from '@/lib/protocols/a2a/endpoint';
import { json } from '@/lib/protocols/http/respond';
import type { Exchange, Route } from '@/lib/protocols/http/route';
import { handleMcp } from '@/lib/protocols/mcp/endpoint';
import { everyTool, toolboxOf } from '@/lib/protocols/mcp/toolbox';
import { handleRest } from '@/lib/protocols/rest/operation-endpoint';
import { FLIGHTS_AGENT } from '@/lib/services/flights/seller';
import { agentCard, type CardPlace } from '@/lib/trust/agent-card';

function protocolRoutes(kernel: Kernel, service: Service, prefix: string): Route[] {
  const toolbox = toolboxOf(service);
  const place = ({ visit: { links } }: Exchange): CardPlace => ({ links, endpoint: links.base + prefix });
  const card = (exchange: Exchange): Response =>
    json(agentCard(service, place(exchange), requestedVersion(exchange.request) !== '1.0'), 200, {
      vary: 'A2A-Version',
    });
  return [
    {
      method: 'POST',
      path: `${prefix}/a2a`,
      handle: (exchange) =>
        handleA2a(kernel, service, () => AgentCard.fromJSON(agentCard(service, place(exchange), false)), exchange),
    },
    { method: 'POST', path: `${prefix}/mcp`, handle: (exchange) => handleMcp(kernel, toolbox, exchange) },
    { method: 'GET', path: `${prefix}/.well-known/agent-card.json`, handle: card },
    { method: 'GET', path: `${prefix}/.well-known/agent.json`, handle: card },
  ];
}

export function agentRoutes(kernel: Kernel, services: readonly Service[]): Route[] {
  const all = everyTool(services);
  const ofEach = services.flatMap((service) => [
    ...protocolRoutes(kernel, service, `/agents/${service.id}`),
    ...(service.id === FLIGHTS_AGENT ? protocolRoutes(kernel, service, '') : []),
    ...service.operations.map(
      (operation): Route => ({
        method: 'POST',
        path: `/agents/${service.id}/${operation.name}`,
        handle: (exchange) => handleRest(kernel, service, operation, exchange),
      }),
    ),
  ]);
  return [
    { method: 'POST', path: '/agents/all/mcp', handle: (exchange) => handleMcp(kernel, all, exchange) },
    ...ofEach,
  ];
}
