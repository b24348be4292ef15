import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { looseName } from '@/lib/kernel/text-command';
import type { Matcher } from './match';
import { hasHole } from './template';

type Schema = z.core.$ZodType;

const NAMES_LISTED = 30;

/** Ends a sentence about a wrong name: the one that was probably meant, or else all that there are. */
export function suggestion(given: string, possible: readonly string[]): string {
  const names = [...new Set(possible)];
  if (names.length === 0) return '';
  const near = names.find((name) => looseName(name) === looseName(given)) ?? closest(given, names);
  if (distance(looseName(given), looseName(near)) <= Math.max(1, given.length / 3)) return ` Did you mean ${near}?`;
  return ` There ${names.length === 1 ? 'is' : 'are'} ${names.slice(0, NAMES_LISTED).join(', ')}${names.length > NAMES_LISTED ? ' and more' : ''}.`;
}

function alternativesOf(schema: Schema): Schema[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return alternativesOf(schema.unwrap());
  if (schema instanceof z.ZodNullable) return [z.null(), ...alternativesOf(schema.unwrap())];
  if (schema instanceof z.ZodPipe) return alternativesOf(schema.out);
  return schema instanceof z.ZodUnion ? schema.options.flatMap(alternativesOf) : [schema];
}

const isOpen = (schema: Schema): boolean => schema instanceof z.ZodUnknown || schema instanceof z.ZodTransform;

function childOf(schema: Schema, key: string): Schema | undefined {
  if (isOpen(schema)) return schema;
  if (schema instanceof z.ZodArray) return /^(\d+|\*)$/.test(key) ? schema.element : undefined;
  if (schema instanceof z.ZodRecord) return schema.valueType;
  if (!(schema instanceof z.ZodObject)) return undefined;
  if (Object.hasOwn(schema.shape, key)) return schema.shape[key];
  return schema.def.catchall instanceof z.ZodUnknown ? schema.def.catchall : undefined;
}

const keysOf = (schema: Schema): string[] =>
  schema instanceof z.ZodObject ? Object.keys(schema.shape) : schema instanceof z.ZodArray ? ['*', '0'] : [];

/** What a dotted path can lead to in any of these schemas, or a sentence's end that says why it leads nowhere. */
export function schemasAt(roots: Schema[], path: string): Schema[] | string {
  let found = roots.flatMap(alternativesOf);
  const keys = path.split('.');
  for (const [at, key] of keys.entries()) {
    const children = found.flatMap((schema) => childOf(schema, key) ?? []).flatMap(alternativesOf);
    if (children.length === 0) {
      const place = at === 0 ? 'here' : `in ${keys.slice(0, at).join('.')}`;
      return `can never match, because there is no ${key} ${place}.${suggestion(key, found.flatMap(keysOf))}`;
    }
    found = children;
  }
  const isValue = (schema: Schema): boolean => keysOf(schema).length === 0;
  return found.some(isValue)
    ? found.filter(isValue)
    : `can never match, because it holds more.${suggestion('', found.flatMap(keysOf))}`;
}

/** It is filled in only when the run starts. */
const isPlaceholder = (value: unknown): boolean =>
  hasHole(value) || (typeof value === 'string' && /\{[a-z][\w.]*\}/.test(value));

function valueProblem(value: unknown, schemas: Schema[], known: readonly string[] | undefined): string | undefined {
  const fits = (one: unknown): boolean =>
    schemas.some((schema) => z.safeParse(schema, one).success) &&
    (!known || typeof one !== 'string' || known.includes(one));
  if (isPlaceholder(value) || fits(value)) return undefined;
  const text = String(value);
  const respelt = [text.toUpperCase(), text.toLowerCase(), Number(text), { true: true, false: false }[text]].find(
    (one) => one !== undefined && fits(one),
  );
  const names = known ?? schemas.flatMap((schema) => (schema instanceof z.ZodEnum ? schema.options.map(String) : []));
  const hint = respelt === undefined ? suggestion(text, names) : ` Did you mean ${JSON.stringify(respelt)}?`;
  return `is ${JSON.stringify(value)}, which it can never be.${hint}`;
}

/** Why no value of these schemas could meet the matcher, if that is so. `known` narrows what a string can be. */
export function matcherProblem(wanted: Matcher, schemas: Schema[], known?: readonly string[]): string | undefined {
  const firstProblem = (values: unknown[]): string | undefined =>
    values.map((value) => valueProblem(value, schemas, known)).find(Boolean);
  if (Array.isArray(wanted) || typeof wanted !== 'object' || wanted === null) return firstProblem([wanted].flat());

  const { at_least: least, at_most: most, before, after, contains, like, not = [] } = wanted;
  const canBe = (...types: string[]): boolean =>
    schemas.some((schema) => isOpen(schema) || types.includes(schema._zod.def.type));
  if (Object.keys(wanted).length === 0) return 'tests nothing.';
  if ((least ?? most) !== undefined && !canBe('number'))
    return 'is not a number, so at_least and at_most can never hold.';
  if ((before ?? after ?? contains ?? like) !== undefined && !canBe('string', 'enum', 'literal'))
    return 'is not text, so before, after, contains and like can never hold.';
  if (least !== undefined && most !== undefined && least > most) return 'has an at_least above its at_most.';
  if (before !== undefined && after !== undefined && after >= before)
    return 'has an after that is not earlier than its before.';
  return firstProblem([...not, ...[before, after].filter((bound) => bound !== undefined)]);
}
