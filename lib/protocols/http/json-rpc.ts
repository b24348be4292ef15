import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, Refusal } from '@/lib/base/refusal';
import { type Kernel, unrecorded } from '@/lib/kernel/invocation';
import { type Body, readJsonBody } from './body';
import { RPC_ERROR, type RpcId, rpcRefusalResponse } from './respond';
import type { ApiRequest } from './route';

export interface RpcRequest {
  message: Record<string, unknown>;
  id: RpcId;
  repairs: string[];
}

/** Where A2A and MCP differ over a message that can't be read. */
export interface RpcManners {
  example: string;
  /** For a body that is not JSON and does not claim to be. */
  otherTypeCode: number;
  /** For JSON that is not a JSON-RPC request. */
  invalidStatus: 200 | 400;
}

const isId = (id: unknown): id is string | number =>
  Number.isSafeInteger(id) || (typeof id === 'string' && id.length <= LIMITS.idLength);

/** One JSON-RPC message, or the response that says why there is none. Batches are refused: each call stands on its own credential check. */
export async function readRpcRequest(
  kernel: Kernel,
  request: ApiRequest,
  { example, otherTypeCode, invalidStatus }: RpcManners,
): Promise<RpcRequest | Response> {
  const refuse = (error: unknown, code: number, id: RpcId = null, status?: number): Response =>
    rpcRefusalResponse(unrecorded(error, kernel.newId('cor'), kernel.monitor), id, code, status);
  const invalid = (problem: string, id?: RpcId): Response => {
    const refusal = invalidRequest(problem, `Send one JSON-RPC request, such as ${example}`);
    return refuse(refusal, RPC_ERROR.invalidRequest, id, invalidStatus);
  };

  let body: Body;
  try {
    body = await readJsonBody(request);
  } catch (error) {
    if (error instanceof Refusal && error.details.overLimit) return refuse(error, RPC_ERROR.invalidRequest);
    // curl calls whatever it sends a form.
    const claimsJson = /json|x-www-form-urlencoded/i.test(request.headers.get('content-type') ?? 'json');
    return refuse(error, claimsJson ? RPC_ERROR.parse : otherTypeCode);
  }

  const { value: message, repairs } = body;
  if (Array.isArray(message)) return invalid('The body is an array, and batches are not accepted.');
  if (!isRecord(message)) return invalid('The body must be a JSON object.');
  const id = message.id ?? null;
  if (id !== null && !isId(id))
    return invalid(`id must be a whole number, or a string of at most ${LIMITS.idLength} characters.`);
  if (message.jsonrpc !== '2.0') return invalid('jsonrpc must be "2.0".', id);
  const isReply = 'result' in message || 'error' in message;
  if (
    !isReply &&
    (typeof message.method !== 'string' || message.method === '' || message.method.length > LIMITS.idLength)
  ) {
    return invalid('method is missing, or is not the name of a method.', id);
  }
  return { message, id, repairs };
}
