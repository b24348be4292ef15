import { errorResponse, translated } from '@/lib/duffel/errors';
import { type Kernel, unrecorded } from '@/lib/kernel/invocation';
import { refusalResponse, rpcRefusalResponse } from '@/lib/protocols/http/respond';
import type { ApiRequest } from '@/lib/protocols/http/route';
import type { Settings } from '@/lib/runtime/settings';
import { isAllowedOrigin } from './origins';
import type { Address } from './route-table';

/** A refusal from outside the pipeline, in the shape that this path's clients can read. */
export function refuseRequest(kernel: Kernel, { protocol }: Address, error: unknown): Response {
  const described = unrecorded(error, kernel.newId('cor'), kernel.monitor);
  if (protocol === 'duffel') return errorResponse(translated(described), described.correlation_id);
  const isRpc = (protocol === 'a2a' || protocol === 'mcp') && described.code !== 'not_found';
  return isRpc ? rpcRefusalResponse(described, null) : refusalResponse(described);
}

/** Adds the headers that every API answer gets, errors included: CORS only for an allowed origin and a public address. */
export function finishResponse(
  settings: Settings,
  request: Pick<ApiRequest, 'method' | 'headers'>,
  { isPrivate }: Address,
  response: Response,
): Response {
  const { headers } = response;
  headers.set('x-content-type-options', 'nosniff');
  if (!headers.has('cache-control')) headers.set('cache-control', 'no-store');
  if (isPrivate) return response;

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
