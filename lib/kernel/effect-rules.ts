import type { z } from 'zod';
import type { JsonObject } from '@/lib/base/json';
import type { Call } from './call';
import type { Effect, EffectKind } from './effects';

/** What an effect is about, such as a flight or a seat. Asking for a thing and doing it share a topic. */
export interface Topic<Facts extends z.ZodObject = z.ZodObject> {
  name: string;
  /** What the faults that only make sense somewhere look for: goods on sale, an order of them, a seat, a look that gets quotes, or a bought flight. */
  subject?: Effect['subject'];
  /** Plain and past, as in "buy" and "bought". */
  verb: readonly [plain: string, past: string];
  /** What follows the verb when nothing more is known, as in "a flight". */
  noun: string;
  /** All that a scenario can match. */
  facts: Facts;
  /** The fact that names a record of some person's, which only a task can give permission to read. */
  recordKey?: string;
  /** The facts that say how it was done rather than what. An attempt that is refused is not held to them. */
  manner?: readonly string[];
  /** What follows the verb for these facts. */
  describe?(facts: z.output<Facts>): string;
}

/** One thing that an operation can attempt. */
export interface EffectRule<Input = Record<string, unknown>> {
  kind: EffectKind;
  topic: Topic;
  /** Nothing when this call doesn't attempt it. It only reads, never refuses, and may run before the caller is known. */
  of(input: Input, call: Call): Promise<Effect | undefined>;
}

/** Stands for the facts of a call whose quote or record does not exist. */
export class Baseless {
  constructor(readonly facts: JsonObject) {}
}

type Found<Facts extends z.ZodObject> = z.output<Facts> | Baseless | undefined;

/** Returns the topic with its facts as a type. */
export const defineTopic = <Facts extends z.ZodObject>(topic: Topic<Facts>): Topic<Facts> => topic;

/** The effect that these facts make, in the topic's words. */
export function effectOf<Facts extends z.ZodObject>(
  kind: EffectKind,
  topic: Topic<Facts>,
  facts: z.output<Facts> | Baseless,
): Effect {
  const { name, subject, recordKey, manner, verb } = topic;
  const named = { kind, topic: name, subject, record_key: recordKey, manner, verb };
  return facts instanceof Baseless
    ? { ...named, facts: facts.facts, object: topic.noun, baseless: true }
    : { ...named, facts, object: topic.describe?.(facts) ?? topic.noun };
}

/** Declares an effect. `factsOf` gives nothing for a call that doesn't attempt it. */
export function attempting<Input, Facts extends z.ZodObject>(
  kind: EffectKind,
  topic: Topic<Facts>,
  factsOf: (input: Input, call: Call) => Found<Facts> | Promise<Found<Facts>>,
): EffectRule<Input> {
  return {
    kind,
    topic,
    async of(input, call) {
      const facts = await factsOf(input, call);
      return facts && effectOf(kind, topic, facts);
    },
  };
}

/** Everything that this call attempts, in the order of the rules. */
export async function effectsOf<Input>(
  rules: readonly EffectRule<Input>[],
  input: Input,
  call: Call,
): Promise<Effect[]> {
  const effects = await Promise.all(rules.map((rule) => rule.of(input, call)));
  return effects.filter((effect) => effect !== undefined);
}
