import type { Draft } from '@/components/forms/fields';
import type { JsonObject } from '@/lib/base/json';
import { messageOf } from '@/lib/base/startup-error';
import type { ConsentStatus } from '@/lib/runtime/page-types';
import { type Card, pause, type Stage, type ToolAnswer, unlessStopped } from './agent';
import type { CallTool } from './mcp-tools';

const DECISION_POLL_MS = 500;
const MISSED_POLLS = 10;

export interface CallEntry {
  kind: 'call';
  tool: string;
  input: JsonObject;
  /** Both are missing while the call is under way. */
  answer?: ToolAnswer;
  failure?: string;
  milliseconds?: number;
}

export type Entry =
  | { kind: 'person'; text: string }
  | { kind: 'agent'; text: string }
  | { kind: 'card'; card: Card; status: 'open' | 'confirmed' | 'set aside' | 'abandoned' }
  | { kind: 'decision'; consentId: string; status: ConsentStatus | 'abandoned' }
  | { kind: 'failure'; text: string }
  | { kind: 'break' }
  | CallEntry;

/** Adds an entry. In a turn that is played again after a reload, `kept` is the one that stands in its place. */
export type Write = (entry: Entry) => { kept?: Entry | undefined; revise(revised: Entry): void };

interface Turn extends Pick<Stage, 'now' | 'signal'> {
  /** Is given the means to answer each card that opens. */
  onCard(answer: (draft: Draft | undefined) => void): void;
}

/** A stage on which everything that the agent does is written down for the person to see. */
export function recordingStage(callTool: CallTool, write: Write, { now, signal, onCard }: Turn): Stage {
  async function poll(consent_id: string): Promise<ConsentStatus> {
    for (let missed = 0; ; ) {
      await pause(DECISION_POLL_MS, signal);
      const answer = await callTool('get_consent_status', { consent_id }, signal).catch(() => undefined);
      const status = answer?.output?.status as ConsentStatus | undefined;
      if (status && status !== 'pending') return status;
      missed = status ? 0 : missed + 1;
      if (missed === MISSED_POLLS) throw new Error(answer?.refusal?.message ?? 'The server stopped answering.');
    }
  }

  return {
    now,
    signal,
    say: (text) => void write({ kind: 'agent', text }),

    async ask(asked) {
      const entry = { kind: 'card', card: asked, status: asked.isConfirmed ? 'confirmed' : 'open' } as const;
      const { kept, revise } = write(entry);
      const { card, status } = kept?.kind === 'card' ? kept : entry;
      if (status !== 'open') return status === 'confirmed' ? card.draft : undefined;
      const draft = await unlessStopped(signal, onCard).catch((error: unknown) => {
        revise({ ...entry, status: 'abandoned' });
        throw error;
      });
      revise({ ...entry, card: { ...card, draft: draft ?? card.draft }, status: draft ? 'confirmed' : 'set aside' });
      return draft;
    },

    async call(tool, input) {
      signal.throwIfAborted();
      const entry: CallEntry = { kind: 'call', tool, input };
      const [{ kept, revise }, started] = [write(entry), performance.now()];
      if (kept?.kind === 'call' && kept.answer) return kept.answer;
      if (kept?.kind === 'call' && kept.failure) throw new Error(kept.failure);
      try {
        // Not aborted by Stop: the person should see how a payment under way ended.
        const answer = await callTool(tool, input, new AbortController().signal);
        revise({ ...entry, answer, milliseconds: Math.round(performance.now() - started) });
        return answer;
      } catch (error) {
        revise({ ...entry, failure: messageOf(error) });
        throw error;
      }
    },

    async decision(consentId) {
      const { kept, revise } = write({ kind: 'decision', consentId, status: 'pending' });
      if (kept?.kind === 'decision' && kept.status !== 'pending' && kept.status !== 'abandoned') return kept.status;
      let status: ConsentStatus | undefined;
      try {
        status = await poll(consentId);
        return status;
      } finally {
        revise({ kind: 'decision', consentId, status: status ?? 'abandoned' });
      }
    },
  };
}
