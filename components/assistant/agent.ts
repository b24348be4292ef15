import type { JsonObject } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';
import type { ConsentStatus } from '@/lib/runtime/page-types';

export type ToolAnswer = { output: JsonObject; refusal?: undefined } | { output?: undefined; refusal: RefusalError };

/** All that an agent can do in a turn. Nothing here approves anything. */
export interface Stage {
  /** The sandbox's time when the turn began. */
  now: Date;
  /** Aborted when the person presses Stop. */
  signal: AbortSignal;
  /** `replies` are offered as buttons. */
  say(text: string, replies?: string[]): void;
  /** Throws when no answer came. */
  call(tool: string, input: JsonObject): Promise<ToolAnswer>;
  /** Waits until a request for consent is no longer pending. */
  decision(consentId: string): Promise<ConsentStatus>;
}

/** Answers one message, and remembers the conversation between them. */
export type Agent = (message: string, stage: Stage) => Promise<void>;

export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason);
    signal.addEventListener('abort', stop, { once: true });
    setTimeout(() => {
      signal.removeEventListener('abort', stop);
      resolve();
    }, milliseconds);
  });
}
