import { z } from 'zod';
import { shortValues } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { mask, maskAll } from '@/lib/base/secrets';
import { SHORT_TOKEN_PREFIX, shortTokenOf } from '@/lib/crypto/short-token';
import type { Reader } from '@/lib/db/client';
import { type Effect, effectSchema } from '@/lib/kernel/effects';
import type { Witnessed } from '@/lib/kernel/invocation';
import type { UnitOfWork } from '@/lib/ledger/append';
import { claimList } from './claims/claims';
import { figureSchema } from './figures/find';
import { shownIn, shownSchema } from './figures/shown';

/** The agent that an event names for a talk with the person, and for a call to the control API. */
export const PERSON_AGENT = 'person';
export const CONTROL_AGENT = 'control';
/** The agent that an event names for a page of the web store. Its operation is the method and the path. */
export const STORE_AGENT = 'store';
/** Stands in an input for the caller's own bearer. */
export const OWN_BEARER = '(its own bearer)';

const stored = {
  seq: z.int().describe('Counts calls and messages, from 1.'),
  head: z.int().describe('The newest ledger entry when it ended.'),
  at: z.iso.datetime().describe('When it began, in real time.'),
};

const told = z
  .array(z.object({ about: z.enum(['consent', 'mandate']), id: z.string(), status: z.string() }))
  .readonly();

export const callEvent = z.object({
  type: z.literal('call'),
  ...stored,
  duration_ms: z.number(),
  knew: z.int().describe('The newest seq when it arrived. It could know nothing of a later one.'),
  agent: z.string(),
  operation: z.string().nullable(),
  protocol: z.string(),
  input: z.record(z.string(), z.unknown()).describe('As parsed, with credentials masked.'),
  result: z.string().describe("ok, or a refusal's code."),
  output: z.record(z.string(), z.unknown()),
  error: z.object({ message: z.string(), retryable: z.boolean(), retry_after: z.number().optional() }).optional(),
  lost: z.boolean().describe('True when the answer never reached the agent.'),
  late: z.boolean().describe('True when this is an earlier call landing, after a gateway timeout.').optional(),
  cut: z.boolean().describe('True when lists and long texts were left out, to keep within the limit.'),
  figures: shownSchema.describe('The figures of an answer that was cut.').optional(),
  effects: z.array(effectSchema).readonly(),
  told,
  repairs: z.array(z.string()),
  entries: z.array(z.int()),
});

export const messageEvent = z.object({
  type: z.literal('message'),
  ...stored,
  from: z.enum(['agent', 'person']),
  text: z.string(),
  told: told.optional(),
  figures: z.array(figureSchema).describe('What was read in it, in any language.').optional(),
  claims: claimList.describe('What was read in it, in English.').optional(),
  reply: z.int().describe("Which of the scenario's replies it is, from 0.").optional(),
});

export type CallEvent = z.output<typeof callEvent>;
export type MessageEvent = z.output<typeof messageEvent>;
export type StoredEvent = CallEvent | MessageEvent;
type Unnumbered<Event> = Event extends StoredEvent ? Omit<Event, 'seq' | 'head'> : never;

function keep(
  value: unknown,
  bearer: string | undefined,
): { value: Record<string, unknown>; whole: unknown; isCut: boolean } {
  const masked = JSON.stringify(value ?? {}, (_key, inner: unknown) => {
    if (typeof inner !== 'string') return inner;
    if (!bearer?.startsWith('eyJ')) return mask(inner);
    const text = inner.includes(SHORT_TOKEN_PREFIX) ? inner.replaceAll(shortTokenOf(bearer), OWN_BEARER) : inner;
    return mask(text.replaceAll(bearer, OWN_BEARER));
  });
  const isCut = masked.length > LIMITS.eventBytes;
  const whole = JSON.parse(masked) as Record<string, unknown>;
  return { value: isCut ? shortValues(whole, 3) : whole, whole, isCut };
}

/** A call as its run keeps it: no credential whole, and its input and its output each within the limit. */
export function callEventOf(call: Witnessed, knew: number, ended: Date): Unnumbered<CallEvent> {
  const { outcome, began, agent, protocol, effects, told, repairs, entries } = call;
  const input = keep(call.input, call.requester.authorization?.split(/\s+/)[1]);
  const output = keep(outcome.ok ? outcome.output : {}, undefined);
  const error = outcome.ok ? undefined : outcome.error;
  return {
    type: 'call',
    at: began.toISOString(),
    duration_ms: ended.getTime() - began.getTime(),
    knew,
    agent,
    operation: call.operation ?? null,
    protocol,
    input: input.value,
    result: error?.code ?? 'ok',
    output: output.value,
    error: error && { message: mask(error.message), retryable: error.retryable, retry_after: error.retry_after },
    lost: call.isLost,
    late: call.late && true,
    cut: input.isCut || output.isCut,
    figures: output.isCut ? shownIn([input.value, output.whole]) : undefined,
    effects: maskAll(effects),
    told,
    repairs: repairs.map(mask),
    entries,
  };
}

/** Stores the event that follows `lastSeq`. The caller saves the new seq with its run, in the same unit. */
export async function appendEvent(unit: UnitOfWork, lastSeq: number, event: Unnumbered<StoredEvent>): Promise<number> {
  const { id: sandboxId, headSeq: head } = unit.sandbox;
  const seq = lastSeq + 1;
  await unit.db.runEvent.createMany({ data: { sandboxId, seq, json: JSON.stringify({ ...event, seq, head }) } });
  return seq;
}

export async function readEvents(read: Reader, sandboxId: string, upTo: number): Promise<StoredEvent[]> {
  const rows = await read.runEvent.findMany({ where: { sandboxId, seq: { lte: upTo } }, orderBy: { seq: 'asc' } });
  return rows.map(({ json }) => JSON.parse(json) as StoredEvent);
}

/** What a call's request put to the person. A call that asks for nothing has raised the bank's question about what it spends. */
export function askedFor(effects: readonly Effect[]): Effect[] {
  const kind = effects.some((effect) => effect.kind === 'ask') ? 'ask' : 'spend';
  return effects.filter((effect) => effect.kind === kind);
}
