import { LIMITS } from '@/lib/base/limits';
import type { Links } from '@/lib/base/links';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import type { Authority } from '@/lib/kernel/operation';
import { UCP_VERSION } from '@/lib/protocols/ucp/capabilities';
import type { AgentListing, OperationListing } from './catalog';

const CREDENTIAL: Record<Authority, string> = {
  anyone: 'none needed',
  agent: 'an agent token',
  trusted: 'an agent token from the owner',
  buyer: 'an agent token or a mandate',
};

function describeOperation(operation: OperationListing, links: Links): string {
  return `### ${operation.name}

${operation.description}

- Credential: ${CREDENTIAL[operation.authority]}
- REST: POST ${links.to(operation.path)} with ${JSON.stringify(operation.example)}
- A2A text: ${operation.usage}
- Refusals: ${operation.refusals.join(', ')}`;
}

const namesOf = (agent: AgentListing): string => agent.operations.map(({ name }) => name).join();

function describeAgent(agent: AgentListing, all: AgentListing[], links: Links): string {
  const first = all.find((other) => namesOf(other) === namesOf(agent)) ?? agent;
  const operations =
    first === agent
      ? agent.operations.map((operation) => describeOperation(operation, links)).join('\n\n')
      : `Its operations are those of ${first.name}, under ${links.agent(agent.id)}.`;
  return `## ${agent.name}

${agent.description}

- [Agent card](${links.agent(agent.id, '/.well-known/agent-card.json')})
- A2A (JSON-RPC, 0.3 and 1.0): ${links.agent(agent.id, '/a2a')}
- MCP (streamable HTTP): ${links.agent(agent.id, '/mcp')}

${operations}`;
}

export function llmsText(agents: AgentListing[], links: Links, now: Date): string {
  return `# Fareground

> A sandbox for agents that spend money and act for people. ${SIMULATION_NOTICE} The protocols, signatures and refusals are real.

It is ${now.toISOString()} in this sandbox. Every operation works the same over A2A, MCP and REST, and ${links.agent('all', '/mcp')} serves every tool; add ?agents=flights,wallet&lean=1 for only those agents' tools and shorter answers. Over A2A, send a data part {"action": "<operation>", "input": {...}} or the one-line text command.

Send credentials as "Authorization: Bearer <token>". Only your person can issue one, at ${links.to('/connect')}. A mandate is a token that may also spend, up to its cap. You cannot approve, issue or configure anything yourself.

A refusal is {"error": {"code", "message", "hint", "retryable", "step", "correlation_id"}}. Follow the hint, and send the same request again only when retryable is true. A body may hold ${LIMITS.bodyBytes / 1024} KiB.

${agents.map((agent) => describeAgent(agent, agents, links)).join('\n\n')}

## UCP checkout with AP2 mandates

Each seller also takes UCP ${UCP_VERSION} checkout sessions over REST and MCP, with the same bearer. Its profile names both endpoints: ${links.to('/.well-known/ucp')} for flights, and /agents/<id>/.well-known/ucp for a venue or the shop. If your tools include create_checkout_session, they are these same steps.

1. POST <endpoint>/checkout-sessions with {"line_items":[{"item":{"id":"<quote id>"},"quantity":1}]}. A stay also needs "buyer":{"first_name","last_name"}. At the shop, each item's id is a variant's, from POST <endpoint>/catalog/search {"query"}, and it needs "fulfillment":{"methods":[{"type":"shipping","destinations":[{"street_address","address_locality","postal_code","address_country"}]}]}.
2. POST <endpoint>/checkout-sessions/<id>/complete with {"ap2":{"checkout_mandate"},"payment":{"instruments":[{"id":"1","handler_id":"ap2","type":"simulated","credential":{"type":"ap2","token":"<payment mandate>"}}]}}. Never make a mandate up: with none, send {"payment":{}}.
3. If the status is requires_escalation, your person has been asked. GET the session until it is ready_for_complete, and complete it again. If it is canceled, stop.
4. GET <endpoint>/orders/<order.id> reads the order.

Give each POST a new Idempotency-Key, and keep it only to repeat a request whose answer was lost. Most refusals here are HTTP 200, with an error first in messages.

## Reference

- [OpenAPI](${links.to('/openapi.json')}): every input and output schema
- [Reason codes](${links.to('/reason-codes.json')}): every refusal and what to do about it
- [Ledger guide](${links.to('/api/ledger/guide')}): how to read and verify the public record
- [Keys](${links.to('/.well-known/jwks.json')}): what quotes and receipts verify against
`;
}
