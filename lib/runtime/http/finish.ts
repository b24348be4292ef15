import { CONTROL_PREFIX } from '@/lib/control/routes';
import type { Kernel } from '@/lib/kernel/invocation';
import { unrecorded } from '@/lib/kernel/outcome';
import type { ApiRequest } from '@/lib/protocols/http/api-request';
import { refusalResponse, rpcRefusalResponse } from '@/lib/protocols/http/respond';
import type { Settings } from '@/lib/runtime/settings';
import { isAllowedOrigin } from './origins';

export const isControlPath = (path: string): boolean => path.startsWith(CONTROL_PREFIX) || path.startsWith('/api/auth');

/** A refusal from outside the pipeline, in the shape that this path's clients can read. */
export function refuseRequest(kernel: Kernel, path: string, error: unknown): Response {
  const described = unrecorded(error, kernel.newId('cor'), kernel.monitor);
  const isRpc = /^(\/agents\/[^/]+|\/oauth)?\/(a2a|mcp)$/.test(path) && described.code !== 'not_found';
  return isRpc ? rpcRefusalResponse(described, null) : refusalResponse(described);
}

/** The headers that every API answer gets, errors included. */
export function finishResponse(
  settings: Settings,
  request: Pick<ApiRequest, 'method' | 'headers'>,
  path: string,
  response: Response,
): Response {
  const { headers } = response;
  headers.set('x-content-type-options', 'nosniff');
  if (!headers.has('cache-control')) headers.set('cache-control', 'no-store');
  if (isControlPath(path)) return response;

  headers.append('vary', 'Origin');
  const origin = request.headers.get('origin');
  if (origin === null || !isAllowedOrigin(settings, origin)) return response;
  headers.set('access-control-allow-origin', origin);
  headers.set('access-control-expose-headers', 'WWW-Authenticate, Retry-After, MCP-Protocol-Version');
  if (request.method === 'OPTIONS') {
    headers.set('access-control-allow-methods', 'GET, POST, PUT, OPTIONS');
    headers.set(
      'access-control-allow-headers',
      request.headers.get('access-control-request-headers') ?? 'authorization, content-type',
    );
    headers.set('access-control-max-age', '600');
  }
  return response;
}
