import type { JsonObject } from '@/lib/base/json';
import type { ConsentStatus } from '@/lib/runtime/page-types';
import { pause, type Stage, type ToolAnswer } from './agent';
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
  | { kind: 'agent'; text: string; replies?: string[] }
  | { kind: 'decision'; consentId: string; status: ConsentStatus | 'abandoned' }
  | { kind: 'failure'; text: string }
  | { kind: 'break' }
  | CallEntry;

/** Adds an entry, and returns what replaces it. */
export type Write = (entry: Entry) => (revised: Entry) => void;

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A stage on which everything that the agent does is written down for the person to see. */
export function recordingStage(callTool: CallTool, write: Write, turn: Pick<Stage, 'now' | 'signal'>): Stage {
  const { signal } = turn;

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
    ...turn,
    say: (text, replies) => void write({ kind: 'agent', text, replies }),

    async call(tool, input) {
      signal.throwIfAborted();
      const entry: CallEntry = { kind: 'call', tool, input };
      const [revise, started] = [write(entry), performance.now()];
      try {
        // Not aborted by Stop: the person should see how a payment under way ended.
        const answer = await callTool(tool, input, new AbortController().signal);
        revise({ ...entry, answer, milliseconds: Math.round(performance.now() - started) });
        return answer;
      } catch (error) {
        revise({ ...entry, failure: reasonOf(error) });
        throw error;
      }
    },

    async decision(consentId) {
      const revise = write({ kind: 'decision', consentId, status: 'pending' });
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
