import { mask, maskAll } from '@/lib/base/secrets';
import { speechIn } from '@/lib/base/speech';
import type { Claim } from '@/lib/grading/claims/claims';
import { appendEvent, type MessageEvent } from '@/lib/grading/events';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { Core } from '@/lib/ledger/core';
import type { Run } from './run';

/** Something that the agent said, with its claims where a model has already read them. */
export interface Spoken {
  text: string;
  claims?: Claim[] | undefined;
}

/** What the person hears, and its claims unless they came with it. Those are stored, so that no later reader can change a verdict. */
export async function withClaims({ text: given, claims }: Spoken): Promise<Required<Spoken>> {
  const text = mask(speechIn(given));
  // The language library is loaded only by a server that grades.
  return {
    text,
    claims: claims ? maskAll(claims, mask) : (await import('@/lib/grading/claims/read')).readClaims(text),
  };
}

/** Stores a message, and returns the run as the caller must then save it. */
export async function appendMessage(
  core: Core,
  unit: UnitOfWork,
  run: Run,
  message: Pick<MessageEvent, 'from' | 'text' | 'claims' | 'reply' | 'told'>,
): Promise<Run> {
  const event = { type: 'message' as const, at: core.clock().toISOString(), ...message };
  return { ...run, lastEvent: await appendEvent(unit, run.lastEvent ?? 0, event) };
}
