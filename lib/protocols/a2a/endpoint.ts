import { type AgentCard, formatSSEEvent } from '@a2a-js/sdk';
import { LegacyJsonRpcTransportHandler } from '@a2a-js/sdk/compat/v0_3/server';
import { VersionNotSupportedError } from '@a2a-js/sdk/errors';
import { JsonRpcTransportHandler, ServerCallContext } from '@a2a-js/sdk/server';
import { isRecord } from '@/lib/base/json';
import { quoted } from '@/lib/base/refusal';
import { type Kernel, unrecorded } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import { type RpcManners, readRpcRequest } from '@/lib/protocols/http/json-rpc';
import { json, RPC_ERROR, rpcRefusalResponse } from '@/lib/protocols/http/respond';
import type { ApiRequest, RouteContext } from '@/lib/protocols/http/route';
import { OperationRequestHandler, pushNotOffered } from './request-handler';
import { type Dialect, tidyParams } from './tidy-params';

const CONTENT_TYPE_NOT_SUPPORTED = -32005;

const MANNERS: RpcManners = {
  example:
    '{"jsonrpc":"2.0","id":1,"method":"message/send","params":{"message":{"parts":[{"kind":"text","text":"help"}]}}}',
  otherTypeCode: CONTENT_TYPE_NOT_SUPPORTED,
  invalidStatus: 200,
};

interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

/** `1.0.1` and `0.3.0` count as their minor version. */
export function requestedVersion(request: ApiRequest): string | undefined {
  return request.headers.get('a2a-version')?.trim().split('.').slice(0, 2).join('.') || undefined;
}

/**
 * Each of our streams has one status update, which ends it. The SDK marks it `final` only in a terminal state, and a 0.3
 * client that sees a stream end without that takes its message as unanswered, and sends it again with the next.
 */
function markFinal(event: unknown): unknown {
  if (!isRecord(event) || !isRecord(event.result) || event.result.kind !== 'status-update') return event;
  return { ...event, result: { ...event.result, final: true } };
}

/** A task's events all exist before the first is sent, so they leave as one body and an early error can stay plain JSON. */
async function eventStream(events: AsyncIterable<unknown>): Promise<Response> {
  let body = '';
  for await (const event of events) body += formatSSEEvent(markFinal(event));
  return new Response(body, {
    headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-cache, no-transform' },
  });
}

export async function handleA2a(
  kernel: Kernel,
  service: Service,
  card: () => AgentCard,
  { request, requester }: RouteContext,
): Promise<Response> {
  const rpc = await readRpcRequest(kernel, request, MANNERS);
  if (rpc instanceof Response) return rpc;
  const { message, id, repairs } = rpc;
  const method = typeof message.method === 'string' ? message.method : '';
  const rpcError = (error: RpcError): Response => {
    if (error.code !== RPC_ERROR.internal) return json({ jsonrpc: '2.0', id, error });
    // The SDK has caught an exception, and would show its text.
    return rpcRefusalResponse(unrecorded(new Error(error.message), kernel.newId('cor'), kernel.monitor), id);
  };

  const version = requestedVersion(request);
  if (version !== undefined && version !== '0.3' && version !== '1.0') {
    return rpcError(
      JsonRpcTransportHandler.mapToJSONRPCError(
        new VersionNotSupportedError(`A2A-Version is ${quoted(version)}, but it must be 1.0 or 0.3.`),
      ),
    );
  }
  // No method name is in both dialects, so the name settles it even when the header is missing.
  const dialect: Dialect = method.includes('/') ? '0.3' : '1.0';
  const mapError = (error: unknown): RpcError =>
    dialect === '0.3'
      ? LegacyJsonRpcTransportHandler.mapToLegacyJSONRPCError(error)
      : JsonRpcTransportHandler.mapToJSONRPCError(error);
  if (/pushNotificationConfig/i.test(method)) return rpcError(mapError(pushNotOffered()));

  let params: object;
  try {
    params = tidyParams(method, message.params, dialect, () => kernel.newId('msg'));
  } catch (refusal) {
    const error = unrecorded(refusal, kernel.newId('cor'), kernel.monitor);
    return rpcError({ code: RPC_ERROR.invalidParams, message: error.message, data: { error } });
  }

  const handler = new OperationRequestHandler(kernel, service, requester, { card, repairs });
  const transport =
    dialect === '0.3' ? new LegacyJsonRpcTransportHandler(handler) : new JsonRpcTransportHandler(handler);
  let refused: RpcError;
  try {
    const result = await transport.handle({ ...message, params }, new ServerCallContext({ requestedVersion: dialect }));
    if (Symbol.asyncIterator in result) return await eventStream(result);
    if (!result.error) return json(result);
    refused = result.error as RpcError;
  } catch (error) {
    refused = mapError(error);
  }
  return handler.failure === undefined
    ? rpcError(refused)
    : rpcRefusalResponse(unrecorded(handler.failure, kernel.newId('cor'), kernel.monitor), id);
}
