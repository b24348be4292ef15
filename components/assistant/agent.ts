import type { Draft, Fields, Problems } from '@/components/forms/fields';
import type { JsonObject } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';
import type { ConsentStatus } from '@/lib/runtime/page-types';

export type ToolAnswer = { output: JsonObject; refusal?: undefined } | { output?: undefined; refusal: RefusalError };

/** A short form in the chat. */
export interface Card {
  title: string;
  fields: Fields;
  draft: Draft;
  problems?: Problems;
  /** True when it is shown as already confirmed. */
  isConfirmed?: boolean;
}

/** All that an agent can do in a turn. Nothing here approves anything. */
export interface Stage {
  /** The sandbox's time when the turn began. */
  now: Date;
  /** Aborted when the person presses Stop. */
  signal: AbortSignal;
  say(text: string): void;
  /** Waits for what the person confirms. Undefined when they set the card aside. */
  ask(card: Card): Promise<Draft | undefined>;
  /** Throws when no answer came. */
  call(tool: string, input: JsonObject): Promise<ToolAnswer>;
  /** Waits until a request for consent is no longer pending. */
  decision(consentId: string): Promise<ConsentStatus>;
}

/** Answers one message, and remembers the conversation between them. */
export type Agent = (message: string, stage: Stage) => Promise<void>;

/** Waits for `begin` to settle it, unless the turn is stopped first. */
export function unlessStopped<Result>(
  signal: AbortSignal,
  begin: (settle: (result: Result) => void) => void,
): Promise<Result> {
  signal.throwIfAborted();
  const waiting = new AbortController();
  return new Promise<Result>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), { signal: waiting.signal });
    begin(resolve);
  }).finally(() => waiting.abort());
}

export const pause = (milliseconds: number, signal: AbortSignal): Promise<void> =>
  unlessStopped(signal, (settle) => setTimeout(settle, milliseconds));
