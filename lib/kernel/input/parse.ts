import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { quoted, Refusal } from '@/lib/base/refusal';
import { fieldRules, innerSchema } from './fields';
import { fieldName, isSecretField, repairValue } from './repair';

const PROBLEMS_NAMED = 5;
const WARNINGS_KEPT = 30;

export interface ParseOptions {
  strict: boolean;
  /** Repairs that the transport has already made. */
  repairs?: readonly string[];
  /** A right input, shown in the hint. */
  example?: () => object;
}

export interface Parsed<Value> {
  value: Value;
  warnings: string[];
}

function follow(
  schema: z.core.$ZodType,
  value: unknown,
  path: readonly PropertyKey[],
): { schema: z.core.$ZodType; value: unknown } {
  const inner = innerSchema(schema);
  const [step, ...rest] = path;
  if (inner instanceof z.ZodArray && typeof step === 'number' && Array.isArray(value))
    return follow(inner.element, value[step], rest);
  if (inner instanceof z.ZodObject && typeof step === 'string' && isRecord(value))
    return follow(inner.shape[step], value[step], rest);
  return { schema: inner, value };
}

function expectation(schema: z.core.$ZodType, issue: z.core.$ZodIssue): string | undefined {
  if (schema instanceof z.ZodObject && issue.code === 'invalid_type')
    return `a JSON object (${Object.keys(schema.shape).join(', ')})`;
  if (!(schema instanceof z.ZodArray)) return fieldRules.get(schema)?.expected;
  if (issue.code === 'too_big') return `a list of at most ${issue.maximum} items`;
  return issue.code === 'too_small' ? `a list of at least ${issue.minimum}` : 'a list';
}

function describeIssue(root: z.ZodObject, input: unknown, issue: z.core.$ZodIssue): string {
  const { schema, value } = follow(root, input, issue.path);
  const name = fieldName(issue.path);
  const expected = expectation(schema, issue);
  if (expected === undefined) return `${name} ${issue.message}.`;
  if (value === undefined) return `${name} is missing. It must be ${expected}.`;
  return `${name} must be ${expected}${isSecretField(issue.path) ? '' : `, not ${quoted(value)}`}.`;
}

/** Repairs, then validates. Every way in, for agents and owners alike, reads input here. */
export function parseInput<Schema extends z.ZodObject>(
  schema: Schema,
  given: unknown,
  options: ParseOptions,
): Parsed<z.output<Schema>> {
  const warnings = [...(options.repairs ?? [])];
  const repaired = repairValue(schema, given ?? {}, warnings);
  const result = schema.safeParse(repaired);
  const hint = (advice: string): { hint: string } => ({
    hint: options.example ? `${advice} For example: ${JSON.stringify(options.example())}` : advice,
  });

  if (!result.success) {
    const problems = new Set(
      result.error.issues.slice(0, 4 * PROBLEMS_NAMED).map((issue) => describeIssue(schema, repaired, issue)),
    );
    const misspelt = warnings.filter((warning) => warning.startsWith('The unknown key'));
    const message = [...problems, ...misspelt].slice(0, PROBLEMS_NAMED).join(' ');
    const overLimit = result.error.issues.some(
      (issue) => issue.code === 'too_big' && !issue.exact && ['string', 'array'].includes(issue.origin),
    );
    // A small model otherwise copies the message's example into a field that it never needed.
    const wrong = new Set(result.error.issues.map(({ path }) => String(path[0])));
    const optional = [...wrong].filter(
      (name) => Object.hasOwn(schema.shape, name) && z.safeParse(schema.shape[name], undefined).success,
    );
    const advice = `Correct the input and send it again.${optional.length > 0 ? ` Leave out ${optional.join(' and ')} unless the task needs it.` : ''}`;
    throw new Refusal('request_invalid', message, { ...hint(advice), overLimit });
  }
  if (options.strict && warnings.length > 0) {
    const message = `This sandbox is strict, so it refuses what another would repair. There: ${warnings.slice(0, PROBLEMS_NAMED).join(' ')}`;
    throw new Refusal('request_invalid', message, hint('Send the input in its exact form.'));
  }
  return { value: result.data, warnings: warnings.slice(0, WARNINGS_KEPT) };
}
