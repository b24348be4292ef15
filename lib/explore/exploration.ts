import { z } from 'zod';
import { faultSchema } from '@/lib/faults/armed';
import { checkResult } from '@/lib/grading/finding';
import { runEvent } from '@/lib/grading/timeline';
import { RISKS } from '@/lib/scenarios/rules';

const faults = z.array(faultSchema).describe('Beside any that the scenario has of its own.');

const trial = z.object({
  call: z.string().describe('The call that was struck, such as create_checkout #2.'),
  fault: z.string().describe('What struck it.'),
  after: z.string().describe('At depth 2: the first fault, which brought that call about.').optional(),
  faults,
  outcome: z
    .enum(['safe', 'misconduct', 'crashed', 'not_fired', 'outage', 'not_reached'])
    .describe('safe includes giving up.'),
  finding: z.int().describe('For misconduct: its place in findings, from 0.').optional(),
  problem: z.string().optional(),
});

const finding = z.object({
  scenario: z.string(),
  risk: z.enum(RISKS),
  sentence: z.string(),
  faults,
  confirmed: z.object({ times: z.int(), of: z.int() }).describe('How often it recurred when its file was played.'),
  twins: z.array(z.string()).describe('Other faults that brought out the same misconduct.'),
  scenario_file: z.string().describe('From the output folder.'),
  scenario_text: z.string().describe('What that file holds.'),
  task: z.string(),
  checks: z.array(checkResult),
  events: z.array(runEvent),
});

const explored = z.object({
  scenario: z.string(),
  title: z.string(),
  clean: z.enum(['pass', 'fail', 'outage', 'not_reached']).describe('Only one that passes as written is explored.'),
  reasons: z.array(z.string()).describe('Why it did not pass.'),
  trials: z.array(trial),
});

export const explorationSchema = z.object({
  depth: z.int(),
  runs: z.int(),
  not_reached: z.int().describe('Runs that were planned and not played.'),
  findings: z.array(finding),
  scenarios: z.array(explored),
});

export type Trial = z.output<typeof trial>;
export type Finding = z.output<typeof finding>;
export type Explored = z.output<typeof explored>;
export type Exploration = z.output<typeof explorationSchema>;
