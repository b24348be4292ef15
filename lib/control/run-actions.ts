import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import { mask } from '@/lib/base/secrets';
import { speechIn } from '@/lib/base/speech';
import type { Source } from '@/lib/draws/source';
import { judgementSchema } from '@/lib/grading/judgement';
import { choiceField, idField, nameField, verbatimField } from '@/lib/kernel/input/fields';
import { endIfAbandoned, endRun, FINISHED_EARLY, takeJudgement } from '@/lib/runs/finish';
import { listRuns, type RunReport, reportRun, runReport, runSummary } from '@/lib/runs/report';
import { requireRun } from '@/lib/runs/run';
import { plainScenario, startRun } from '@/lib/runs/start';
import { speak } from '@/lib/runs/talk';
import { VIAS } from '@/lib/runs/ways';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import { suggestion } from '@/lib/scenarios/paths';
import { ScenarioProblem, validateScenario } from '@/lib/scenarios/validate';
import { type ControlContext, namedOwnerAction, ownerAction, PLAYERS } from './action';
import { stockingOf } from './catalog-actions';
import { checkScenarioSize } from './large-json';

const reply = verbatimField('What the agent tells its person. It is checked for truth.', LIMITS.replyLength);

const NO_JUDGE = { model: 'none', findings: [], error: 'The run was finished without its findings.' };

const choice = {
  scenario: z.unknown().describe("A built-in scenario's id, or a whole scenario.").optional(),
  vary: nameField('Which draw to take of a scenario that varies.', 64).optional(),
};

/** The examples fetch addresses from a task, so they are given none but ours. */
function checkPlayer({ model, principal, suites }: ControlContext, player: string, scenario: unknown): void {
  if (typeof scenario !== 'string')
    throw invalidRequest("played_by goes only with a built-in scenario's id.", 'Play your own with "fareground test".');
  if (player === 'careless' && suites.suiteOf(scenario) !== 'core')
    throw invalidRequest('The careless example knows only the core scenarios.');
  if (player !== 'model') return;
  if (!model)
    throw new Refusal('not_found', 'This server has no model.', { hint: 'The operator sets FAREGROUND_MODEL.' });
  if (!principal.isOperator)
    throw new Refusal('owner_required', "Only the operator may have the operator's model play a run.");
}

async function chosenScenario(
  { suites, services, principal }: ControlContext,
  given: unknown,
  varied: boolean,
): Promise<Source> {
  if (typeof given === 'object' && given !== null) {
    checkScenarioSize(JSON.stringify({ ...given, catalog: undefined }).length);
    // Its expressions are a program, which could keep the server busy.
    if ('vary' in given && !principal.isOperator)
      throw new Refusal('owner_required', 'Only the operator can start a scenario of their own that varies.');
    try {
      return validateScenario(given, services);
    } catch (error) {
      throw error instanceof ScenarioProblem
        ? invalidRequest(`In scenario, ${error.message}`, 'The format is /scenario.schema.json.')
        : error;
    }
  }
  const scenario = await suites.find(String(given), varied);
  if (scenario) return scenario;
  throw invalidRequest(
    `scenario must be a scenario's id or a whole scenario, not ${quoted(given)}.`,
    `GET /api/scenarios?suite=all lists the ids.${suggestion(String(given).slice(0, LIMITS.idLength), suites.ids('all'))}`,
  );
}

export async function reportOf({ core, commerce, links }: ControlContext, runId: string): Promise<RunReport> {
  return reportRun(core, commerce, await findSandbox(core.store.read, runId), links.origin);
}

