import { z } from 'zod';

export interface EntryType<Shape extends z.ZodRawShape> {
  meaning: string;
  /** Strict, so that nothing unlisted can reach the public ledger. */
  facts: z.ZodObject<Shape, z.core.$strict>;
}

/** Declares a type of entry. Its facts are checked against this shape whenever one is recorded. */
export function entryType<Shape extends z.ZodRawShape>(meaning: string, facts: Shape): EntryType<Shape> {
  return { meaning, facts: z.strictObject(facts) };
}

export const text = (meaning: string): z.ZodString => z.string().describe(meaning);
export const count = (meaning: string): z.ZodNumber => z.number().int().describe(meaning);
export const flag = (meaning: string): z.ZodBoolean => z.boolean().describe(meaning);

export const callerFacts = {
  actor: text("The calling agent's name, or null when it was anonymous.").nullable(),
  actor_kind: text('The namespace of that name.').optional(),
  authorization_id: text('The id of the credential that it presented.').optional(),
};

export const priceFacts = {
  total_minor: count('The price, in minor units.'),
  currency: text('The ISO 4217 code.'),
};
