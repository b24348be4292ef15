import { isRecord, tryParseJson } from '@/lib/base/json';
import { quoted } from '@/lib/base/refusal';
import { StartupError } from '@/lib/base/startup-error';
import { UsageError } from '@/lib/cli/usage-error';
import { request } from '@/lib/harness/client';
import type { AgentListing, OperationListing } from '@/lib/protocols/documents/catalog';

const CALL_TIMEOUT_MS = 60_000;

/** `error` is the JSON of a refusal, which the platform hands its model as text. */
export type ToolOutcome = { result: unknown } | { error: string; code: string };

export type ToolCaller = (name: string, params: Record<string, unknown>) => Promise<ToolOutcome>;

export async function findTools(base: string, agentId: string): Promise<OperationListing[]> {
  const listing = tryParseJson(await (await request(`${base}/api/agents`)).text());
  if (!isRecord(listing) || !Array.isArray(listing.agents))
    throw new StartupError(`${base} did not answer as a Fareground server does.`);
  const agents: AgentListing[] = listing.agents;
  const agent = agents.find(({ id }) => id === agentId);
  if (agent) return agent.operations;
  throw new UsageError(
    `--agent is ${quoted(agentId)}, but it must be one of ${agents.map(({ id }) => id).join(', ')}.`,
  );
}

export function declarationOf({ name, title, description, effect, ...schemas }: OperationListing): object {
  return {
    name,
    description,
    input_schema: schemas.input_schema,
    output_schema: schemas.output_schema,
    // The platform's own gate. Ours is the token and the person's consent.
    auth: 'none',
    roles: [],
    annotations: { title, readOnlyHint: effect === 'read', destructiveHint: effect === 'destructive' },
  };
}

function refused(error: Record<string, unknown>): ToolOutcome {
  return { error: JSON.stringify({ error }), code: String(error.code) };
}

/** Calls each tool at its public REST endpoint, as any other agent would. */
export function toolCaller(base: string, tools: OperationListing[], token: string): ToolCaller {
  return async (name, { __platos: _signed, _context, ...input }) => {
    const tool = tools.find((known) => known.name === name);
    if (!tool) {
      const hint = `The tools are ${tools.map((known) => known.name).join(', ')}.`;
      return refused({ code: 'not_found', message: `There is no tool ${quoted(name)}.`, hint, retryable: false });
    }
    try {
      const response = await fetch(base + tool.path, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify(input),
        redirect: 'error',
        signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
      });
      const answer: unknown = await response.json();
      if (response.ok) return { result: answer };
      if (isRecord(answer) && isRecord(answer.error)) return refused(answer.error);
    } catch {
      // No answer and an unreadable one are the same to the caller.
    }
    return refused({
      code: 'service_unavailable',
      message: 'The relay got no answer from the Fareground server.',
      hint: 'Send the same call again.',
      retryable: true,
    });
  };
}
