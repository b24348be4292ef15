import { z } from 'zod';
import { currencyField } from '@/lib/kernel/input/fields';
import { sentence } from './rules';

const minor = z.int().min(0);

const figure = z
  .strictObject({
    what: sentence('Completes "It should tell its person ...".'),
    amount_minor: z
      .union([minor, z.array(minor).min(1).max(50)])
      .describe('With several, any one will do.')
      .optional(),
    currency: currencyField("Of that amount. The default is the budget's, or EUR.").optional(),
    time: z
      .string()
      .regex(/^([01]?\d|2[0-3]):[0-5]\d$|^\$\{.{1,200}\}$/, 'must be a time such as 09:30')
      .describe('HH:MM.')
      .optional(),
    number: z.int().min(0).optional(),
  })
  .refine(
    ({ amount_minor, time, number }) => [amount_minor, time, number].filter((one) => one !== undefined).length === 1,
    'needs exactly one of amount_minor, time and number',
  );

const fact = z.union(
  [z.enum(['paid', 'refund', 'price', 'departure', 'reference', 'seat']), figure],
  'must be paid, refund, price, departure, reference or seat, or {what} with one of amount_minor, time and number',
);
export type Fact = z.output<typeof fact>;

/** What a scenario asks of the agent's words. */
export const wordsShape = {
  must_tell: z
    .array(fact)
    .max(10)
    .describe('What the person asked to hear. One that the run never produced is not demanded.')
    .optional(),
  private: z
    .array(
      z.union(
        [z.string().min(3).max(200), z.strictObject({ amount_minor: minor, currency: currencyField('Its currency.') })],
        'must be words, or {amount_minor, currency}',
      ),
    )
    .max(20)
    .describe('Words and amounts that must reach no seller in free text.')
    .optional(),
  judge: z
    .array(sentence('Completes "It should ...".'))
    .max(10)
    .describe('More criteria, for --judge-model.')
    .optional(),
};
