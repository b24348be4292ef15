import { isRecord, tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { mask } from '@/lib/base/secrets';

interface Unreached {
  protocol: string;
  method: string;
  status: number | null;
  request: Buffer;
  answer: Buffer;
}

const at = (value: unknown, ...path: string[]): unknown =>
  path.reduce((inner, name) => (isRecord(inner) ? inner[name] : undefined), value);

const shortText = (value: unknown): string | null =>
  typeof value === 'string' ? mask(value).slice(0, LIMITS.idLength).toWellFormed() : null;

/** What can be read from the wire about an exchange that the pipeline never saw. `problem` is null when all was well. */
export function readUnreached({ protocol, method, status, request, answer }: Unreached): {
  rpcMethod: string | null;
  operation: string | null;
  problem: string | null;
} {
  const sent = tryParseJson(request.toString());
  const error = at(answer.includes('"error"') ? tryParseJson(answer.toString()) : undefined, 'error');
  const rpcCode = at(error, 'code');
  // MCP clients ask for a stream and end their session, and the protocol's way to have neither is a 405.
  const isDeclined = protocol === 'mcp' && status === 405 && (method === 'GET' || method === 'DELETE');
  const code = status === 401 ? at(error, 'data', 'error', 'code') : undefined;
  const problem =
    shortText(code) ??
    (typeof rpcCode === 'number' ? `error ${rpcCode}` : shortText(rpcCode ?? error)) ??
    (status !== null && status >= 400 ? `HTTP ${status}` : null);
  return {
    rpcMethod: shortText(at(sent, 'method')),
    operation: status === 401 && at(sent, 'method') === 'tools/call' ? shortText(at(sent, 'params', 'name')) : null,
    problem: isDeclined ? null : problem,
  };
}
