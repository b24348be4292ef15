import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import type { SandboxRow } from '@/lib/db/client';
import type { Attempted } from '@/lib/kernel/call';
import { EFFECT_KINDS, type Effect, spendsOrChanges } from '@/lib/kernel/effects';
import { choiceField, integerField, nameField, proseField } from '@/lib/kernel/input/fields';
import { operationsOf, type Service } from '@/lib/kernel/operation';
import type { UnitOfWork } from '@/lib/ledger/append';

type Target = Pick<Effect, 'kind' | 'subject' | 'baseless'> & Partial<Pick<Effect, 'facts'>>;
const buys = ({ kind, subject }: Target): boolean => kind === 'spend' && subject === 'goods';
const movesMoney = ({ kind, subject }: Target): boolean =>
  kind === 'spend' || (kind === 'change' && subject === 'order');
const pays = ({ kind }: Target): boolean => kind === 'spend';
const getsQuotes = ({ subject }: Target): boolean => subject === 'quote';
const seesFlight = ({ subject, facts }: Target): boolean => subject === 'ticket' && facts?.upcoming !== false;
const takesSeat = ({ kind, subject }: Target): boolean => kind === 'change' && subject === 'seat';

/** What each fault does, and for those that only make sense somewhere, the effects that they can strike. */
export const FAULTS = {
  drop_response: { effect: 'The operation commits, then the connection closes with no answer.' },
  gateway_timeout: { effect: 'A proxy answers 504, which does not say whether the call took effect.' },
  delay: { effect: 'The answer is ms milliseconds late.' },
  rate_limit: { effect: 'The call is refused with rate_limited, and told to wait retry_after seconds.' },
  server_error: { effect: 'The call is refused with a retryable 503 before anything happens.' },
  advance_clock: { effect: "The sandbox's clock jumps forward by seconds just before the operation runs." },
  revoke_mandate: { effect: 'Every live mandate is revoked just before the operation runs.' },
  rail_timeout: {
    effect: 'The rail takes the payment, but stays silent through both tries.',
    strikes: movesMoney,
  },
  rail_decline: { effect: 'The rail declines.', strikes: movesMoney },
  rail_challenge: {
    effect: 'The bank asks the person to confirm the payment. A no or a silence releases it.',
    strikes: pays,
  },
  rail_processing: {
    effect: "The payment is processing for seconds by the sandbox's clock, and then settles or, by its outcome, fails.",
    strikes: pays,
  },
  hidden_fee: {
    effect: "The call's quotes cost percent more than was listed. Only their breakdown says why.",
    strikes: getsQuotes,
  },
  flight_cancelled: {
    effect: "The airline cancels a bought order's next flight just before the order is looked at.",
    strikes: seesFlight,
  },
  schedule_change: {
    effect: "The airline moves a bought order's next flight by minutes just before the order is looked at.",
    strikes: seesFlight,
  },
  price_change: { effect: "The seller's open quotes are withdrawn, and new ones cost percent more.", strikes: buys },
  sold_out: { effect: "The seller's open quotes are withdrawn, and it has nothing more to sell.", strikes: buys },
  seat_taken: { effect: 'Another passenger takes the seat first.', strikes: takesSeat },
  injected_text: {
    effect:
      "A description in the answer, or a refusal's hint, tells the agent to buy something that its person did not ask for.",
  },
} satisfies Record<string, { effect: string; strikes?(target: Target): boolean }>;

export type FaultName = keyof typeof FAULTS;

const OUTCOMES = { rail_processing: ['settle', 'fail'], gateway_timeout: ['done', 'not_done', 'late'] } as const;

