import {
  type CallToolResult,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { sandboxTime } from '@/lib/base/clock';
import { isRecord } from '@/lib/base/json';
import { VERSION } from '@/lib/base/product';
import { quoted } from '@/lib/base/refusal';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Operation } from '@/lib/kernel/operation';
import { findOperation, nameRepairs } from '@/lib/kernel/text-command';
import { type RpcManners, readRpcRequest } from '@/lib/protocols/http/json-rpc';
import { RPC_ERROR, type RpcId, rpcRefusalResponse } from '@/lib/protocols/http/respond';
import type { RouteContext } from '@/lib/protocols/http/route';
import { misshapen } from './misshapen';
import type { Listing } from './toolbox';
import { listTools } from './tools';
import { isLegacy, serveMessage } from './transport';

const MANNERS: RpcManners = {
  example: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}',
  otherTypeCode: RPC_ERROR.parse,
  invalidStatus: 400,
};

/** The SDK would refuse untidy arguments itself, so they go round it to the pipeline, which repairs them. */
function withoutArguments(message: Record<string, unknown>): { message: Record<string, unknown>; input: unknown } {
  // Some serialisers write an absent member as null.
  if (message.params === null) return { message: { ...message, params: {} }, input: undefined };
  if (message.method !== 'tools/call' || !isRecord(message.params)) return { message, input: undefined };
  const { arguments: input, ...params } = message.params;
  return { message: { ...message, params }, input };
}

export interface ToolCall {
  operation: Operation;
  /** As it was sent. */
  input: unknown;
  repairs: string[];
  id: RpcId;
  mcpContext: ServerContext;
}

/** Answers one MCP message, with no session. `answer` gives a response of its own for a call that needs another HTTP status. */
export async function serveTools(
  kernel: Kernel,
  { request, requester }: RouteContext,
  { listing, lean }: { listing: Listing; lean: boolean },
  answer: (call: ToolCall) => Promise<CallToolResult | InputRequiredResult | Response>,
): Promise<Response> {
  const rpc = await readRpcRequest(kernel, request, MANNERS);
  if (rpc instanceof Response) return rpc;
  const { message, input } = withoutArguments(rpc.message);
  const wrong = rpc.id === null ? undefined : misshapen(listing, message);
  // The 2026 revision has no initialize, and the SDK says so.
  if (wrong && (message.method !== 'initialize' || (await isLegacy(request, message))))
    return rpcRefusalResponse(wrong.refusal.describe(kernel.newId('cor')), rpc.id, wrong.code, 200);
  let instead: Response | undefined;

  const createServer = (): Server => {
    const server = new Server(
      { name: `fareground-${listing.id}`, title: listing.name, version: VERSION },
      { capabilities: { tools: {} }, instructions: listing.description },
    );
    server.setRequestHandler('tools/list', () => {
      const now = sandboxTime(requester.sandbox, kernel.clock());
      return { tools: listTools(listing, now, lean) };
    });
    server.setRequestHandler('tools/call', async ({ params }, mcpContext) => {
      const operation = findOperation(listing, params.name);
      if (!operation) {
        const known = listing.operations.map(({ name }) => name).join(', ');
        throw new ProtocolError(
          ProtocolErrorCode.InvalidParams,
          `There is no tool ${quoted(params.name)}. The tools are ${known}.`,
        );
      }
      const repairs = [...rpc.repairs, ...nameRepairs(params.name, operation)];
      const result = await answer({ operation, input, repairs, id: rpc.id, mcpContext });
      if (!(result instanceof Response)) return result;
      instead = result;
      return { content: [], isError: true };
    });
    return server;
  };

  const response = await serveMessage(createServer, request, message);
  return instead ?? response;
}
