import { type Links, linksFor, splitSandboxPath } from '@/lib/base/links';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Kernel, Loss, Requester } from '@/lib/kernel/invocation';
import type { ApiRequest } from '@/lib/protocols/http/route';
import { withWholeToken } from '@/lib/runs/run';
import type { Settings } from '@/lib/runtime/settings';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import type { Traffic } from '@/lib/traffic/traffic';
import { beginCapture } from './capture';
import { finishResponse, refuseRequest } from './finish';
import { gatewayTimeout, lostToolAnswer } from './hang-up';
import { CLIENT_HEADER, isAllowedOrigin, isOwnOrigin, ORIGIN_HEADER, REQUEST_HEADER } from './origins';
import type { Address, RouteTable } from './route-table';

/** For each request in flight, by the id that the launcher gave it, what closes its socket. */
export type Connections = Map<string, () => void>;

/** For a path that has no route: the address that its caller most likely wanted. */
function whereToCall(path: string, { base }: Links): string {
  if (/\/(sse|messages?)\/?$/.test(path))
    return `MCP is streamable HTTP, with no SSE endpoint: POST to ${base}/agents/all/mcp.`;
  if (/^\/(oauth|authorize|token|register)(\/|$)/.test(path))
    return `MCP with OAuth is at ${base}/oauth/mcp. Its endpoints are /oauth/register, /oauth/authorize and /oauth/token, and without OAuth MCP is at /agents/all/mcp.`;
  return 'Below the base URL, A2A is at /a2a, MCP at /agents/all/mcp and REST at /agents/{agent}/{operation}. /llms.txt lists them all.';
}

export type ApiHandler = (request: ApiRequest) => Promise<Response>;
export type WebHandler = (request: Request) => Promise<Response>;

/** A page elsewhere can send a POST without asking first, so leaving out the CORS headers would not stop it. */
function checkOrigin(settings: Settings, { headers, method }: ApiRequest, { isPrivate }: Address): void {
  const origin = headers.get('origin');
  if (origin === null || method === 'GET' || method === 'HEAD' || isOwnOrigin(settings, origin, headers)) return;
  if (isPrivate || !isAllowedOrigin(settings, origin)) {
    throw new Refusal('origin_not_allowed', `Pages from ${quoted(origin)} may not call this path.`);
  }
}

/** Everything but the pages, as one function from request to response. It never throws: a failure is answered as a refusal. */
export function createApiHandler(
  kernel: Kernel,
  settings: Settings,
  table: RouteTable,
  { connections, traffic }: { connections: Connections; traffic: Traffic },
): ApiHandler {
  async function dispatch(
    request: ApiRequest,
    sandboxId: string,
    address: Address,
    hooks: Pick<Requester, 'hangUp' | 'observe'>,
  ): Promise<Response> {
    checkOrigin(settings, request, address);
    if (request.method === 'OPTIONS') return new Response(null, { status: 204 });

    const { headers } = request;
    const links = linksFor(headers.get(ORIGIN_HEADER) ?? '', sandboxId);
    const { path, matches } = address;
    if (matches.length === 0)
      throw new Refusal('not_found', `There is nothing to call at ${quoted(path)}.`, {
        hint: whereToCall(path, links),
      });
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const match = matches.find(({ route }) => route.method === method);
    if (!match) {
      const allow = [...new Set(matches.map(({ route }) => route.method))].join(', ');
      const response = refuseRequest(
        kernel,
        address,
        new Refusal('method_not_allowed', `${quoted(path)} takes ${allow}, not ${request.method}.`),
      );
      response.headers.set('allow', allow);
      return response;
    }

    const sandbox = await findSandbox(kernel.store.read, sandboxId);
    const requester = {
      sandbox,
      links,
      address: headers.get(CLIENT_HEADER) ?? '',
      authorization: withWholeToken(kernel.vault, sandbox, headers.get('authorization')?.trim() || undefined),
      ...hooks,
    };
    return match.route.handle({ request, requester, params: match.params });
  }

  return async (request) => {
    const { sandboxId, path } = splitSandboxPath(request.url.pathname);
    const address = table.addressOf(path);
    const capture = beginCapture(kernel, traffic, request, sandboxId, address);
    let instead: Response | undefined;
    const hangUp = (loss: Loss): void => {
      instead = loss === 'timed_out' ? gatewayTimeout() : lostToolAnswer(request);
      if (loss === 'dropped') capture?.noteDropped();
      if (!instead) connections.get(request.headers.get(REQUEST_HEADER) ?? '')?.();
    };
    const response = await dispatch(request, sandboxId, address, { hangUp, observe: capture?.observe }).catch(
      (error: unknown) => refuseRequest(kernel, address, error),
    );
    if (!instead) return finishResponse(settings, request, address, capture ? await capture.end(response) : response);
    await capture?.end(instead.ok ? response : instead);
    return instead;
  };
}
