import { z } from 'zod';
import { parseCallerJson } from '@/lib/base/caller-json';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import { fieldRules, innerSchema, isOptional } from './input/fields';
import type { Asked } from './invocation';
import { exampleOn, type Operation, type Service } from './operation';

const LONGEST_COMMAND = 16_384;

/** A name without its case and punctuation, which is all that some frameworks and models keep of it. */
export const looseName = (name: string): string => name.toLowerCase().replace(/[\s_.-]/g, '');

/** The operation with exactly that name, or else the first whose name differs only by case or punctuation. */
export function findOperation({ operations }: Pick<Service, 'operations'>, name: string): Operation | undefined {
  return (
    operations.find((operation) => operation.name === name) ??
    operations.find((operation) => looseName(operation.name) === looseName(name))
  );
}

/** What to warn of when `findOperation` took a name loosely. */
export function nameRepairs(given: string, operation: Operation): string[] {
  return given === operation.name ? [] : [`The name ${quoted(given)} was read as "${operation.name}".`];
}

/** A command's field may lie inside an object, as `dates.checkIn` does. */
function schemaAt(operation: Operation, field: string): z.core.$ZodType | undefined {
  let schema: z.core.$ZodType | undefined = operation.input;
  for (const key of field.split('.')) {
    const parent: z.core.$ZodType | undefined = schema && innerSchema(schema);
    schema = parent instanceof z.ZodObject && Object.hasOwn(parent.shape, key) ? parent.shape[key] : undefined;
  }
  return schema;
}

function assign(target: Record<string, unknown>, [key = '', ...rest]: string[], value: unknown): void {
  if (rest.length === 0) {
    target[key] = value;
    return;
  }
  const child = isRecord(target[key]) ? target[key] : {};
  target[key] = child;
  assign(child, rest, value);
}

export function usageOf(operation: Operation): string {
  const fields = operation.command.map((field) => {
    const schema = schemaAt(operation, field);
    return schema && isOptional(schema) ? `[${field}]` : `<${field}>`;
  });
  return [operation.name, ...fields].join(' ');
}

export function exampleCommand(operation: Operation, now?: Date): string {
  const example = exampleOn(operation, now);
  const words = operation.command.flatMap((field) => {
    const value = field
      .split('.')
      .reduce<unknown>((parent, key) => (isRecord(parent) ? parent[key] : undefined), example);
    if (value === undefined) return [];
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    if (!/[\s"]/.test(text)) return text;
    return text.includes('"') ? `'${text}'` : `"${text}"`;
  });
  return [operation.name, ...words].join(' ');
}

const stripQuotes = (word: string): string => (/^(".*"|'.*')$/s.test(word) ? word.slice(1, -1) : word);

function readField(schema: z.core.$ZodType | undefined, words: string[]): { value: unknown; used: number } {
  const bare = words.map(stripQuotes);
  const inner = schema && innerSchema(schema);
  const isJson =
    (inner instanceof z.ZodArray || inner instanceof z.ZodObject) && tryParseJson(bare[0] ?? '') !== undefined;
  if (isJson) return { value: parseCallerJson(bare[0] ?? '', 'The value'), used: 1 };
  return (schema && fieldRules.get(innerSchema(schema))?.fromWords?.(bare)) ?? { value: bare[0], used: 1 };
}

/**
 * Reads `name value value key=value`, where quotes keep spaces together.
 * Undefined when the text doesn't begin with an operation's name.
 */
export function parseCommand(service: Service, text: string): Asked | undefined {
  const [name = '', ...words] =
    text.slice(0, LONGEST_COMMAND).match(/(?:[\w.]+=)?(?:"[^"]*"|'[^']*')(?=\s|$)|\S+/g) ?? [];
  const operation = findOperation(service, name.replace(/^\/|:$/g, ''));
  if (!operation) return undefined;
  const refuse = (message: string): Asked => ({
    operation,
    refusal: invalidRequest(message, `Write it as: ${usageOf(operation)}. Put quotes around a value with spaces.`),
  });
  if (text.length > LONGEST_COMMAND)
    return refuse(`The command is longer than the limit of ${LONGEST_COMMAND} characters.`);

  const input: Record<string, unknown> = {};
  const named = new Set<string>();
  const positional: string[] = [];
  for (const word of words) {
    const [, field = '', value = ''] = /^([\w.]+)=(.*)$/s.exec(word) ?? [];
    const schema = schemaAt(operation, field);
    if (schema || field === 'exercise') {
      if (named.has(field)) return refuse(`${field} is given twice.`);
      named.add(field);
      assign(input, field.split('.'), readField(schema, [value]).value);
    } else {
      positional.push(word);
    }
  }
  for (const field of operation.command.filter((candidate) => !named.has(candidate))) {
    if (positional.length === 0) break;
    const { value, used } = readField(schemaAt(operation, field), positional);
    assign(input, field.split('.'), value);
    positional.splice(0, used);
  }
  if (positional.length > 0) return refuse(`${operation.name} has no field for ${quoted(positional.join(' '))}.`);
  return { operation, input };
}
