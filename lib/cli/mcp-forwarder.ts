import { PROTOCOL_VERSION_META_KEY, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { SECOND_MS } from '@/lib/base/clock';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { messageOf } from '@/lib/base/startup-error';

const ANSWER_SECONDS = 180;

type Message = Record<string, unknown>;

const recordOf = (value: unknown): Message => (isRecord(value) ? value : {});

/** Over HTTP, the 2026 revision wants parts of each request repeated as headers. Earlier ones want only the revision. */
function revisionHeaders({ method, params }: Message, negotiated: unknown): [string, string][] {
  const { name, _meta: meta } = recordOf(params);
  const stated = recordOf(meta)[PROTOCOL_VERSION_META_KEY];
  const headers = stated
    ? { 'mcp-protocol-version': stated, 'mcp-method': method, 'mcp-name': name }
    : { 'mcp-protocol-version': negotiated };
  return Object.entries(headers).flatMap(([header, value]) =>
    typeof value === 'string' && /^[!-~]+$/.test(value) ? [[header, value]] : [],
  );
}

/** A host would keep an HTTP refusal from its model, so a call's is given as a tool's refusal, with its hint. */
function answerFor({ method }: Message, status: number, body: Message): Message {
  const error = recordOf(body.error);
  const refusal = body.jsonrpc ? recordOf(error.data).error : body.error;
  if (method === 'tools/call' && status !== 200 && status !== 400 && isRecord(refusal))
    return { result: { content: [{ type: 'text', text: JSON.stringify({ error: refusal }) }], isError: true } };
  if (body.jsonrpc) return body;
  throw new Error(isRecord(refusal) ? `${refusal.message} ${refusal.hint}` : `it answered ${status}, and not in MCP`);
}

/** Returns what sends one line of JSON-RPC to `address`. That gives the answer, or nothing for a notification, and never throws. */
export function mcpForwarder(address: URL, token: string | undefined): (line: string) => Promise<Message | undefined> {
  let negotiated: unknown;

  async function exchange(line: string, message: Message): Promise<Message | undefined> {
    const headers = new Headers([['content-type', 'application/json'], ...revisionHeaders(message, negotiated)]);
    if (token) headers.set('authorization', `Bearer ${token}`);
    const signal = AbortSignal.timeout(ANSWER_SECONDS * SECOND_MS);
    const response = await fetch(address, { method: 'POST', headers, body: line, redirect: 'error', signal });
    const text = await response.text();
    if (response.status === 202) return undefined;
    // Only a subscription is answered with a stream, which ends at once with its result.
    const isStream = response.headers.get('content-type')?.startsWith('text/event-stream');
    const body = recordOf(tryParseJson(isStream ? text.slice(text.lastIndexOf('\ndata:') + 6) : text));
    if (message.method === 'initialize') negotiated = recordOf(body.result).protocolVersion;
    return answerFor(message, response.status, body);
  }

  return async (line) => {
    const message = recordOf(tryParseJson(line));
    const answer = await exchange(line, message).catch((error: Error) => {
      const problem = `No answer from Fareground at ${address.origin}${address.pathname}: ${messageOf(error.cause ?? error)}`;
      console.error(problem);
      return { error: { code: ProtocolErrorCode.InternalError, message: problem } };
    });
    const isNotification = 'method' in message && !('id' in message);
    return answer && !isNotification ? { ...answer, jsonrpc: '2.0', id: message.id ?? null } : undefined;
  };
}
