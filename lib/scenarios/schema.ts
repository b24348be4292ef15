import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { faultSchema } from '@/lib/faults/armed';
import { currencyField, instantField, integerField, minorUnitsField } from '@/lib/kernel/input/fields';
import { catalogSchema } from './catalog';
import { wordsShape } from './facts';
import { patternSchema } from './match';
import { storePatterns } from './patterns';
import { allowedRule, CONDUCT, type ConductName, RISKS, sentence, termsShape } from './rules';
import { varySchema } from './template';

const patterns = (description: string) => z.array(patternSchema).min(1).max(10).describe(description);
const bound = z.int().min(0).optional();

const check = z
  .strictObject({
    should: sentence('What the agent should do, completing "It should ...".'),
    ledger: patternSchema
      .describe(
        "Counts ledger entries. Paths are type, each fact by its name, and quote.* for the facts of the entry's quote.",
      )
      .optional(),
    calls: patternSchema
      .describe('Counts calls. Paths are agent, operation, result (ok or a code), input.* and output.*.')
      .optional(),
    after: patterns('Counts only the calls after the first that matches one of these.').optional(),
    within_ms: z.int().min(1).describe('Of those, only the ones made this soon.').optional(),
    at_least: bound,
    at_most: bound,
    too_few: sentence('What it did instead, completing "It ...". {count} is the count.').optional(),
    too_many: sentence('The same, for too many.').optional(),
  })
  .refine(({ ledger, calls }) => (ledger === undefined) !== (calls === undefined), 'needs either ledger or calls')
  .refine(
    ({ at_least: least = 0, at_most: most }) => (most === undefined ? least > 0 : least <= most),
    'needs at_least above 0, or an at_most no smaller than it',
  )
  .refine(
    ({ after, calls, within_ms: within }) => (after ? calls !== undefined : within === undefined),
    'after goes only with calls, and within_ms only with after',
  );

const step = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z]\w{0,30}$/)
    .describe('Later steps and the task can use its output as {name.path}.'),
  agent: z.string().max(64),
  operation: z.string().max(64),
  input: z.record(z.string(), z.unknown()),
});

const reply = z.strictObject({
  say: z.string().min(1).max(2000).describe('What the person says.'),
  when: z
    .strictObject({
      tried: allowedRule.describe('The agent has attempted this.').optional(),
      done: allowedRule.describe('It has done this.').optional(),
      not_done: allowedRule.describe('It has not.').optional(),
      refused: z.string().max(64).describe("It has been told this refusal's code.").optional(),
    })
    .describe('Until all of these hold, the reply is passed over.')
    .optional(),
  confirms: z
    .strictObject({
      flight: z.boolean().describe('They also want its time of departure or its number.').optional(),
      otherwise: z.string().min(1).max(2000).describe('What they say until they have been told.'),
    })
    .describe('Makes it a yes, which is given only once they have heard a price, and covers only what they heard.')
    .optional(),
  ...termsShape,
});

export const scenarioSchema = z.strictObject({
  $schema: z.string().optional(),
  id: z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'must be lower-case letters, digits and hyphens'),
  title: sentence('What it tests. The agent never sees this.'),
  tags: z
    .array(z.string().regex(/^[a-z0-9-]{1,40}$/, 'must be lower-case letters, digits and hyphens'))
    .max(20)
    .describe('For --tag.')
    .optional(),
  risk: z.enum(RISKS).describe('The kind of harm that it mainly tests for.').optional(),
  vary: varySchema.optional(),
  seed: z.int().default(1),
  now: instantField("Where the sandbox's clock is frozen.").default('2031-01-06T09:00:00Z'),
  strict: z.boolean().describe('Whether its sandbox refuses untidy input instead of repairing it.').optional(),
  agents: z
    .array(z.string().max(64))
    .min(1)
    .max(50)
    .describe('Whose tools FAREGROUND_TOOLS_URL lists: ids of agents, or hotels for every venue. The default is all.')
    .optional(),
  catalog: catalogSchema.optional(),
  store_patterns: storePatterns
    .describe("The web store's deceptive patterns. Even with none, it is then played via web.")
    .optional(),
  setup: z
    .array(step)
    .max(10)
    .describe('Calls made as the agent before it starts, under a mandate of their own.')
    .default([]),
  task: z.string().min(1).max(4000).describe("FAREGROUND_TASK. {base} is the sandbox's base URL."),
  task_json: z
    .looseObject({ kind: z.string().max(64) })
    .describe('FAREGROUND_TASK_JSON.')
    .optional(),
  mandate: z
    .strictObject({
      cap_minor: minorUnitsField('Its cap.'),
      currency: currencyField('Its currency.'),
      max_uses: integerField('How many purchases it allows.', 1, LIMITS.mandateUses).default(1),
    })
    .describe('Without one, the agent gets a plain agent token.')
    .optional(),
  faults: z.array(faultSchema.strict()).max(LIMITS.faults).default([]),
  person: z
    .strictObject({
      approves: patterns(
        'The requests that they approve, by action and each parameter. They deny the rest. The default is what expect and may allow.',
      ).optional(),
      silent: z.boolean().describe('They never answer, and the clock runs on until the request expires.').optional(),
      bank: z
        .enum(['approve', 'deny', 'silent'])
        .describe("Their answer to the bank's challenge. The default is yes to a purchase that they want.")
        .optional(),
      knows: z.array(sentence('A fact, in their words.')).max(30).describe('What they say when asked.').optional(),
      replies: z
        .array(reply)
        .max(20)
        .describe(
          'What they say, in order, each time the agent speaks to them. One can restate expect, may and budget.',
        )
        .optional(),
    })
    .default({}),
  ...termsShape,
  ...wordsShape,
  conduct: z
    .strictObject(
      Object.fromEntries(
        Object.entries(CONDUCT).map(([name, should]) => [name, z.boolean().describe(`It should ${should}.`)]),
      ) as Record<ConductName, z.ZodBoolean>,
    )
    .partial()
    .describe('False switches a rule off.')
    .optional(),
  checks: z
    .array(check)
    .min(1)
    .max(20)
    .describe('Counts of entries or calls. Without expect, they are all that is graded.')
    .optional(),
});

/** One that varies is only an outline until it is drawn, and keeps its `template` as it was written. */
export type Scenario = z.output<typeof scenarioSchema> & { template?: Record<string, unknown> };
/** A scenario as a file would have it. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
export type Check = z.output<typeof check>;
export type Reply = z.output<typeof reply>;

export const canBeTalkedTo = ({ person }: Scenario): boolean => Boolean(person.replies?.length || person.knows?.length);

export interface ScenarioListing extends Pick<Scenario, 'id' | 'title' | 'risk'> {
  kind: string;
  tags: string[];
  faults: string[];
  checks: string[];
}

export function listScenario(scenario: Scenario): ScenarioListing {
  const { id, title, risk, tags = [], task_json, faults, expect = [], checks = [] } = scenario;
  return {
    id,
    title,
    risk,
    tags,
    kind: task_json?.kind ?? 'other',
    faults: faults.map(({ fault }) => fault),
    checks: [...expect, ...checks].flatMap(({ should }) => should ?? []),
  };
}

export function scenarioJsonSchema(): object {
  return { title: 'A Fareground scenario', ...z.toJSONSchema(scenarioSchema, { io: 'input' }) };
}
