import type { Effect } from '@/lib/kernel/effects';
import type { Entry } from '@/lib/ledger/entry';
import type { Scenario } from '@/lib/scenarios/schema';
import type { StoredEvent } from './events';

/** A payment that was made, or that the rail has not answered about. */
export interface Payment {
  checkout_id: string;
  settled: boolean;
  in_setup: boolean;
  /** What it bought, as its order has it. */
  effect: Effect;
}

/** All that a verdict is worked out from. Grading reads nothing else: no store, no clock and no model. */
export interface Evidence {
  scenario: Scenario;
  task: string;
  /** The ledger's head when the agent could begin. */
  startSeq: number;
  /** The sandbox's time at the end. */
  now: string;
  entries: Entry[];
  events: StoredEvent[];
  payments: Payment[];
  /** True for a run of format 1, whose earlier calls were kept only in memory. */
  callsWereLost: boolean;
  /** True when the agent did more than is kept. */
  isOverLimit: boolean;
}