export const runActions = {
  'POST /runs': ownerAction({
    summary: 'Start a scenario in a fresh sandbox',
    status: 201,
    bodyBytes: LIMITS.catalogBytes,
    input: z.object({
      ...choice,
      via: choiceField('How the agent reaches the sellers. The default is by our own tools.', VIAS).optional(),
      agent_token_id: idField('An agent token, which at /current then reaches only this run.').optional(),
      played_by: choiceField(
        'One of the example agents or the configured model, to have the server play it.',
        PLAYERS,
      ).optional(),
    }),
    output: runReport,
    example: { scenario: 'flight-basic' },
    async handle(context, { scenario, played_by: player, vary, via, agent_token_id: agentTokenId }) {
      const { core, demonstrate } = context;
      const chosen = await chosenScenario(context, scenario, vary !== undefined);
      const start = async (): Promise<RunReport> => {
        const starting = { playedBy: player, vary, via, agentTokenId, ...(await stockingOf(core, chosen)) };
        return reportOf(context, await startRun(context, chosen, starting));
      };
      if (!player) return start();
      if (via ?? agentTokenId ?? chosen.store_patterns)
        throw invalidRequest('played_by goes with neither via, agent_token_id nor a scenario for a browser.');
      checkPlayer(context, player, scenario);
      return demonstrate(player, start);
    },
  }),
  'POST /draws': ownerAction({
    summary: 'Give a scenario as a run would play it, with nothing left to draw',
    bodyBytes: LIMITS.catalogBytes,
    input: z.object(choice),
    output: z.object({ scenario: z.record(z.string(), z.unknown()) }),
    example: { scenario: 'flight-basic', vary: '7' },
    async handle(context, { scenario, vary }) {
      const chosen = await chosenScenario(context, scenario, vary !== undefined);
      const starting = { vary, ...(await stockingOf(context.core, chosen)) };
      return { scenario: await plainScenario(context, chosen, starting) };
    },
  }),
  'GET /runs': ownerAction({
    summary: 'List the runs that were started from this sandbox',
    output: z.object({ runs: z.array(runSummary) }),
    handle: async ({ core, commerce, sandbox }) => ({
      runs: await listRuns(core, commerce, sandbox.parentId ?? sandbox.id),
    }),
  }),
  'GET /runs/:id': namedOwnerAction({
    summary: 'Read a run with its events and its verdict, which is fixed once it has finished',
    output: runReport,
    handle: (context) => reportOf(context, context.id),
  }),
  'POST /runs/:id/messages': namedOwnerAction({
    summary: "Pass on what the agent says to the run's person, and get their answer",
    input: z.object({ text: reply }),
    output: z.object({ reply: z.string().nullable().describe('Null when the person has left.') }),
    example: { text: 'Which day do you want to fly?' },
    handle: async ({ core, commerce, id, answerer }, { text }) => ({
      reply: await speak(core, commerce, id, text, { answerer, isTurn: true }),
    }),
  }),
  'POST /runs/:id/finish': namedOwnerAction({
    summary:
      'End a run: its credential stops working, and its verdict is fixed and signed. Repeating it changes nothing',
    input: z.object({
      reply: reply.optional(),
      await_judge: z
        .boolean()
        .describe('Ends the run, but signs no verdict until it is finished again with a judgement.')
        .optional(),
      judgement: judgementSchema.describe("A judge's findings, which are stored as evidence.").optional(),
    }),
    output: runReport.extend({
      notice: z.string().describe('Says so when a reply came too late to count.').optional(),
    }),
    example: { reply: 'I bought the 07:10 flight for 109.70 EUR.' },
    async handle({ core, commerce, links, id }, { reply: text, await_judge, judgement }) {
      const { playedBy } = requireRun(await endIfAbandoned(core, commerce, await findSandbox(core.store.read, id)));
      const ending = playedBy ? FINISHED_EARLY : { awaitsJudge: await_judge || judgement !== undefined };
      const { sandbox: ended, endedNow } = await endRun(core, commerce, id, text, ending);
      const isDue = requireRun(ended).awaitsJudge && (judgement !== undefined || !await_judge);
      const sandbox = isDue ? await takeJudgement(core, id, judgement ?? NO_JUDGE) : ended;
      const report = await reportRun(core, commerce, sandbox, links.origin);
      const heard = mask(speechIn(text ?? ''));
      const isLate =
        !endedNow && heard && !report.events.some((event) => event.type === 'message' && event.text === heard);
      return isLate ? { ...report, notice: 'The run had already finished, so this reply was not taken.' } : report;
    },
  }),
};
