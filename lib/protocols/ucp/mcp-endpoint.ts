import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { invalidRequest, quoted, type Refusal, type RefusalError } from '@/lib/base/refusal';
import { hashJson } from '@/lib/crypto/hash';
import { verbatimField } from '@/lib/kernel/input/fields';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Operation } from '@/lib/kernel/operation';
import type { Seller } from '@/lib/payments/seller';
import { json, RPC_ERROR, refusalHeaders } from '@/lib/protocols/http/respond';
import type { Route } from '@/lib/protocols/http/route';
import { serveTools } from '@/lib/protocols/mcp/serve-tools';
import { unreadable } from '@/lib/protocols/rest/operation-endpoint';
import type { Binding } from './binding';
import { exchange, type UcpRequest } from './exchange';
import { plainAnswer } from './message';
import type { Negotiate } from './negotiate';

/** For each operation, the binding's name for it, and the argument that holds what REST has as its body. */
const TOOLS: Record<string, [name: string, payload?: string]> = {
  search_catalog: ['search_catalog', 'catalog'],
  lookup_catalog: ['lookup_catalog', 'catalog'],
  get_catalog_product: ['get_product', 'catalog'],
  create_cart: ['create_cart', 'cart'],
  get_cart: ['get_cart'],
  update_cart: ['update_cart', 'cart'],
  cancel_cart: ['cancel_cart'],
  create_checkout_session: ['create_checkout', 'checkout'],
  get_checkout_session: ['get_checkout'],
  update_checkout_session: ['update_checkout', 'checkout'],
  complete_checkout_session: ['complete_checkout', 'checkout'],
  cancel_checkout_session: ['cancel_checkout'],
  get_ucp_order: ['get_order'],
};

const meta = z.object({
  'ucp-agent': z.object({ profile: verbatimField("The platform profile's URL.", LIMITS.profileUrlLength) }).optional(),
  'idempotency-key': verbatimField(
    'A new UUID for each request, and the same one to repeat it.',
    LIMITS.idempotencyKeyLength,
  ).optional(),
});

/** A platform may add members of its own to `meta`, so only the two that UCP defines are read. */
function metaIn(given: unknown): { profile: string | undefined; key: string | null } {
  const pick = (from: unknown, names: string[]): unknown =>
    isRecord(from) ? Object.fromEntries(Object.entries(from).filter(([name]) => names.includes(name))) : from;
  const known = pick(given, Object.keys(meta.shape));
  const tidy = isRecord(known) ? { ...known, 'ucp-agent': pick(known['ucp-agent'], ['profile']) } : known;
  const { value } = parseInput(z.object({ meta: meta.optional() }), { meta: tidy }, { strict: false });
  return { profile: value.meta?.['ucp-agent']?.profile, key: value.meta?.['idempotency-key'] ?? null };
}

/** The payload with the id beside it, as the operation takes them. */
function flattened(given: Record<string, unknown>, payload: string | undefined): Record<string, unknown> {
  if (payload === undefined) return given;
  const { [payload]: body = {}, ...beside } = given;
  const invalid = (problem: string): Refusal =>
    invalidRequest(problem, `Send meta, any id, and the rest inside ${payload}.`);
  if (!isRecord(body)) throw invalid(`${payload} must be a JSON object, not ${quoted(body)}.`);
  const twice = Object.keys(beside).find((name) => Object.hasOwn(body, name) && body[name] !== beside[name]);
  if (twice !== undefined) throw invalid(`${quoted(twice)} is given both inside ${payload} and beside it.`);
  return { ...body, ...beside };
}

const hasId = ({ resource }: Binding): boolean => resource.path.includes(':id');

/** The operation under the binding's name, with its input in the binding's shape. It is only ever listed. */
function listedAs(binding: Binding): Operation {
  const { operation } = binding;
  const [name = operation.name, payload] = TOOLS[operation.name] ?? [];
  const { id, ...withoutId } = operation.input.shape;
  const body = z.object(hasId(binding) ? withoutId : operation.input.shape);
  return {
    ...operation,
    name,
    input: z.object({ meta: meta.optional(), ...(hasId(binding) && { id }), ...(payload && { [payload]: body }) }),
    output: plainAnswer,
    example: (date) => ({
      ...(hasId(binding) && { id: '<id>' }),
      ...(payload && { [payload]: operation.example(date) }),
    }),
  };
}

/** Reads the arguments of a call as the request that REST would have carried. */
function requestIn(binding: Binding, negotiate: Negotiate, given: unknown = {}): Omit<UcpRequest, 'repairs'> {
  const { operation } = binding;
  try {
    if (!isRecord(given)) throw invalidRequest('arguments must be a JSON object.');
    const { meta: sentMeta, ...rest } = given;
    const [{ profile, key }, input] = [metaIn(sentMeta), flattened(rest, TOOLS[operation.name]?.[1])];
    const id = hasId(binding) && typeof input.id === 'string' ? input.id : '';
    return { asked: { operation, input }, id, key, digest: hashJson(input), negotiate: () => negotiate(profile) };
  } catch (refusal) {
    return { ...unreadable(refusal, operation), id: '', key: null, digest: '' };
  }
}

const DISCOVERY_FAILED = -32001;

function rpcCodeFor({ code }: RefusalError): number {
  if (/profile|^version_unsupported$/.test(code)) return DISCOVERY_FAILED;
  return ['request_invalid', 'request_too_large'].includes(code) ? RPC_ERROR.invalidParams : RPC_ERROR.server;
}

/** UCP's MCP binding for one seller. A business outcome is a result, and anything else a JSON-RPC error under REST's status. */
export function ucpMcpHandler(
  kernel: Kernel,
  seller: Seller,
  bindings: Binding[],
  negotiate: Negotiate,
): Route['handle'] {
  const tools = new Map(bindings.map((binding) => [listedAs(binding), binding]));
  const listing = {
    id: `ucp-${seller.agentId}`,
    name: seller.name,
    description: `The UCP tools of ${seller.name}. Paying needs a mandate or your person's approval, which only they can give. ${SIMULATION_NOTICE}`,
    operations: [...tools.keys()],
  };
  return (context) =>
    serveTools(kernel, context, { listing, lean: false }, async ({ operation, input, repairs, id }) => {
      const binding = tools.get(operation);
      if (!binding) throw new Error(`${operation.name} is not one of these tools`);
      const request = { ...requestIn(binding, negotiate, input), repairs };
      const { body, status, error } = await exchange(kernel, binding, context.requester, request);
      if (!error || status === 200)
        return { content: [{ type: 'text', text: JSON.stringify(body) }], structuredContent: { ...body } };
      const failure = { code: rpcCodeFor(error), message: error.message, data: body };
      return json({ jsonrpc: '2.0', id, error: failure }, status, refusalHeaders(error));
    });
}
