import { problemAt } from '@/components/api/refusal-wording';
import { placeIn } from '@/components/flights/places';
import { problemWithName } from '@/components/ui/names';
import type { RefusalError } from '@/lib/base/refusal';

/** A field as plain data, so that a page and a card in the assistant's chat can share it. */
export interface FieldSpec {
  label: string;
  type?: 'date' | 'count' | 'airport' | 'name' | 'tick';
  /** Titles by value. */
  options?: Record<string, string>;
  /** What it holds at first. */
  usual?: string;
  isOptional?: boolean;
  /** Its name in an operation's input, where that differs. */
  path?: string;
}

export type Fields<Name extends string = string> = Record<Name, FieldSpec>;

/** What the fields hold, as it was typed. A tick is any text. */
export type Draft<Name extends string = string> = Record<Name, string>;

export const defineFields = <Name extends string>(fields: Fields<Name>): Fields<Name> => fields;

export const counts = (least: number, most: number): Record<string, string> =>
  Object.fromEntries(Array.from({ length: most - least + 1 }, (_, at) => [least + at, String(least + at)]));

/** Takes each field from `known`, or else its usual value or its first option. */
export function draftOf<Name extends string>(
  fields: Fields<Name>,
  known: (name: string) => string | undefined,
): Draft<Name> {
  const entries = Object.entries<FieldSpec>(fields).map(([name, { usual, options = {} }]) => [
    name,
    known(name) ?? usual ?? Object.keys(options)[0] ?? '',
  ]);
  return Object.fromEntries(entries);
}

export const pathsOf = (fields: Fields): string[] => Object.entries(fields).map(([name, { path = name }]) => path);

function problemWith({ type, options, isOptional }: FieldSpec, value: string): string | undefined {
  if (type === 'name') return problemWithName(value);
  if (!value.trim()) return isOptional || type === 'tick' ? undefined : 'Fill this in.';
  if (options && !Object.hasOwn(options, value)) return 'Choose one of these.';
  if (type === 'date' && !/^2\d{3}-\d\d-\d\d$/.test(value)) return 'Give the whole date.';
  if (type === 'count' && !/^\d{1,6}$/.test(value.trim())) return 'Give a whole number.';
  return type === 'airport' && !/^[A-Z]{3}$/.test(placeIn(value)) ? 'Choose an airport from the list.' : undefined;
}

export type Problems = Partial<Draft>;

function problemsBy(fields: Fields, find: (name: string, field: FieldSpec) => string | undefined): Problems {
  return Object.fromEntries(
    Object.entries(fields)
      .map(([name, field]) => [name, find(name, field)])
      .filter(([, problem]) => problem),
  );
}

/** What can be told without asking the seller, who judges the rest. */
export const problemsIn = (fields: Fields, draft: Draft): Problems =>
  problemsBy(fields, (name, field) => problemWith(field, draft[name] ?? ''));

export const problemsNamed = (fields: Fields, refusal: RefusalError | undefined): Problems =>
  problemsBy(fields, (name, { path = name }) => problemAt(refusal, path));

export const isSound = (fields: Fields, draft: Draft): boolean => Object.keys(problemsIn(fields, draft)).length === 0;
