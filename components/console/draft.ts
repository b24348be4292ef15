import { isRecord, type Json, type JsonObject, tryParseJson } from '@/lib/base/json';

/** The part of JSON Schema that operations' inputs use. */
export interface Schema {
  type?: string;
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  enum?: Json[];
  maxItems?: number;
}

/** A form's contents: the shape of its schema, with text as typed at every leaf. */
export type Draft = string | Draft[] | DraftObject;
export interface DraftObject {
  [name: string]: Draft;
}

const SCALARS = ['string', 'integer', 'number', 'boolean'];

/** `json` is whatever has no fields to draw, and is typed as JSON. */
export function kindOf(schema: Schema): 'object' | 'list' | 'choice' | 'text' | 'json' {
  if (schema.type === 'object' && schema.properties) return 'object';
  if (schema.type === 'array' && schema.items) return 'list';
  if (schema.enum || schema.type === 'boolean') return 'choice';
  return SCALARS.includes(schema.type ?? '') ? 'text' : 'json';
}

export const choicesOf = (schema: Schema): Json[] => schema.enum ?? [true, false];
export const fieldsOf = (draft: Draft | undefined): DraftObject =>
  typeof draft === 'object' && !Array.isArray(draft) ? draft : {};
export const itemsOf = (draft: Draft | undefined): Draft[] => (Array.isArray(draft) ? draft : []);

/** An example's `<quote_id>` stands for something that only an earlier answer can give. */
const isStandIn = (value: unknown): boolean => typeof value === 'string' && /^<\w+>$/.test(value);

export function draftOf(schema: Schema, example?: unknown): Draft {
  const kind = kindOf(schema);
  if (kind === 'object') {
    const values = isRecord(example) ? example : {};
    return Object.fromEntries(
      Object.entries(schema.properties ?? {}).map(([name, field]) => [name, draftOf(field, values[name])]),
    );
  }
  if (kind === 'list') return Array.isArray(example) ? example.map((item) => draftOf(schema.items ?? {}, item)) : [];
  if (example === undefined || example === null || isStandIn(example)) return '';
  return kind === 'json' ? JSON.stringify(example) : String(example);
}

/** Text that is not of the schema's type is sent as typed, so that the server's own refusal explains it. */
function leafOf(schema: Schema, text: string): Json | undefined {
  if (text === '') return undefined;
  if (kindOf(schema) === 'choice') return choicesOf(schema).find((choice) => String(choice) === text) ?? text;
  if (schema.type === 'string') return text;
  return (tryParseJson(text) as Json | undefined) ?? text;
}

/** Undefined for what was left empty, unless it is a required object or list. */
function readDraft(schema: Schema, draft: Draft | undefined, required: boolean): Json | undefined {
  const kind = kindOf(schema);
  if (kind === 'object') {
    const isTouched = Object.entries(schema.properties ?? {}).some(
      ([name, field]) => readDraft(field, fieldsOf(draft)[name], false) !== undefined,
    );
    return required || isTouched ? inputOf(schema, draft) : undefined;
  }
  if (kind === 'list') {
    const items = itemsOf(draft)
      .map((item) => readDraft(schema.items ?? {}, item, false))
      .filter((item) => item !== undefined);
    return required || items.length > 0 ? items : undefined;
  }
  return leafOf(schema, typeof draft === 'string' ? draft : '');
}

export function inputOf(schema: Schema, draft: Draft | undefined): JsonObject {
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => [
    name,
    readDraft(field, fieldsOf(draft)[name], schema.required?.includes(name) ?? false),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}
