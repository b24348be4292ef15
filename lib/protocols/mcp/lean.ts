import { isRecord, type JsonObject } from '@/lib/base/json';
import type { ObjectSchema } from '@/lib/kernel/schemas';

const PROOF = /(jws|hash|signature|attestation)$/i;
const SHA_256 = /^[0-9a-f]{64}$/;
const PASSED_ON = ['mandate_jws', 'mandateJws', 'acceptanceSpecHash'];

/** Whether a field is a signature or a hash that no later call needs. */
export const isSpareProof = (field: string): boolean => PROOF.test(field) && !PASSED_ON.includes(field);

/** An output as JSON, without its spare proofs at any depth. Models read a simulated settlement's `charged: false` as a failure. */
export function leanText(output: object): string {
  return JSON.stringify(output, function (this: unknown, field, value: unknown) {
    // A deal's checks hold hashes under other names.
    const isHash = typeof value === 'string' && SHA_256.test(value) && !Array.isArray(this);
    return field === 'settlement' || isSpareProof(field) || (isHash && !PASSED_ON.includes(field)) ? undefined : value;
  });
}

/** Inputs that still work, but that a model has no use for. One that was never shown a proof would invent it. */
const isUnlisted = (field: string): boolean =>
  isSpareProof(field) || ['merchant_id', 'currency', 'checkout_jwt'].includes(field);

/** Their names say what they are. A refusal gives an input's limits, and says where an id comes from. */
const PLAIN = /(_id|_token|Token|_name|_jws|Jws)$|^(id|fare|action|cabin|type|destination|return_date|max_stops|sort)$/;
const BOUNDS = ['minimum', 'maximum', 'minItems', 'maxItems'];

function plainer(schema: JsonObject, field = ''): JsonObject {
  const { properties, items } = schema;
  const kept = Object.entries(schema).filter(
    ([key]) => !BOUNDS.includes(key) && !(key === 'description' && PLAIN.test(field)),
  );
  const fields = Object.entries(isRecord(properties) ? properties : {}).filter(
    ([name]) => !isUnlisted(name) || (Array.isArray(schema.required) && schema.required.includes(name)),
  );
  return {
    ...Object.fromEntries(kept),
    ...(isRecord(items) && { items: plainer(items) }),
    ...(properties !== undefined && {
      properties: Object.fromEntries(fields.map(([name, inner]) => [name, plainer(inner as JsonObject, name)])),
    }),
  };
}

/** An input's schema in fewer tokens. */
export const leanInput = (schema: ObjectSchema): ObjectSchema => plainer(schema as JsonObject) as ObjectSchema;
