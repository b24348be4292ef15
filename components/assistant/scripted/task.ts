import type { Steps } from '@/components/errands/scripts';
import type { Draft, Fields } from '@/components/forms/fields';

export interface TaskContext {
  steps: Steps;
  /** Shows a card, filled in from the message, and does `work` with what is confirmed. A `Correction` opens it again. */
  withCard<Name extends string, Result>(
    fields: Fields<Name>,
    work: (draft: Draft<Name>) => Promise<Result>,
  ): Promise<Result>;
  /** Fills in the cards of later requests, such as "check us in". */
  remember(booking: { pnr: string; last_name: string }): void;
}

/** It ends with the sentence that says what was done. */
export type Task = (context: TaskContext) => Promise<string>;
