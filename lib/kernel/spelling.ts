import { z } from 'zod';
import type { JsonObject } from '@/lib/base/json';
import type { Call } from './call';
import type { EffectRule } from './effect-rules';
import type { Operation } from './operation';

/** What one agent calls some fields of operations that it shares with others. */
export type Spelling = Readonly<Record<string, string>>;

type Spelled<Shape extends z.ZodRawShape, As extends Spelling> = z.ZodObject<{
  [Field in keyof Shape as Field extends keyof As ? As[Field] : Field]: Shape[Field];
}>;

export type Fields = Record<string, unknown>;

/** An operation in the usual spelling. Its handler passes each answer through `spell`, since `conclude` stores it. */
interface Draft<Input, Output, Name extends string>
  extends Omit<Operation, 'name' | 'input' | 'output' | 'effects' | 'example' | 'handle'> {
  name: Name;
  input: Input;
  output: Output;
  example: JsonObject;
  effects: readonly EffectRule[];
  handle(input: Fields, call: Call<Fields>, spell: (output: Fields) => Fields): Promise<Fields>;
}

const renaming =
  (names: Spelling) =>
  <Value>(fields: Readonly<Record<string, Value>>): Record<string, Value> =>
    Object.fromEntries(Object.entries(fields).map(([field, value]) => [names[field] ?? field, value]));

/** Defines an operation whose outermost fields are spelled as its agent does. */
export function defineSpelled<
  Input extends z.ZodRawShape,
  Output extends z.ZodRawShape,
  Name extends string,
  As extends Spelling,
>(spelling: As, draft: Draft<Input, Output, Name>): Operation<Spelled<Input, As>, Spelled<Output, As>, Name> {
  const spell = renaming(spelling);
  const unspell = renaming(Object.fromEntries(Object.entries(spelling).map(([usual, own]) => [own, usual])));
  const operation: Operation = {
    ...draft,
    input: z.object(spell(draft.input)),
    output: z.object(spell(draft.output)),
    example: () => spell(draft.example),
    inputsFrom: spell(draft.inputsFrom),
    command: draft.command.map((field) => spelling[field] ?? field),
    effects: draft.effects.map((rule) => ({ ...rule, of: (input, call) => rule.of(unspell(input), call) })),
    summarize: (output) => draft.summarize(unspell(output)),
    correlate: async (input, call) => draft.correlate?.(unspell(input), call),
    handle: (input, call) => draft.handle(unspell(input), call, spell),
  };
  return operation as never;
}