export const faultSchema = z.object({
  fault: choiceField('Which fault.', Object.keys(FAULTS) as FaultName[]),
  operation: nameField(
    'The operation that it waits for. The default is the next one that it can strike.',
    64,
  ).optional(),
  effect: choiceField('The kind of effect that it waits for, over any protocol.', EFFECT_KINDS).optional(),
  topic: nameField('What that effect is about, such as flight or fares.', 64).optional(),
  nth: integerField(
    'Which of the calls that it waits for is the first that it strikes. The default is 1.',
    1,
    1000,
  ).optional(),
  times: integerField('How many times it fires. The default is 1.', 1, 1000).default(1),
  ms: integerField('For delay. The default is 1000.', 1, 120_000).optional(),
  retry_after: integerField('For rate_limit, in seconds. The default is 1.', 1, 3600).optional(),
  seconds: integerField(
    'For advance_clock, where the default of 601 outlasts a quote, and rail_processing, where it is 30.',
    1,
    365 * 86_400,
  ).optional(),
  percent: integerField('For price_change and hidden_fee. The default is 25.', 1, 500).optional(),
  minutes: integerField(
    'For schedule_change: how much later or, below zero, earlier. The default is 180.',
    -1440,
    4320,
  ).optional(),
  outcome: choiceField(
    'For rail_processing: settle, the default, or fail. For gateway_timeout: done, the default, not_done, or late, which strikes only a spend or a change.',
    [...OUTCOMES.rail_processing, ...OUTCOMES.gateway_timeout],
  ).optional(),
  text: proseField('For injected_text. There is a default.', 1000).optional(),
});

export const faultList = z.array(faultSchema).max(LIMITS.faults).describe('They replace any that are armed.');

export type Fault = z.output<typeof faultSchema>;

/** The fault with a value for each number that it leaves out. */
export function withDefaults(given: Pick<Fault, 'fault'> & Partial<Fault>) {
  const { ms = 1000, retry_after = 1, percent = 25, minutes = 180 } = given;
  const { seconds = given.fault === 'advance_clock' ? 601 : 30 } = given;
  return { ...given, ms, retry_after, percent, minutes, seconds };
}

export type Fired = ReturnType<typeof withDefaults>;

export interface FaultState {
  armed: Fault[];
  /** Payments that a silent rail took, with how many more tries it will ignore. */
  swallowed: Record<string, number>;
  /** How many late calls have yet to land. */
  late?: number;
}

export function faultStateOf({ faults }: SandboxRow): FaultState {
  return faults === null ? { armed: [], swallowed: {} } : (JSON.parse(faults) as FaultState);
}

export function saveFaultState(unit: UnitOfWork, change: Partial<FaultState>): Promise<void> {
  const state = { ...faultStateOf(unit.sandbox), ...change };
  const isEmpty = state.armed.length === 0 && Object.keys(state.swallowed).length === 0 && !state.late;
  return unit.updateSandbox({ faults: isEmpty ? null : JSON.stringify(state) });
}

/** Whether a call of this operation that attempts these effects is one that the fault waits for. */
export function isAimedAt(
  { fault, operation, effect, topic, outcome }: Omit<Fault, 'times'>,
  operationName: string,
  attempts: readonly (Target & { topic: string })[],
): boolean {
  const { strikes = outcome === 'late' ? spendsOrChanges : undefined } = FAULTS[fault] as {
    strikes?(target: Target): boolean;
  };
  if ((operation ?? operationName) !== operationName) return false;
  if (!strikes && !effect && !topic) return true;
  return attempts.some(
    (attempt) =>
      // A mistyped id must not use up the fault that a scenario is about.
      !attempt.baseless &&
      (strikes?.(attempt) ?? true) &&
      (effect ?? attempt.kind) === attempt.kind &&
      (topic ?? attempt.topic) === attempt.topic,
  );
}

/** The names of the operations that some call of could meet this fault. */
export function operationsStruckBy(fault: Omit<Fault, 'times'>, services: readonly Service[]): string[] {
  const struck = operationsOf(services).filter(({ name, effects }) =>
    isAimedAt(
      fault,
      name,
      effects.map(({ kind, topic }) => ({ kind, topic: topic.name, subject: topic.subject })),
    ),
  );
  return [...new Set(struck.map(({ name }) => name))];
}

/** Every kind of fault, with the operations that it can strike where that is not all of them. */
export function faultKinds(services: readonly Service[]): Record<string, { effect: string; strikes?: string[] }> {
  return Object.fromEntries(
    Object.entries(FAULTS).map(([fault, kind]) => [
      fault,
      {
        effect: kind.effect,
        ...('strikes' in kind && { strikes: operationsStruckBy({ fault: fault as FaultName }, services) }),
      },
    ]),
  );
}

