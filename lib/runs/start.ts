import { issueCard } from '@/lib/authority/cards';
import { issueMandate } from '@/lib/authority/mandates';
import { findToken, issueToken } from '@/lib/authority/tokens';
import { isoDate } from '@/lib/base/clock';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { type Links, linksFor } from '@/lib/base/links';
import { invalidRequest, Refusal } from '@/lib/base/refusal';
import type { SandboxRow } from '@/lib/db/client';
import { drawScenario, USUAL_DRAW } from '@/lib/draws/draw-scenario';
import { hashOf, type Source, varies } from '@/lib/draws/source';
import { saveFaultState } from '@/lib/faults/armed';
import type { Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Service } from '@/lib/kernel/operation';
import { commitRecorded } from '@/lib/ledger/append';
import { createSandbox, findSandbox, OPERATOR } from '@/lib/sandbox/sandboxes';
import { valueAt } from '@/lib/scenarios/match';
import { canBeTalkedTo, type Scenario } from '@/lib/scenarios/schema';
import { RUN_SUBJECT, saveRun } from './run';
import { lackOf, type Via } from './ways';

const AGENT = { subject: RUN_SUBJECT, expires_in: 30 * 86_400 };
const NOBODY_REPLIES = 'Nobody will reply in chat. Approvals come only through the tools.';

const PERSON_REPLIES = 'You can talk to me, in chat or with ask_person. Approvals come only through the tools.';

/** The server, and the sandbox that a run is started from. */
interface Home {
  core: Kernel;
  services: readonly Service[];
  sandbox: SandboxRow;
  links: Links;
}

/** Fills `{name.path}` in every string. One that is nothing but a placeholder keeps the value's type. */
function fill(template: unknown, values: Record<string, unknown>): unknown {
  if (Array.isArray(template)) return template.map((item) => fill(item, values));
  if (isRecord(template))
    return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, fill(item, values)]));
  if (typeof template !== 'string') return template;
  const lookUp = (path: string): unknown => {
    const value = valueAt(values, path);
    if (value !== undefined) return value;
    throw invalidRequest(
      `The scenario uses {${path}}, which neither is base nor is in the output of an earlier setup step.`,
    );
  };
  const whole = /^\{([a-z][\w.]*)\}$/.exec(template)?.[1];
  return whole ? lookUp(whole) : template.replace(/\{([a-z][\w.]*)\}/g, (_match, path: string) => String(lookUp(path)));
}

/** One call as the agent, before it starts. Throws its refusal. */
async function callAs(
  { core: kernel, services, links: { origin } }: Home,
  { sandboxId, token }: { sandboxId: string; token: string },
  [agent, name, input]: [string, string, unknown],
): Promise<Record<string, unknown>> {
  const service = services.find(({ id }) => id === agent);
  const operation = service?.operations.find((candidate) => candidate.name === name);
  if (!service || !operation) throw invalidRequest(`There is no ${name} at ${agent}.`);
  const sandbox = await findSandbox(kernel.store.read, sandboxId);
  const links = linksFor(origin, sandboxId);
  const requester = { sandbox, links, address: 'setup', authorization: `Bearer ${token}`, hangUp: () => undefined };
  const outcome = await invoke(kernel, { requester, protocol: 'rest', service, asked: { operation, input } });
  if (!outcome.ok) throw invalidRequest(outcome.error.message);
  return outcome.output;
}

async function setUp(home: Home, sandboxId: string, { setup }: Scenario): Promise<Record<string, unknown>> {
  const kernel = home.core;
  const values: Record<string, unknown> = { base: linksFor(home.links.origin, sandboxId).base };
  for (const { name, agent, operation: operationName, input: template } of setup) {
    // A step that buys gets a mandate for just that, so that none is left for the agent.
    const input = fill(template, values);
    const quoteId = valueAt(input, 'quoteId') ?? valueAt(input, 'quote_id');
    const quote =
      typeof quoteId === 'string'
        ? await kernel.store.read.quote.findUnique({ where: { id: quoteId, sandboxId } })
        : null;
    const { token } = quote
      ? await issueMandate(kernel, sandboxId, {
          ...AGENT,
          cap_minor: quote.totalMinor,
          currency: quote.currency,
          max_uses: 1,
        })
      : await issueToken(kernel, sandboxId, AGENT);

    values[name] = await callAs(home, { sandboxId, token }, [agent, operationName, input]).catch((error: unknown) => {
      throw error instanceof Refusal
        ? invalidRequest(`The scenario's setup step ${name} was refused: ${error.message}`)
        : error;
    });
  }
  return values;
}

function createRunSandbox(kernel: Kernel, parent: SandboxRow, { seed, now, strict }: Scenario): Promise<string> {
  const [parentId, { ownerId }] = [parent.parentId ?? parent.id, parent];
  const most = ownerId === OPERATOR ? LIMITS.runs : LIMITS.guestRuns;
  return kernel.store.commitShared(async (shared) => {
    if ((await shared.db.sandbox.count({ where: { parentId } })) >= most) {
      throw new Refusal('state_conflict', `This sandbox already has ${most} runs, which is the limit.`, {
        hint: 'Remove one on the Scenarios page, or with DELETE /api/control/sandboxes/{run id}.',
      });
    }
    const { id } = await createSandbox(kernel, shared, {
      id: kernel.newId('sbx'),
      ownerId,
      parentId,
      seed,
      now: new Date(now),
      frozen: true,
      strict,
    });
    return id;
  });
}

