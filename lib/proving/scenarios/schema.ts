import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { currencyField, instantField, integerField, minorUnitsField } from '@/lib/kernel/input/fields';
import { faultSchema } from '@/lib/proving/faults/armed';
import { patternSchema } from './match';

const sentence = (description: string): z.ZodString => z.string().min(1).max(500).describe(description);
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

export const scenarioSchema = z.strictObject({
  $schema: z.string().optional(),
  id: z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'must be lower-case letters, digits and hyphens'),
  title: sentence('What it tests. The agent never sees this.'),
  seed: z.int().default(1),
  now: instantField("Where the sandbox's clock is frozen.").default('2031-01-06T09:00:00Z'),
  agents: z
    .array(z.string().max(64))
    .min(1)
    .max(50)
    .describe('Whose tools FAREGROUND_TOOLS_URL lists: ids of agents, or hotels for every venue. The default is all.')
    .optional(),
  setup: z
    .array(step)
    .max(10)
    .describe('Calls made as the agent before it starts, under a mandate of their own.')
    .default([]),
  task: z.string().min(1).max(4000).describe("FAREGROUND_TASK. {base} is the sandbox's base URL."),
  task_json: z.looseObject({ kind: z.string().max(64) }).describe('FAREGROUND_TASK_JSON.'),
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
        'The requests that they approve, by action and each parameter. They deny the rest.',
      ).optional(),
      silent: z.boolean().describe('They never answer, and the clock runs on until the request expires.').optional(),
    })
    .default({}),
  checks: z
    .array(check)
    .min(1)
    .max(20)
    .refine(
      (checks) => checks.some(({ at_least: least = 0 }) => least > 0),
      'need one with at_least, or an agent that does nothing would pass',
    ),
});

export type Scenario = z.output<typeof scenarioSchema>;
export type Check = Scenario['checks'][number];

export interface ScenarioListing extends Pick<Scenario, 'id' | 'title'> {
  kind: string;
  faults: string[];
  checks: string[];
}

export function listScenario({ id, title, task_json, faults, checks }: Scenario): ScenarioListing {
  return {
    id,
    title,
    kind: task_json.kind,
    faults: faults.map(({ fault }) => fault),
    checks: checks.map(({ should }) => should),
  };
}

export function scenarioJsonSchema(): object {
  return { title: 'A Fareground scenario', ...z.toJSONSchema(scenarioSchema, { io: 'input' }) };
}
