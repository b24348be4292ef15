import type { Refusal } from '@/lib/base/refusal';
import type { Attempted } from '@/lib/kernel/call';

export interface Payment {
  /** The same key always names the same intent. */
  idempotencyKey: string;
  sandboxId: string;
  correlationId: string;
  /** The call that is moving the money. Undefined when the owner is reconciling. */
  call?: Attempted | undefined;
  amountMinor: number;
  currency: string;
  /** What the rail last said to be given back, when it has made this payment wait. */
  note?: string | undefined;
  /** Whether the person has said yes to the bank. */
  isAuthenticated?: boolean;
}

/** A payment that the rail has neither taken nor refused yet. */
export interface Waiting {
  status: 'requires_action' | 'processing';
  /** How long it will be processing by the sandbox's clock, where that is known. */
  seconds?: number | undefined;
  note: string;
}

/** `open` is an intent that has not been confirmed. */
export type IntentState = 'open' | 'succeeded' | 'declined' | 'cancelled';

/**
 * Where money moves. Every method is safe to repeat, and is never called inside a unit.
 * A method that throws has said nothing about what happened.
 */
export interface Rail {
  name: string;
  mode: 'simulation' | 'test';
  settlement: { outcome: string; charged: boolean };
  /** Opens an intent without taking any money. False when the rail declines, and a refusal when it says why. */
  createIntent(payment: Payment): Promise<string | false | Refusal>;
  /** Takes the money, or reports how an earlier confirmation stands. */
  confirmIntent(intentId: string, payment: Payment): Promise<Exclude<IntentState, 'open'> | Waiting>;
  /** Cancels the intent unless it has been paid. */
  cancelIntent(intentId: string, payment: Payment): Promise<'succeeded' | 'cancelled'>;
  /**
   * Returns part of the `paidMinor` that an intent took. `ageMs` is the real time since that was paid, which no try at a
   * refund predates. One that is `processing` can still fail, so ask again.
   */
  refund(
    intentId: string,
    refund: Payment & { ageMs: number; paidMinor: number },
  ): Promise<{ id: string } | 'processing' | 'declined' | Refusal>;
}

/** Undefined when the rail failed to answer twice. */
export function askTwice<T>(ask: () => Promise<T>): Promise<T | undefined> {
  return ask()
    .catch(ask)
    .catch(() => undefined);
}
