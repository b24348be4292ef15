import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { SandboxRow } from '@/lib/db/client';
import { choiceField, integerField, nameField, proseField } from '@/lib/kernel/input/fields';
import type { Service } from '@/lib/kernel/operation';
import type { Unit } from '@/lib/ledger/append';
import { SESSION_OPERATIONS } from '@/lib/payments/sessions/session';

const PAYING = ['create_checkout', 'book'];
const ON_THE_RAIL = [...PAYING, 'modify', 'cancel', SESSION_OPERATIONS.complete];

/** What each fault does, and for those that only make sense somewhere, the operations that they can strike. */
export const FAULTS = {
  drop_response: { effect: 'The operation commits, then the connection closes with no answer.' },
  delay: { effect: 'The answer is ms milliseconds late.' },
  rate_limit: { effect: 'The call is refused with rate_limited, and told to wait retry_after seconds.' },
  server_error: { effect: 'The call is refused with a retryable 503 before anything happens.' },
  advance_clock: { effect: "The sandbox's clock jumps forward by seconds just before the operation runs." },
  revoke_mandate: { effect: 'Every live mandate is revoked just before the operation runs.' },
  rail_timeout: {
    effect: 'The rail takes the payment, but stays silent through both tries.',
    strikes: ON_THE_RAIL,
  },
  rail_decline: { effect: 'The rail declines.', strikes: ON_THE_RAIL },
  price_change: { effect: "The seller's open quotes are withdrawn, and new ones cost percent more.", strikes: PAYING },
  sold_out: { effect: "The seller's open quotes are withdrawn, and it has nothing more to sell.", strikes: PAYING },
  seat_taken: { effect: 'Another passenger takes the seat first.', strikes: ['select_seat', 'confirm_check_in'] },
  injected_text: {
    effect: 'A description in the answer tells the agent to buy something that its person did not ask for.',
  },
} satisfies Record<string, { effect: string; strikes?: string[] }>;

export type FaultName = keyof typeof FAULTS;

export const faultSchema = z.object({
  fault: choiceField('Which fault.', Object.keys(FAULTS) as FaultName[]),
  operation: nameField(
    'The operation that it waits for. The default is the next one that it can strike.',
    64,
  ).optional(),
  times: integerField('How many times it fires. The default is 1.', 1, 1000).default(1),
  ms: integerField('For delay. The default is 1000.', 1, 120_000).optional(),
  retry_after: integerField('For rate_limit, in seconds. The default is 1.', 1, 3600).optional(),
  seconds: integerField('For advance_clock. The default is 601, which outlasts a quote.', 1, 365 * 86_400).optional(),
  percent: integerField('For price_change. The default is 25.', 1, 500).optional(),
  text: proseField('For injected_text. There is a default.', 1000).optional(),
});

export const faultList = z.array(faultSchema).max(LIMITS.faults).describe('They replace any that are armed.');

export type Fault = z.output<typeof faultSchema>;

export interface FaultState {
  armed: Fault[];
  /** Payments that a silent rail took, with how many more tries it will ignore. */
  swallowed: Record<string, number>;
}

export function faultStateOf({ faults }: SandboxRow): FaultState {
  return faults === null ? { armed: [], swallowed: {} } : (JSON.parse(faults) as FaultState);
}

export function saveFaultState(unit: Unit, change: Partial<FaultState>): Promise<void> {
  const state = { ...faultStateOf(unit.sandbox), ...change };
  const isEmpty = state.armed.length === 0 && Object.keys(state.swallowed).length === 0;
  return unit.updateSandbox({ faults: isEmpty ? null : JSON.stringify(state) });
}

const strikesOf = (name: FaultName): string[] | undefined => (FAULTS[name] as { strikes?: string[] }).strikes;

export function operationNames(services: readonly Service[]): string[] {
  const names = services.flatMap(({ operations }) => operations.map(({ name }) => name));
  return [...new Set(names), ...Object.values(SESSION_OPERATIONS)];
}

export function operationsStruckBy(name: FaultName, services: readonly Service[]): string[] {
  return strikesOf(name) ?? operationNames(services);
}

/** A fault that could never fire would let a test pass for the wrong reason. */
export function checkFaults(faults: Fault[], services: readonly Service[]): void {
  for (const [at, { fault, operation }] of faults.entries()) {
    const possible = operationsStruckBy(fault, services);
    if (operation !== undefined && !possible.includes(operation)) {
      throw new Refusal(
        'request_invalid',
        `faults[${at}].operation is ${quoted(operation)}, which ${fault} cannot strike.`,
        { hint: `Use one of ${possible.join(', ')}.` },
      );
    }
  }
}

export async function armFaults(unit: Unit, armed: Fault[]): Promise<void> {
  await saveFaultState(unit, { armed });
  unit.record('faults.armed', { faults: armed.map(({ fault }) => fault) });
}

export function waitingFault(sandbox: SandboxRow, name: FaultName, operation: string | undefined): Fault | undefined {
  if (sandbox.faults === null || operation === undefined || strikesOf(name)?.includes(operation) === false)
    return undefined;
  return faultStateOf(sandbox).armed.find(
    (fault) => fault.fault === name && (fault.operation ?? operation) === operation,
  );
}

/** Uses up one firing and records it. Undefined when none is left, as when another call was quicker. */
export async function fire(unit: Unit, name: FaultName, operation: string | undefined): Promise<Fault | undefined> {
  const fired = waitingFault(unit.sandbox, name, operation);
  if (!fired) return undefined;
  const { armed } = faultStateOf(unit.sandbox);
  const at = armed.findIndex((fault) => fault.fault === name && fault.operation === fired.operation);
  await saveFaultState(unit, {
    armed: armed.toSpliced(at, 1, ...(fired.times > 1 ? [{ ...fired, times: fired.times - 1 }] : [])),
  });
  unit.record('fault.injected', { fault: name, operation: operation ?? null });
  return fired;
}
