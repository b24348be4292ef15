import { type AgentCard, formatSSEEvent } from '@a2a-js/sdk';
import { LegacyJsonRpcTransportHandler } from '@a2a-js/sdk/compat/v0_3/server';
import { VersionNotSupportedError } from '@a2a-js/sdk/errors';
import { JsonRpcTransportHandler, ServerCallContext } from '@a2a-js/sdk/server';
import { quoted } from '@/lib/base/refusal';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import { unrecorded } from '@/lib/kernel/outcome';
import { readRpcRequest } from '@/lib/protocols/http/json-rpc';
import { json, RPC_ERROR, rpcRefusalResponse } from '@/lib/protocols/http/respond';
import type { Exchange } from '@/lib/protocols/http/route';
import { OperationRequestHandler } from './request-handler';
import { type Dialect, tidyParams } from './tidy-params';

const EXAMPLE =
  '{"jsonrpc":"2.0","id":1,"method":"message/send","params":{"message":{"parts":[{"kind":"text","text":"help"}]}}}';

/** `1.0.1` and `0.3.0` count as their minor version. */
export function requestedVersion(request: Request): string | undefined {
  return request.headers.get('a2a-version')?.trim().split('.').slice(0, 2).join('.') || undefined;
}

/** A task's events all exist before the first is sent, so they leave as one body and an early error can stay plain JSON. */
async function eventStream(events: AsyncIterable<unknown>): Promise<Response> {
  let body = '';
  for await (const event of events) body += formatSSEEvent(event);
  return new Response(body, {
    headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-cache, no-transform' },
  });
}

export async function handleA2a(
  kernel: Kernel,
  service: Service,
  card: () => AgentCard,
  { request, visit }: Exchange,
): Promise<Response> {
  const rpc = await readRpcRequest(kernel, request, EXAMPLE);
  if (rpc instanceof Response) return rpc;
  const { message, id, repairs } = rpc;
  const method = String(message.method);
  const rpcError = (error: object): Response => json({ jsonrpc: '2.0', id, error });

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

  let params: object;
  try {
    params = tidyParams(method, message.params, dialect, () => kernel.newId('msg'));
  } catch (refusal) {
    const error = unrecorded(refusal, kernel.newId('cor'), kernel.monitor);
    return rpcError({ code: RPC_ERROR.invalidParams, message: error.message, data: { error } });
  }

  const handler = new OperationRequestHandler(kernel, service, visit, { card, repairs });
  const transport =
    dialect === '0.3' ? new LegacyJsonRpcTransportHandler(handler) : new JsonRpcTransportHandler(handler);
  let response: Response;
  try {
    const result = await transport.handle({ ...message, params }, new ServerCallContext({ requestedVersion: dialect }));
    response = Symbol.asyncIterator in result ? await eventStream(result) : json(result);
  } catch (error) {
    response = rpcError(
      dialect === '0.3'
        ? LegacyJsonRpcTransportHandler.mapToLegacyJSONRPCError(error)
        : JsonRpcTransportHandler.mapToJSONRPCError(error),
    );
  }
  return handler.failure === undefined
    ? response
    : rpcRefusalResponse(unrecorded(handler.failure, kernel.newId('cor'), kernel.monitor), id);
}
