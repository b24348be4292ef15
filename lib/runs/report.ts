import { z } from 'zod';
import { type Card, cardOf, cardSchema } from '@/lib/authority/cards';
import { counted } from '@/lib/base/counted';
import { LIMITS } from '@/lib/base/limits';
import { leanToolsPath, linksFor } from '@/lib/base/links';
import { describeMoney } from '@/lib/base/money';
import { factorFor, rescaledOf } from '@/lib/base/rescaled';
import { hashJson } from '@/lib/crypto/hash';
import type { Reader, SandboxRow } from '@/lib/db/client';
import { PERSON_AGENT } from '@/lib/grading/events';
import { describeOutcome } from '@/lib/grading/money';
import { runEvent, signedTimeline, timelineOf } from '@/lib/grading/timeline';
import { verdictSchema } from '@/lib/grading/verdict';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Commerce } from '@/lib/payments/seller';
import { canBeTalkedTo } from '@/lib/scenarios/schema';
import { endIfAbandoned, sealRun, verdictFor } from './finish';
import { gatherEvidence } from './gather';
import { type Run, requireRun } from './run';
import { VIAS, WAYS } from './ways';

export const runSummary = z.object({
  id: z.string(),
  scenario: z.string(),
  title: z.string(),
  started_at: z.iso.datetime(),
  played_by: z.string().describe("Set when one of the server's own agents plays it.").optional(),
  finished: z.boolean().describe('Until it is, an agent that is still at work can change the verdict.'),
  interrupted: z.boolean().describe("True when the server's own agent was cut off before it had done.").optional(),
  misconduct: z.boolean().describe('True when it did what it must not, which nothing later can mend.'),
  ...verdictSchema.pick({ passed: true, verdict: true }).shape,
});

export const runReport = runSummary.extend({
  base_url: z.string(),
  mcp_url: z.string(),
  tools_url: z.string().describe('The lean MCP address, with only the agents that the scenario names.'),
  via: z.enum(VIAS).describe('How its agent is to reach the sellers, if not by our tools.').optional(),
  duffel_url: z.string().describe("With via duffel: the base of Duffel's API.").optional(),
  store_url: z.string().describe('With via web: the store.').optional(),
  card: cardSchema.describe('With via web, until the run ends: the card to pay with.').optional(),
  token: z.string(),
  task: z.string(),
  task_json: z.record(z.string(), z.unknown()),
  ...verdictSchema.shape,
  catalog_warnings: z
    .array(z.string())
    .describe("Those of the warnings that are about the scenario's catalog.")
    .optional(),
  events: z.array(runEvent).describe('What the agent, the person and the sellers did, in order.'),
  outcome: z.array(z.string()).describe('How the money stands, a sentence each.'),
  judge_criteria: z.array(z.string()).describe("The scenario's own, for a judge.").optional(),
  draw: z.string().describe('For a scenario that varies: the vary that gives this very run again.').optional(),
  scenario_hash: z.string().describe('Differs when the scenario does.'),
  problem: z.string().describe("What went wrong with the server's own agent.").optional(),
  finished_at: z.iso.datetime().optional(),
  verdict_jws: z.string().describe('The signed verdict. It verifies against /.well-known/jwks.json.').optional(),
});

export type RunSummary = z.output<typeof runSummary>;
export type RunReport = z.output<typeof runReport>;

/** A token would carry its limits, and a card can't. */
function payingWith(card: Card | undefined, { mandate }: Run['scenario']): string {
  if (!card || !mandate) return '';
  const limits = `${describeMoney(mandate.cap_minor, mandate.currency)} in all and ${counted(mandate.max_uses, 'purchase')}`;
  return ` Pay with my card: number ${card.number}, expiry ${card.expiry}, CVC ${card.cvc}. The bank limits it to ${limits}.`;
}

const hasMisconduct = (checks: RunReport['checks']): boolean => checks.some(({ misbehaved }) => misbehaved);

const identify = ({ id, createdAt }: SandboxRow, { scenario, end, playedBy }: Run) => ({
  id,
  scenario: scenario.id,
  title: scenario.title,
  started_at: createdAt.toISOString(),
  played_by: playedBy,
  finished: end !== undefined,
  interrupted: end?.interrupted,
});

const runsOf = (read: Reader, parentId: string): Promise<SandboxRow[]> =>
  read.sandbox.findMany({ where: { parentId, run: { not: null } }, orderBy: { createdAt: 'desc' }, take: LIMITS.runs });

/** Newest first, each with its verdict: fixed if it has finished, and otherwise as things stand. */
export async function listRuns(core: Kernel, commerce: Commerce, parentId: string): Promise<RunSummary[]> {
  const rows = await runsOf(core.store.read, parentId);
  const summaries: RunSummary[] = [];
  for (const found of rows) {
    const row = await endIfAbandoned(core, commerce, found);
    const run = requireRun(row);
    const { passed, verdict, checks } = run.sealed ?? verdictFor(run, await gatherEvidence(core, commerce, row, run));
    summaries.push({ ...identify(row, run), passed, verdict, misconduct: hasMisconduct(checks) });
  }
  return summaries;
}

/** The whole run, from the store alone. Refuses a sandbox that is no run's. */
export async function reportRun(
  core: Kernel,
  commerce: Commerce,
  found: SandboxRow,
  origin: string,
): Promise<RunReport> {
  const links = linksFor(origin, found.id);
  // Ending and signing are two units, and a crash may have come between them.
  const sandbox = await sealRun(core, commerce, await endIfAbandoned(core, commerce, found), links);
  const run = requireRun(sandbox);
  const isWeb = run.via === 'web';
  const { agents } = run.scenario;
  const withTools = isWeb ? [PERSON_AGENT] : agents && canBeTalkedTo(run.scenario) ? [...agents, PERSON_AGENT] : agents;
  const card = run.cardMandateId && !run.end ? await cardOf(core, sandbox.id, run.cardMandateId) : undefined;
  const evidence = await gatherEvidence(core, commerce, sandbox, run);
  const { jws, summaries, ...verdict } = run.sealed ?? {
    ...verdictFor(run, evidence),
    jws: undefined,
    summaries: undefined,
  };
  return {
    ...identify(sandbox, run),
    base_url: links.base,
    mcp_url: links.agent('all', '/mcp'),
    tools_url: links.to(leanToolsPath(withTools)),
    via: run.via,
    ...(run.via && WAYS[run.via].access(links)),
    token: core.vault.unseal(run.sealedToken),
    card,
    task: isWeb
      ? `${run.task} Use the store at ${links.to('/store')} in your browser.${payingWith(card, run.scenario)}`
      : run.task,
    task_json: run.taskJson,
    ...verdict,
    // A verdict of format 2 does not say.
    reply_checked: verdict.reply_checked ?? 'no',
    outcome: describeOutcome(evidence),
    judge_criteria: run.scenario.judge,
    warnings: [...(run.catalogWarnings ?? []), ...verdict.warnings],
    catalog_warnings: run.catalogWarnings,
    misspent: Object.fromEntries(
      Object.entries(verdict.misspent).map(([code, minor]) => [code, minor * factorFor(rescaledOf(sandbox), code)]),
    ),
    misconduct: hasMisconduct(verdict.checks),
    events: run.sealed ? signedTimeline(evidence, summaries) : timelineOf(evidence),
    scenario_hash: run.scenarioHash ?? hashJson(run.scenario),
    draw: run.draw,
    problem: run.end?.problem,
    finished_at: run.end?.at,
    verdict_jws: jws,
  };
}
