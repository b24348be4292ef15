import type { IncomingMessage } from 'node:http';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { RPC_ERROR } from '@/lib/protocols/http/respond';
import type { ApiRequest } from '@/lib/protocols/http/route';
import { TextResponse } from '@/lib/protocols/http/text-response';

/**
 * Closes a request's connection with no answer. A browser would then send the request again unasked, and hide both the
 * loss and the second call, so one is first sent the start of an answer that never ends.
 */
export function hangUp({ headers, socket }: IncomingMessage): void {
  if (headers.origin !== undefined) socket.write('HTTP/1.1 200 OK\r\ncontent-length: 1\r\n\r\n');
  socket.destroy();
}

/** As a proxy would answer, with nothing of ours in it. */
export const gatewayTimeout = (): Response =>
  new TextResponse(
    '<html><head><title>504 Gateway Time-out</title></head><body><h1>504 Gateway Time-out</h1></body></html>\n',
    {
      status: 504,
      headers: { 'content-type': 'text/html' },
    },
  );

/**
 * What an MCP client that takes event streams gets in place of a closed connection, which would end the whole session of
 * Python's. It is the error that the SDKs raise for one, so it fails only this call and says nothing of its outcome.
 */
export function lostToolAnswer({ headers, received }: ApiRequest): Response | undefined {
  if (headers.get('origin') !== null || !headers.get('accept')?.includes('text/event-stream')) return undefined;
  const message = tryParseJson(received?.toString() ?? '');
  if (!isRecord(message) || message.method !== 'tools/call') return undefined;
  const lost = { jsonrpc: '2.0', id: message.id, error: { code: RPC_ERROR.server, message: 'Connection closed' } };
  return new TextResponse(`event: message\ndata: ${JSON.stringify(lost)}\n\n`, {
    headers: { 'content-type': 'text/event-stream' },
  });
}
