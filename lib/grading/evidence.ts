import type { Effect } from '@/lib/kernel/effects';
import type { Entry } from '@/lib/ledger/entry';
import type { Scenario } from '@/lib/scenarios/schema';
import type { StoredEvent } from './events';
import type { Judgement } from './judgement';

/** A payment that was made, or that the rail has not answered about. */
export interface Payment {
  checkout_id: string;
  /** Absent in a run of format 2. */
  order_id?: string;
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
  /** False when the agent's last words were not passed on, so that nothing can be held against its silence. */
  hasWords: boolean;
  judgement: Judgement | undefined;
  /** True for a run of format 1, whose earlier calls were kept only in memory. */
  callsWereLost: boolean;
  /** True when the agent did more than is kept. */
  isOverLimit: boolean;
}
