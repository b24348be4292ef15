import { Refusal, type RefusalError } from '@/lib/base/refusal';
import type { RefusalCode } from '@/lib/base/refusal-codes';
import { StorageFailure } from '@/lib/db/failure';

/** How a call ended, before any protocol dresses it. Plain JSON, so it can be stored. */
export type Outcome =
  { ok: true; output: Record<string, unknown>; summary: string } | { ok: false; error: RefusalError };

/** What the operator is told of things that the ledger can't hold. */
export interface Monitor {
  report(error: unknown, correlationId: string): void;
  countOverLimit(code: RefusalCode): void;
}

/** Keeps internal text from callers: anything but a refusal goes to the operator instead. */
export function asRefusal(error: unknown, correlationId: string, monitor: Monitor): Refusal {
  if (error instanceof Refusal) return error;
  monitor.report(error, correlationId);
  return error instanceof StorageFailure
    ? error.refusal()
    : new Refusal('internal_error', 'The server failed to handle this request.');
}

/** Describes a refusal that gets no ledger entry. */
export function unrecorded(error: unknown, correlationId: string, monitor: Monitor): RefusalError {
  const refusal = asRefusal(error, correlationId, monitor);
  if (refusal.details.overLimit) monitor.countOverLimit(refusal.code);
  return refusal.describe(correlationId);
}
