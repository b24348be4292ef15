import { z } from 'zod';

export const EFFECT_KINDS = ['read', 'ask', 'spend', 'change'] as const;
export type EffectKind = (typeof EFFECT_KINDS)[number];

export const spendsOrChanges = ({ kind }: { kind: EffectKind }): boolean => kind === 'spend' || kind === 'change';

const SUBJECTS = ['goods', 'order', 'seat', 'quote', 'ticket'] as const;

/** What one call attempted, whatever its protocol and whether or not it succeeded. */
export const effectSchema = z.object({
  kind: z.enum(EFFECT_KINDS),
  topic: z.string(),
  facts: z.record(z.string(), z.unknown()),
  subject: z.enum(SUBJECTS).optional(),
  record_key: z.string().optional(),
  manner: z.array(z.string()).readonly().optional(),
  verb: z.tuple([z.string(), z.string()]).readonly(),
  object: z.string().describe('What follows the verb.'),
  baseless: z
    .boolean()
    .describe("It names a quote or a record that isn't there, so it could have done nothing.")
    .optional(),
});
export type Effect = z.output<typeof effectSchema>;
