import { isRecord, type JsonObject } from '@/lib/base/json';
import type { ObjectSchema } from '@/lib/kernel/schemas';

const PROOF = /(jws|hash|signature|attestation)$/i;
const SHA_256 = /^[0-9a-f]{64}$/;
const PASSED_ON = ['mandate_jws', 'mandateJws', 'acceptanceSpecHash'];

/** Whether a field is a signature or a hash that no later call needs. */
export const isSpareProof = (field: string): boolean => PROOF.test(field) && !PASSED_ON.includes(field);

/** An output as JSON, without its spare proofs at any depth. */
export function leanText(output: object): string {
  return JSON.stringify(output, function (this: unknown, field, value: unknown) {
    // A deal's checks hold hashes under other names.
    const isHash = typeof value === 'string' && SHA_256.test(value) && !Array.isArray(this);
    return isSpareProof(field) || (isHash && !PASSED_ON.includes(field)) ? undefined : value;
  });
}

/** Leaves out the inputs that only a spare proof could fill, since a model that was never shown one would invent it. */
export function leanInput(schema: ObjectSchema): ObjectSchema {
  const fields = Object.entries(isRecord(schema.properties) ? schema.properties : {});
  return { ...schema, properties: Object.fromEntries(fields.filter(([field]) => !isSpareProof(field))) as JsonObject };
}
