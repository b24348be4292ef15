import type { JsonObject } from '@/lib/base/json';
import type { Links } from '@/lib/base/links';
import { VERSION } from '@/lib/base/product';
import { exampleOn, type Service } from '@/lib/kernel/operation';
import { exampleCommand } from '@/lib/kernel/text-command';

const MODES = ['application/json', 'text/plain'];
const BEARER = {
  scheme: 'bearer',
  bearerFormat: 'JWT',
  description: "An agent token or a mandate, issued by the sandbox's owner.",
};

export interface CardPlace {
  links: Links;
  /** The URL that this agent's `/a2a` and `/mcp` are under. */
  endpoint: string;
}

function skillsOf(service: Service, legacy: boolean): JsonObject[] {
  return service.operations.map((operation) => ({
    id: operation.name,
    name: operation.title,
    description: operation.description,
    tags: [...service.tags],
    examples: [exampleCommand(operation), JSON.stringify({ action: operation.name, input: exampleOn(operation) })],
    ...(operation.authority !== 'anyone' && {
      securityRequirements: [{ schemes: { bearer: {} } }],
      security: legacy ? [{ bearer: [] }] : undefined,
    }),
  }));
}

/** With `legacy`, the card also has the members that an A2A 0.3 client reads, so that either dialect can use it. */
export function agentCard(service: Service, { links, endpoint }: CardPlace, legacy: boolean): JsonObject {
  const a2a = `${endpoint}/a2a`;
  return {
    name: service.name,
    description: service.description,
    version: VERSION,
    provider: { organization: 'Fareground', url: links.base },
    documentationUrl: links.to('/llms.txt'),
    supportedInterfaces: [
      { url: a2a, protocolBinding: 'JSONRPC', protocolVersion: '1.0' },
      { url: a2a, protocolBinding: 'JSONRPC', protocolVersion: '0.3' },
      { url: `${endpoint}/mcp`, protocolBinding: 'MCP', protocolVersion: '2025-11-25' },
    ],
    capabilities: { streaming: true, pushNotifications: false },
    securitySchemes: { bearer: { httpAuthSecurityScheme: BEARER, ...(legacy && { type: 'http', ...BEARER }) } },
    defaultInputModes: MODES,
    defaultOutputModes: MODES,
    skills: skillsOf(service, legacy),
    ...(legacy && { url: a2a, preferredTransport: 'JSONRPC', protocolVersion: '0.3.0' }),
  };
}

/** What `agent.json` holds beyond the card, for the agents that have a profile. */
export function profileOf(service: Service, { links, endpoint }: CardPlace): JsonObject {
  if (!service.profile) return {};
  const { name, description, operations } = service;
  return {
    agentCard: { name, description, endpoint, skills: operations.map((operation) => operation.name) },
    ...service.profile(links),
  };
}
