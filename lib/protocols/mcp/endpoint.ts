import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { sandboxTime } from '@/lib/base/clock';
import { isRecord } from '@/lib/base/json';
import { basePath, splitSandboxPath } from '@/lib/base/links';
import { VERSION } from '@/lib/base/product';
import { quoted, Refusal, type RefusalError } from '@/lib/base/refusal';
import { refusalKind } from '@/lib/base/refusal-codes';
import type { Caller } from '@/lib/kernel/call';
import { identified } from '@/lib/kernel/call';
import type { Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import { findOperation, nameRepairs } from '@/lib/kernel/text-command';
import { type RpcManners, readRpcRequest } from '@/lib/protocols/http/json-rpc';
import { RESOURCE_METADATA, RPC_ERROR, type RpcId, rpcRefusalResponse } from '@/lib/protocols/http/respond';
import type { RouteContext } from '@/lib/protocols/http/route';
import { readAddress, type ToolChooser } from './address';
import { approvalElicitation } from './elicitation';
import { misshapen } from './misshapen';
import { listTools, toolResult } from './tools';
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

/** Hosts begin their sign-in only on a real 401, which tells them where to read about it. */
function signInResponse({ request, requester }: RouteContext, error: RefusalError, id: RpcId): Response {
  const response = rpcRefusalResponse(error, id);
  const { path } = splitSandboxPath(request.url.pathname);
  const metadata = requester.links.origin + RESOURCE_METADATA + basePath(requester.sandbox.id) + path;
  response.headers.append('www-authenticate', `resource_metadata="${metadata}"`);
  return response;
}

/** Runs `serve` for a live credential, and otherwise answers with the 401 that starts a host's sign-in. */
export async function withLiveCredential(
  kernel: Kernel,
  context: RouteContext,
  serve: (caller: Caller) => Promise<Response>,
): Promise<Response> {
  let caller: Caller;
  try {
    caller = identified({ caller: await kernel.identify(context.requester) });
    if (caller.lapse) throw caller.lapse;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return signInResponse(context, error.describe(kernel.newId('cor')), null);
  }
  return serve(caller);
}

/** Answers one MCP message, with no session. A refused call is a tool result, except that a bad credential gets a real 401. */
export async function handleMcp(kernel: Kernel, choose: ToolChooser, context: RouteContext): Promise<Response> {
  const { request, requester } = context;
  const { toolbox, lean } = readAddress(request.url, choose);
  const rpc = await readRpcRequest(kernel, request, MANNERS);
  if (rpc instanceof Response) return rpc;
  const { message, input } = withoutArguments(rpc.message);
  const wrong = rpc.id === null ? undefined : misshapen(toolbox, message);
  // The 2026 revision has no initialize, and the SDK says so.
  if (wrong && (message.method !== 'initialize' || (await isLegacy(request, message))))
    return rpcRefusalResponse(wrong.refusal.describe(kernel.newId('cor')), rpc.id, wrong.code, 200);
  let refused: RefusalError | undefined;

  const createServer = (): Server => {
    const server = new Server(
      { name: `fareground-${toolbox.id}`, title: toolbox.name, version: VERSION },
      { capabilities: { tools: {} }, instructions: toolbox.description },
    );
    server.setRequestHandler('tools/list', () => {
      const now = sandboxTime(requester.sandbox, kernel.clock());
      return { tools: listTools(toolbox, now, lean) };
    });
    server.setRequestHandler('tools/call', async ({ params }, mcpContext) => {
      const operation = findOperation(toolbox, params.name);
      if (!operation) {
        const known = toolbox.operations.map(({ name }) => toolbox.renamed.get(name) ?? name).join(', ');
        throw new ProtocolError(
          ProtocolErrorCode.InvalidParams,
          `There is no tool ${quoted(params.name)}. The tools are ${known}.`,
        );
      }
      const { service, asked, repairs } = toolbox.route(operation, input);
      const outcome = await invoke(kernel, {
        requester,
        protocol: 'mcp',
        service,
        asked,
        sent: input,
        repairs: [...rpc.repairs, ...nameRepairs(params.name, operation), ...repairs],
      });
      if (!outcome.ok) refused = outcome.error;
      return (refused && approvalElicitation(refused, mcpContext)) ?? toolResult(outcome, lean);
    });
    return server;
  };

  const response = await serveMessage(createServer, request, message);
  return refused && refusalKind(refused.code).status === 401 ? signInResponse(context, refused, rpc.id) : response;
}