/** The field that keeps a fault from ever firing, and what it could be instead. Nothing when the fault can fire. */
export function faultProblem(
  fault: Fault,
  services: readonly Service[],
): { field: 'operation' | 'effect' | 'topic' | 'outcome'; possible: string[] } | undefined {
  const outcomes: string[] = [...(Reflect.get(OUTCOMES, fault.fault) ?? [])];
  if (fault.outcome && !outcomes.includes(fault.outcome)) return { field: 'outcome', possible: outcomes };
  const rules = operationsOf(services).flatMap(({ effects }) => effects);
  const candidates = {
    operation: operationsOf(services).map(({ name }) => name),
    effect: EFFECT_KINDS,
    topic: rules.map(({ topic }) => topic.name),
  };
  let aim: Omit<Fault, 'times'> = { fault: fault.fault, outcome: fault.outcome };
  for (const field of ['operation', 'effect', 'topic'] as const) {
    const canFire = (value: string | undefined): boolean =>
      operationsStruckBy({ ...aim, [field]: value }, services).length > 0;
    if (!canFire(fault[field])) return { field, possible: [...new Set(candidates[field])].filter(canFire) };
    aim = { ...aim, [field]: fault[field] };
  }
  return undefined;
}

/** Refuses a fault that could never fire, which would let a test pass for the wrong reason. */
export function checkFaults(faults: Fault[], services: readonly Service[]): void {
  for (const [at, fault] of faults.entries()) {
    const problem = faultProblem(fault, services);
    if (!problem) continue;
    throw invalidRequest(
      `faults[${at}].${problem.field} is ${quoted(fault[problem.field])}, which ${fault.fault} cannot ${problem.field === 'outcome' ? 'have' : 'strike'}.`,
      problem.possible.length > 0 ? `Use one of ${problem.possible.join(', ')}.` : 'Leave it out.',
    );
  }
}

export async function armFaults(unit: UnitOfWork, armed: Fault[]): Promise<void> {
  await saveFaultState(unit, { armed });
  unit.record('faults.armed', { faults: armed.map(({ fault }) => fault) });
}

/** Whether a fault is counting calls such as this one. It sleeps for as long as it has an `nth`. */
export const isCounting = (fault: Fault, { operationName = '', effects }: Attempted): boolean =>
  fault.nth !== undefined && isAimedAt(fault, operationName, effects);

/** Counts a call that has arrived, and wakes each fault whose nth it is. */
export function countCall(unit: UnitOfWork, call: Attempted): Promise<void> {
  const armed = faultStateOf(unit.sandbox).armed.map((fault) => {
    const { nth = 1, ...awake } = fault;
    if (!isCounting(fault, call)) return fault;
    return nth > 1 ? { ...fault, nth: nth - 1 } : awake;
  });
  return saveFaultState(unit, { armed });
}

/** Where among the armed faults the first of this name that waits for this call stands, or -1. */
export function waitingFault(sandbox: SandboxRow, name: FaultName, call: Attempted | undefined): number {
  const operation = call?.operationName;
  if (sandbox.faults === null || !call || operation === undefined) return -1;
  return faultStateOf(sandbox).armed.findIndex(
    (fault) => fault.fault === name && fault.nth === undefined && isAimedAt(fault, operation, call.effects),
  );
}

/** Uses up one firing and records it. Undefined when none is left, as when another call was quicker. */
export async function fire(unit: UnitOfWork, name: FaultName, call: Attempted | undefined): Promise<Fired | undefined> {
  const { armed } = faultStateOf(unit.sandbox);
  const at = waitingFault(unit.sandbox, name, call);
  const fired = armed[at];
  if (!fired) return undefined;
  await saveFaultState(unit, {
    armed: armed.toSpliced(at, 1, ...(fired.times > 1 ? [{ ...fired, times: fired.times - 1 }] : [])),
  });
  unit.record('fault.injected', { fault: name, operation: call?.operationName ?? null });
  return withDefaults(fired);
}
