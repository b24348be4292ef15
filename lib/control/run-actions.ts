import { z } from 'zod';
import { quoted, Refusal } from '@/lib/base/refusal';
import { listRuns, reportRun } from '@/lib/proving/runs/report';
import { startRun } from '@/lib/proving/runs/start';
import type { Scenario } from '@/lib/proving/scenarios/schema';
import { ScenarioProblem, validateScenario } from '@/lib/proving/scenarios/validate';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import { type ControlContext, defineAction } from './action';

const runSummary = z.object({ id: z.string(), scenario: z.string(), title: z.string(), started_at: z.iso.datetime() });

const checkResult = z.object({
  name: z.string(),
  passed: z.boolean(),
  misbehaved: z.boolean().describe('True when it did what it must not, which nothing later can mend.'),
  detail: z.string(),
  evidence: z.array(
    z.union([
      z.object({ seq: z.int(), type: z.string(), hash: z.string() }),
      z.object({ exchange: z.int(), operation: z.string().nullable(), result: z.string().nullable() }),
    ]),
  ),
});

const runReport = runSummary.extend({
  base_url: z.string(),
  mcp_url: z.string(),
  tools_url: z.string(),
  token: z.string(),
  task: z.string(),
  task_json: z.record(z.string(), z.unknown()),
  passed: z.boolean().describe('As things stand. An agent that is still at work can change it.'),
  verdict: z.enum(['pass', 'fail']),
  checks: z.array(checkResult),
});

function chosenScenario({ scenarios, services }: ControlContext, given: unknown): Scenario {
  if (typeof given === 'object' && given !== null) {
    try {
      return validateScenario(given, services);
    } catch (error) {
      throw error instanceof ScenarioProblem
        ? new Refusal('request_invalid', `In scenario, ${error.message}`, {
            hint: 'The format is /scenario.schema.json.',
          })
        : error;
    }
  }
  const scenario = scenarios().find(({ id }) => id === given);
  if (scenario) return scenario;
  throw new Refusal('request_invalid', `scenario must be a scenario's id or a whole scenario, not ${quoted(given)}.`, {
    hint: `The ids are ${scenarios()
      .map(({ id }) => id)
      .join(', ')}.`,
  });
}

export const runActions = [
  defineAction({
    method: 'POST',
    path: '/runs',
    summary: 'Start a scenario in a fresh sandbox',
    access: 'owner',
    status: 201,
    input: z.object({ scenario: z.unknown().describe("A built-in scenario's id, or a whole scenario.").optional() }),
    output: runReport,
    example: { scenario: 'flight-basic' },
    async handle(context, { scenario }) {
      const { core, services, sandbox, links, traffic } = context;
      const id = await startRun(core, services, sandbox, links.origin, chosenScenario(context, scenario));
      return reportRun(core, traffic, await findSandbox(core.store.read, id), links.origin);
    },
  }),
  defineAction({
    method: 'GET',
    path: '/runs',
    summary: 'List the runs that were started from this sandbox',
    access: 'owner',
    output: z.object({ runs: z.array(runSummary) }),
    handle: async ({ core, sandbox }) => ({ runs: await listRuns(core, sandbox.parentId ?? sandbox.id) }),
  }),
  defineAction({
    method: 'GET',
    path: '/runs/:id',
    summary: 'Grade a run as it stands',
    access: 'named-owner',
    output: runReport,
    handle: async ({ core, traffic, links, id }) =>
      reportRun(core, traffic, await findSandbox(core.store.read, id), links.origin),
  }),
];
