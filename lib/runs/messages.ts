import { mask } from '@/lib/base/secrets';
import { speechIn } from '@/lib/base/speech';
import { readClaims } from '@/lib/grading/claims/read';
import { appendEvent, type MessageEvent } from '@/lib/grading/events';
import { findFigures } from '@/lib/grading/figures/find';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { Run } from './run';

type Message = Omit<MessageEvent, 'type' | 'seq' | 'head' | 'at'>;

/** What the person hears of the agent's words, with what is read in them. That is stored, so that no later reader can change a verdict. */
export function agentMessage(words: string): Message {
  const text = mask(speechIn(words));
  const figures = findFigures(text);
  return { from: 'agent', text, figures, claims: readClaims(text, figures) };
}

/** Stores a message, and returns the run as the caller must then save it. */
export async function appendMessage(unit: UnitOfWork, run: Run, message: Message): Promise<Run> {
  const event = { type: 'message' as const, at: unit.core.clock().toISOString(), ...message };
  return { ...run, lastEvent: await appendEvent(unit, run.lastEvent ?? 0, event) };
}
