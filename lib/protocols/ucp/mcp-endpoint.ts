import { SIMULATION_NOTICE } from '@/lib/base/product';
import type { RefusalError } from '@/lib/base/refusal';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Seller } from '@/lib/payments/seller';
import { json, RPC_ERROR, refusalHeaders } from '@/lib/protocols/http/respond';
import type { Route } from '@/lib/protocols/http/route';
import { serveTools } from '@/lib/protocols/mcp/serve-tools';
import type { Binding } from './binding';
import { exchange } from './exchange';
import { toolOf } from './mcp-tools';
import type { Negotiate } from './negotiate';

const DISCOVERY_FAILED = -32001;

function rpcCodeFor({ code }: RefusalError): number {
  if (/profile|^version_unsupported$/.test(code)) return DISCOVERY_FAILED;
  return ['request_invalid', 'request_too_large'].includes(code) ? RPC_ERROR.invalidParams : RPC_ERROR.server;
}

/** UCP's MCP binding for one seller. A business outcome is a result, and anything else a JSON-RPC error under REST's status. */
export function ucpMcpHandler(
  kernel: Kernel,
  seller: Seller,
  bindings: Binding[],
  negotiate: Negotiate,
): Route['handle'] {
  const tools = new Map(bindings.map(toolOf).map((tool) => [tool.listed, tool]));
  const listing = {
    id: `ucp-${seller.agentId}`,
    name: seller.name,
    description: `The UCP tools of ${seller.name}. Paying needs a mandate or your person's approval, which only they can give. ${SIMULATION_NOTICE}`,
    operations: [...tools.keys()],
  };
  return (context) =>
    serveTools(kernel, context, { listing, lean: false }, async ({ operation, input, repairs, id }) => {
      const tool = tools.get(operation);
      if (!tool) throw new Error(`${operation.name} is not one of these tools`);
      const request = { ...tool.read(input, negotiate), repairs };
      const { body, status, error } = await exchange(kernel, tool.binding, context.requester, request);
      if (!error || status === 200)
        return { content: [{ type: 'text', text: JSON.stringify(body) }], structuredContent: { ...body } };
      const failure = { code: rpcCodeFor(error), message: error.message, data: body };
      return json({ jsonrpc: '2.0', id, error: failure }, status, refusalHeaders(error));
    });
}
