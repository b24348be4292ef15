import { z } from 'zod';
import type { JsonObject } from '@/lib/base/json';
import type { Operation } from './operation';

export type ObjectSchema = JsonObject & { type: 'object' };

/**
 * The keywords that OpenAI, Anthropic, Gemini and llama.cpp all accept in a tool's input. llama.cpp compiles a schema to a
 * grammar, and fails on many patterns and on long repetitions, so patterns and lengths are checked only at run time.
 */
export const PORTABLE_KEYWORDS: readonly string[] = [
  'type',
  'description',
  'properties',
  'required',
  'items',
  'enum',
  'minimum',
  'maximum',
  'minItems',
  'maxItems',
];

const warningsField = z.array(z.string()).describe('What was repaired in the input, if anything was.').optional();

export function jsonSchemaOf(schema: z.ZodType, keywords?: readonly string[]): ObjectSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    // The input view leaves objects open, so that a field added later breaks no client.
    io: 'input',
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      for (const keyword of Object.keys(jsonSchema))
        if (keywords && !keywords.includes(keyword)) delete jsonSchema[keyword];
    },
  });
  return json as ObjectSchema;
}

const derived = new WeakMap<Operation, { input: ObjectSchema; output: ObjectSchema }>();

export function schemasOf(operation: Operation): { input: ObjectSchema; output: ObjectSchema } {
  let schemas = derived.get(operation);
  if (!schemas) {
    schemas = {
      input: jsonSchemaOf(z.object(operation.input.shape), PORTABLE_KEYWORDS),
      output: jsonSchemaOf(z.object({ ...operation.output.shape, warnings: warningsField })),
    };
    derived.set(operation, schemas);
  }
  return schemas;
}
