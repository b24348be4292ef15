import { ProtocolErrorCode, specTypeSchemas } from '@modelcontextprotocol/server';
import { isRecord } from '@/lib/base/json';
import { VERSION } from '@/lib/base/product';
import { invalidRequest, quoted, type Refusal } from '@/lib/base/refusal';
import { fieldName } from '@/lib/kernel/input/repair';
import { findOperation } from '@/lib/kernel/text-command';
import type { Listing } from './toolbox';

const PROBLEMS_NAMED = 5;
const CALL = { name: '<a name from tools/list>', arguments: {} };
const HELLO = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'my-agent', version: VERSION } };

const METHODS = [
  { method: 'tools/call', schema: specTypeSchemas.CallToolRequest, params: CALL },
  { method: 'tools/list', schema: specTypeSchemas.ListToolsRequest, params: {} },
  { method: 'initialize', schema: specTypeSchemas.InitializeRequest, params: HELLO },
];

const refusalOf = (problem: string, method: string, params: object): Refusal =>
  invalidRequest(problem, `For example: ${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}`);

/** Says what is wrong with a request that the SDK would refuse in its validator's words, or with none. */
export function misshapen(
  listing: Listing,
  message: Record<string, unknown>,
): { code: number; refusal: Refusal } | undefined {
  const known = METHODS.find(({ method }) => method === message.method);
  if (!known) {
    const tool = typeof message.method === 'string' && findOperation(listing, message.method);
    if (!tool) return undefined;
    const problem = `${quoted(message.method)} is a tool, and the method that calls it is "tools/call".`;
    return {
      code: ProtocolErrorCode.MethodNotFound,
      refusal: refusalOf(problem, 'tools/call', { ...CALL, name: tool.name }),
    };
  }

  const { issues } = known.schema['~standard'].validate(message);
  if (!issues) return undefined;
  const problems = issues.slice(0, PROBLEMS_NAMED).map(({ path = [] }) => {
    const keys = path.map((step) => (typeof step === 'object' ? step.key : step));
    const value = keys.reduce<unknown>((parent, key) => (isRecord(parent) ? parent[String(key)] : undefined), message);
    return `${quoted(fieldName(keys))} ${value === undefined ? 'is missing' : 'has the wrong type'}.`;
  });
  return {
    code: ProtocolErrorCode.InvalidParams,
    refusal: refusalOf(problems.join(' '), known.method, known.params),
  };
}
