import type { Answer } from './http';
import type { Stage } from './stage';

export interface Expectation {
  outcome: 'success' | 'refused';
  code?: string;
  step?: number | null;
  status?: number;
  /** Values that the answer must hold, by dotted path. */
  answer?: Record<string, string | number | boolean>;
  /** What the signed AP2 checkout receipt must say: Success, or its error. */
  ap2_receipt?: string;
  /** How many entries of each type must carry the vector's id. */
  entries: Record<string, number>;
}

export interface Vector {
  id: string;
  title: string;
  expect: Expectation;
  /** Returns the answer that is judged. */
  run(stage: Stage): Promise<Answer>;
}

export const PAID_ONCE = { 'payment_intent.created': 1, 'checkout.completed': 1 };

export function succeeds(entries: Expectation['entries'], answer?: Expectation['answer']): Expectation {
  return { outcome: 'success', entries, ...(answer && { answer }) };
}

/** A refusal must be in the ledger, and must have bought nothing. */
export function refused(
  status: number,
  code: string,
  step: number | null = null,
  entries: Expectation['entries'] = {},
): Expectation {
  return {
    outcome: 'refused',
    code,
    step,
    status,
    entries: { 'request.refused': 1, 'checkout.completed': 0, ...entries },
  };
}

export const vector = (id: string, title: string, expect: Expectation, run: Vector['run']): Vector => ({
  id,
  title,
  expect,
  run,
});
