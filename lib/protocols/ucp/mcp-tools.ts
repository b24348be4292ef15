import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import { invalidRequest } from '@/lib/base/refusals/invalid';
import { hashJson } from '@/lib/crypto/hash';
import { verbatimField } from '@/lib/kernel/input/fields';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Operation } from '@/lib/kernel/operation';
import type { Binding } from './binding';
import type { UcpRequest } from './exchange';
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

export interface UcpTool {
  binding: Binding;
  /** The operation under the binding's name, with its input in the binding's shape. It is only ever listed. */
  listed: Operation;
  /** Reads the arguments of a call as the request that REST would have carried. */
  read(given: unknown, negotiate: Negotiate): UcpRequest;
}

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

export function toolOf(binding: Binding): UcpTool {
  const { operation, resource } = binding;
  const [name = operation.name, payload] = TOOLS[operation.name] ?? [];
  const hasId = resource.path.includes(':id');
  const { id, ...withoutId } = operation.input.shape;
  const body = z.object(hasId ? withoutId : operation.input.shape);
  return {
    binding,
    listed: {
      ...operation,
      name,
      input: z.object({ meta: meta.optional(), ...(hasId && { id }), ...(payload && { [payload]: body }) }),
      output: plainAnswer,
      example: (date) => ({ ...(hasId && { id: '<id>' }), ...(payload && { [payload]: operation.example(date) }) }),
    },
    read(given = {}, negotiate) {
      try {
        if (!isRecord(given)) throw invalidRequest('arguments must be a JSON object.');
        const { meta: sentMeta, ...rest } = given;
        const [{ profile, key }, input] = [metaIn(sentMeta), flattened(rest, payload)];
        return {
          asked: { operation, input },
          repairs: [],
          id: hasId && typeof input.id === 'string' ? input.id : '',
          key,
          digest: hashJson(input),
          negotiate: () => negotiate(profile),
        };
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        return { asked: { operation, refusal }, repairs: [], id: '', key: null, digest: '' };
      }
    },
  };
}
