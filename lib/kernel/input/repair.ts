import { z } from 'zod';
import { parseCallerJson } from '@/lib/base/caller-json';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import { Ambiguous, fieldRules, innerSchema, isOptional } from './fields';

const UNKNOWN_KEYS_NAMED = 10;

export const fieldName = (path: readonly PropertyKey[]): string =>
  path
    .map((part, index) => (typeof part === 'number' ? `[${part}]` : `${index > 0 ? '.' : ''}${String(part)}`))
    .join('') || 'The input';

/** Credentials are never echoed: answers are logged and shown. */
export const isSecretField = (path: readonly PropertyKey[]): boolean =>
  /(jw[st]|token|_mandate)$/i.test(String(path.at(-1)));

const looseKey = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

/** Tidies what has one meaning and notes each change. What it can't tidy it leaves for the schema to refuse. */
export function repairValue(
  wrapped: z.core.$ZodType,
  value: unknown,
  warnings: string[],
  path: PropertyKey[] = [],
): unknown {
  const schema = innerSchema(wrapped);

  if (schema instanceof z.ZodObject || schema instanceof z.ZodArray) {
    let container = value;
    if (typeof value === 'string' && /^\s*[[{]/.test(value) && tryParseJson(value) !== undefined) {
      container = parseCallerJson(value, fieldName(path));
      warnings.push(`${fieldName(path)} was a JSON string and was parsed.`);
    }
    if (schema instanceof z.ZodObject)
      return isRecord(container) ? repairObject(schema, container, warnings, path) : container;
    if (!Array.isArray(container)) return container;
    return container.map((item, index) => repairValue(schema.element, item, warnings, [...path, index]));
  }

  try {
    const repaired = fieldRules.get(schema)?.repair(value) ?? value;
    if (repaired !== value) {
      const change = isSecretField(path)
        ? 'had extra characters around it, which were removed'
        : `${quoted(value)} was read as ${quoted(repaired)}`;
      warnings.push(`${fieldName(path)} ${change}.`);
    }
    return repaired;
  } catch (error) {
    if (!(error instanceof Ambiguous)) throw error;
    throw invalidRequest(`${fieldName(path)} ${quoted(value)} ${error.message}.`);
  }
}

function repairObject(
  schema: z.ZodObject,
  given: Record<string, unknown>,
  warnings: string[],
  path: PropertyKey[],
): Record<string, unknown> {
  const fields: Record<string, z.core.$ZodType> = schema.shape;
  const repaired: Record<string, unknown> = {};
  const seen = new Set<string>();
  const unknownKeys: string[] = [];

  let regrouped = given;
  for (const field of Object.values(fields))
    regrouped =
      fieldRules.get(innerSchema(field))?.regroup?.(regrouped, (repair) => warnings.push(repair)) ?? regrouped;

  for (const [key, value] of Object.entries(regrouped)) {
    const name = Object.hasOwn(fields, key)
      ? key
      : Object.keys(fields).find((known) => looseKey(known) === looseKey(key));
    const field = name === undefined ? undefined : fields[name];
    if (name === undefined || field === undefined) {
      unknownKeys.push(key);
      continue;
    }
    const here = [...path, name];
    if (seen.has(name)) throw invalidRequest(`${fieldName(here)} is given twice, under two spellings. Send it once.`);
    seen.add(name);
    if (name !== key) warnings.push(`The key ${quoted(key)} was read as ${fieldName(here)}.`);

    if (isOptional(field) && (value === null || (typeof value === 'string' && value.trim() === ''))) {
      warnings.push(`${fieldName(here)} was empty and was left out.`);
    } else if (value !== undefined) {
      repaired[name] = repairValue(field, value, warnings, here);
    }
  }

  for (const key of unknownKeys.slice(0, UNKNOWN_KEYS_NAMED)) {
    warnings.push(`The unknown key ${quoted(key)}${path.length > 0 ? ` in ${fieldName(path)}` : ''} was ignored.`);
  }
  if (unknownKeys.length > UNKNOWN_KEYS_NAMED)
    warnings.push(`${unknownKeys.length - UNKNOWN_KEYS_NAMED} more unknown keys were ignored.`);
  return repaired;
}
