import { type RefusalError, refusalKind } from '@/lib/base/refusal';
import { sha256Hex } from '@/lib/crypto/hash';
import type { ApiRequest, Route, RouteContext } from './route';
import { TextResponse } from './text-response';

export type RpcId = string | number | null;

export const RPC_ERROR = {
  parse: -32700,
  invalidRequest: -32600,
  invalidParams: -32602,
  internal: -32603,
  server: -32000,
} as const;

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';

/** A JSON answer that the launcher can write without a stream. */
export function json(body: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return new TextResponse(JSON.stringify(body), {
    status,
    headers: { 'content-type': 'application/json', ...headers },
  });
}

/** For a public document that seldom changes. */
export function cacheableJson(request: ApiRequest, body: unknown, more: Record<string, string> = {}): Response {
  const text = JSON.stringify(body);
  const headers = { 'cache-control': 'max-age=60', etag: `"${sha256Hex(text).slice(0, 32)}"`, ...more };
  return request.headers.get('if-none-match')?.includes(headers.etag)
    ? new Response(null, { status: 304, headers })
    : new TextResponse(text, { headers: { 'content-type': 'application/json', ...headers } });
}

/** `Retry-After` for a retryable refusal, and `WWW-Authenticate` for a 401. */
export function refusalHeaders(error: RefusalError): Record<string, string> {
  const challenge =
    error.code === 'authorization_missing' || error.code === 'sign_in_required' ? '' : ', error="invalid_token"';
  return {
    ...(error.retry_after !== undefined && { 'retry-after': String(error.retry_after) }),
    ...(refusalKind(error.code).status === 401 && { 'www-authenticate': `Bearer realm="fareground"${challenge}` }),
  };
}

/** A refusal in REST's shape, with its code's status. */
export function refusalResponse(error: RefusalError): Response {
  return json({ error }, refusalKind(error.code).status, refusalHeaders(error));
}

/** For a refusal at a JSON-RPC endpoint that has no task or tool result to travel in. */
export function rpcRefusalResponse(
  error: RefusalError,
  id: RpcId,
  code: number = RPC_ERROR.server,
  status: number = refusalKind(error.code).status,
): Response {
  const body = { jsonrpc: '2.0', id, error: { code, message: error.message, data: { error } } };
  return json(body, status, refusalHeaders(error));
}

/** A GET route that needs no credential, and answers with what `make` gives as JSON. */
export function documentRoute(path: string, make: (context: RouteContext) => object | Promise<object>): Route {
  return { method: 'GET', path, handle: async (context) => json(await make(context)) };
}