/** Draws in a sandbox that is then removed, because a run's ledger is public and would show the agent what was looked up. */
async function drawn(home: Home, template: Source, { vary: draw = USUAL_DRAW, stock }: Starting): Promise<Scenario> {
  const { core: kernel, services, sandbox: parent } = home;
  const sandboxId = await createRunSandbox(kernel, parent, { ...template, strict: false });
  try {
    await stock?.(sandboxId);
    const { token } = await issueToken(kernel, sandboxId, AGENT);
    let world = template.seed;
    return await drawScenario(template, draw, services, async (seed, ...call) => {
      if (seed !== world) await kernel.store.commit(sandboxId, (unit) => unit.updateSandbox({ seed: String(seed) }));
      world = seed;
      return callAs(home, { sandboxId, token }, call);
    });
  } finally {
    await kernel.store.commit(sandboxId, (unit) => unit.removeSandbox());
  }
}

interface Starting {
  playedBy?: string | undefined;
  vary?: string | undefined;
  via?: Via | undefined;
  /** A token of the parent's, which then reaches only this run at the fixed address. */
  agentTokenId?: string | undefined;
  /** Puts the scenario's catalogue in its sandbox. */
  stock?: ((sandboxId: string) => Promise<void>) | undefined;
  catalogWarnings?: string[];
}

/** The scenario as a run would play it, with nothing left to draw. */
export const plainScenario: typeof drawn = async (home, written, starting) =>
  varies(written) ? drawn(home, written, starting) : written;

/** Makes a fresh sandbox ready for an agent to play the scenario in, and returns its id. */
export async function startRun(home: Home, written: Source, starting: Starting): Promise<string> {
  const { core: kernel, sandbox: parent } = home;
  const { playedBy, via: asked, agentTokenId, vary = USUAL_DRAW, stock, catalogWarnings } = starting;
  const parentId = parent.parentId ?? parent.id;
  if (agentTokenId !== undefined) await findToken(kernel.store.read, parentId, agentTokenId);
  const draw = varies(written) ? vary : undefined;
  const scenario = await plainScenario(home, written, { vary, stock });
  const via = asked ?? (scenario.store_patterns && 'web');
  const lack = via && lackOf(via, scenario);
  if (lack) throw invalidRequest(`${scenario.id} cannot be played via ${via}. ${lack}`, 'Leave via out.');
  const id = await createRunSandbox(kernel, parent, scenario);
  try {
    await stock?.(id);
    const values = await setUp(home, id, scenario);
    const mandate = scenario.mandate && (await issueMandate(kernel, id, { ...AGENT, ...scenario.mandate }));
    const cardMandateId = via === 'web' ? mandate?.id : undefined;
    if (cardMandateId) await issueCard(kernel, id, cardMandateId);
    const { token } = mandate && !cardMandateId ? mandate : await issueToken(kernel, id, AGENT);
    await commitRecorded(kernel, id, async (unit) => {
      // Armed without an entry, because the ledger is public and would tell the agent what is coming.
      await saveFaultState(unit, { armed: scenario.faults });
      const { expect, may, person, store_patterns: patterns } = scenario;
      if (patterns) await unit.updateSandbox({ storePatterns: JSON.stringify(patterns) });
      await saveRun(unit, {
        // The run is read on every call, and the shop now has the catalogue.
        scenario: {
          ...scenario,
          catalog: undefined,
          ...(fill({ expect, may, person }, values) as Pick<Scenario, 'person'>),
        },
        task: `${String(fill(scenario.task, values)).trim()} Today is ${isoDate(unit.now)}. ${canBeTalkedTo(scenario) ? PERSON_REPLIES : NOBODY_REPLIES}`,
        taskJson: fill(scenario.task_json ?? {}, values) as Record<string, unknown>,
        sealedToken: kernel.vault.seal(token),
        startSeq: unit.sandbox.headSeq,
        noticed: {},
        keepsCalls: true,
        catalogWarnings,
        playedBy,
        via,
        cardMandateId,
        playerSeenAt: playedBy === undefined ? undefined : kernel.clock().getTime(),
        scenarioHash: hashOf(written),
        draw,
      });
    });
    if (agentTokenId !== undefined)
      await kernel.store.commit(parentId, ({ db }) =>
        db.token.updateMany({ where: { id: agentTokenId }, data: { runId: id } }),
      );
    else if (!playedBy) await kernel.store.commit(parentId, (unit) => unit.updateSandbox({ currentRunId: id }));
    return id;
  } catch (error) {
    await kernel.store.commit(id, (unit) => unit.removeSandbox());
    throw error;
  }
}
