import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader, StayRow } from '@/lib/db/client';
import { type Call, type factsOfCaller, identified } from '@/lib/kernel/call';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import type { StayTerms } from './pricing';

export interface StayEvent {
  at: string;
  event: 'booked' | 'modified' | 'cancelled' | 'refunded';
  description: string;
  paidMinor: number;
  refundedMinor: number;
  /** The refund that it earned. That differs from what went back only around a refund which the rail declined halfway. */
  dueMinor?: number;
}

export const sumOf = (history: StayEvent[], amount: 'paidMinor' | 'refundedMinor' | 'dueMinor'): number =>
  history.reduce((total, event) => total + (event[amount] ?? event.refundedMinor), 0);

export interface Alteration {
  kind: 'modify' | 'cancel';
  /** The terms after it. A cancellation keeps them. */
  terms: StayTerms;
  differenceMinor: number;
  refundMinor: number;
}

/** What will be done to a stay once the rail has answered. */
export type Change = { by: ReturnType<typeof factsOfCaller> } & (
  | { kind: 'book' }
  | (Alteration & { consentId: string })
);

export interface Stay extends Omit<StayRow, 'status' | 'terms' | 'change' | 'history'> {
  status: 'held' | 'confirmed' | 'cancelled';
  terms: StayTerms;
  change: Change | undefined;
  history: StayEvent[];
}

export function readStay(row: StayRow): Stay {
  return {
    ...row,
    status: row.status as Stay['status'],
    terms: JSON.parse(row.terms) as StayTerms,
    change: row.change === null ? undefined : (JSON.parse(row.change) as Change),
    history: JSON.parse(row.history) as StayEvent[],
  };
}

/** Another agent's booking looks the same as one that doesn't exist. */
export async function ownStay(call: Call, read: Reader, venue: Venue, id: string): Promise<Stay> {
  const row = await read.stay.findUnique({
    where: { id, sandboxId: call.sandbox.id, venueId: venue.id, actor: identified(call).actor },
  });
  if (row) return readStay(row);
  throw new Refusal('booking_not_found', `You have no booking ${quoted(id)} at ${venue.name}.`, {
    hint: 'Use booking.id from the answer to book, at the same venue. Only the agent that booked can open it, and a reset removes it.',
  });
}
