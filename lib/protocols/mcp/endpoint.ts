import { basePath, splitSandboxPath } from '@/lib/base/links';
import { orRefusal, Refusal, type RefusalError, refusalKind } from '@/lib/base/refusal';
import { type Caller, identified } from '@/lib/kernel/call';
import type { Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import { RESOURCE_METADATA, type RpcId, rpcRefusalResponse } from '@/lib/protocols/http/respond';
import type { RouteContext } from '@/lib/protocols/http/route';
import { readAddress, type ToolChooser } from './address';
import { approvalElicitation } from './elicitation';
import { serveTools } from './serve-tools';
import { toolResult } from './tools';

/** Several Python frameworks give a tool 5 s by default, and none tells the server so. */
const MAX_PYTHON_WAIT_SECONDS = 3;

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
  const caller = await orRefusal(async () => identified({ caller: await kernel.identify(context.requester) }));
  const signIn = (refusal: Refusal): Response => signInResponse(context, refusal.describe(kernel.newId('cor')), null);
  if (caller instanceof Refusal) return signIn(caller);
  return caller.lapse ? signIn(caller.lapse) : serve(caller);
}

/** Serves agents' operations as tools. A refused call is a tool result, except that a bad credential gets a real 401. */
export async function handleMcp(kernel: Kernel, choose: ToolChooser, context: RouteContext): Promise<Response> {
  const { request, requester } = context;
  const { toolbox, lean } = readAddress(request.url, choose);
  return serveTools(
    kernel,
    context,
    { listing: toolbox, lean },
    async ({ operation, input, repairs, id, mcpContext }) => {
      const { present, ...routed } = toolbox.route(operation, input);
      const outcome = await invoke(kernel, {
        requester,
        protocol: 'mcp',
        sent: input,
        maxWaitSeconds: /python/i.test(request.headers.get('user-agent') ?? '') ? MAX_PYTHON_WAIT_SECONDS : undefined,
        ...routed,
        repairs: [...repairs, ...(routed.repairs ?? [])],
      });
      if (outcome.ok) {
        const output = present?.(outcome.output, requester) ?? outcome.output;
        return toolResult({ ...outcome, output: { ...((lean && operation.lean?.(output)) || output) } }, lean);
      }
      if (refusalKind(outcome.error.code).status === 401) return signInResponse(context, outcome.error, id);
      return approvalElicitation(outcome.error, mcpContext) ?? toolResult(outcome, lean);
    },
  );
}
