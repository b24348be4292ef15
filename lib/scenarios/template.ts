import jsonata from 'jsonata';
import { z } from 'zod';
import { isRecord } from '@/lib/base/json';

const MAX_DEPTH = 10_000;
const HOLE = /\$\{((?:[^{}]|\{[^{}]*\})*)\}/g;

export const SHARED_NAMES = ['trip', 'market', 'later', 'stay', 'booking', 'basket', 'packs'] as const;

const expression = z.string().min(1).max(2000);

const drawn = z.union(
  [
    expression.describe('A JSONata expression over the names before it.'),
    z.strictObject({ one_of: z.array(z.unknown()).min(1).max(200) }),
    z.strictObject({ between: z.tuple([z.int(), z.int()]).refine(([least, most]) => least <= most) }),
    z.strictObject({
      agent: z.string().max(64),
      operation: z.string().max(64),
      input: z.record(z.string(), z.unknown()),
      all: z.string().max(64).describe('The list to take from the answer, over all its pages.').optional(),
      each: expression.describe('Makes the call for each item of this list, and joins the answers.').optional(),
    }),
  ],
  'must be an expression, {one_of}, {between} or a call as {agent, operation, input}',
);
export type Drawn = z.output<typeof drawn>;

export const varySchema = z
  .strictObject({
    use: z.array(z.enum(SHARED_NAMES)).describe('Built-in draws, which come first.').optional(),
    let: z
      .record(z.string().regex(/^[a-z]\w{0,40}$/), drawn)
      .describe('Names, drawn or worked out in order.')
      .optional(),
    clear_if: z
      .array(expression)
      .max(20)
      .describe('A draw for which one of these is not true is never served.')
      .optional(),
  })
  .describe(
    'Makes it a template, in which any value can be {one_of: [...]} and any text can hold a JSONata expression after a dollar sign, in braces.',
  );

export const hasHole = (value: unknown): value is string =>
  typeof value === 'string' && new RegExp(HOLE.source).test(value);

/** The expressions in a template's text. */
export const holesIn = (text: string): string[] => [...text.matchAll(HOLE)].map(([, source = '']) => source);

/** Whether a hole is opened that `holesIn` can't find, and so would be served as text. */
export const hasBrokenHole = (text: string): boolean => text.replace(HOLE, '').includes('${');

/** Throws an error with a `message` when it is not JSONata. */
export const compile = (source: string): jsonata.Expression => jsonata(source, { stack: MAX_DEPTH });

export const choicesOf = (value: unknown): unknown[] | undefined =>
  isRecord(value) && Array.isArray(value.one_of) && Object.keys(value).length === 1 ? value.one_of : undefined;

export interface Filler {
  choose(choices: unknown[]): unknown;
  evaluate(source: string): Promise<unknown>;
}

/** Makes every choice and fills every hole, in order. A text that is nothing but one hole keeps the type of its value. */
export async function fillHoles(template: unknown, filler: Filler): Promise<unknown> {
  const choices = choicesOf(template);
  if (choices) return fillHoles(filler.choose(choices), filler);
  if (hasHole(template)) {
    const values: unknown[] = [];
    for (const source of holesIn(template)) values.push(await filler.evaluate(source));
    return values.length === 1 && template.replace(HOLE, '') === ''
      ? values[0]
      : template.replace(HOLE, () => String(values.shift()));
  }
  if (typeof template !== 'object' || template === null) return template;
  const entries: [string, unknown][] = [];
  for (const [key, inner] of Object.entries(template)) entries.push([key, await fillHoles(inner, filler)]);
  return Array.isArray(template) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}
