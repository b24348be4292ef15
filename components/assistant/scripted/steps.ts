import { detailOf, titleOf } from '@/components/api/refusal-wording';
import { pause, type Stage } from '@/components/assistant/agent';
import { challengeIn } from '@/components/errands/run-errand';
import type { Steps } from '@/components/errands/scripts';
import type { Draft, Fields } from '@/components/forms/fields';
import { SECOND_MS } from '@/lib/base/clock';
import type { JsonObject } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';

const MAX_ATTEMPTS = 4;
const MAX_WAIT_SECONDS = 10;
const CORRECTABLE =
  /^(request_invalid|booking_not_found|out_of_stock|discount_invalid|seat_\w+|(quote|unit|flight)_(expired|unavailable))$/;

/** Ends a task from inside a step. */
export class Halt extends Error {}

/** Opens a task's card again. Nothing has been paid or changed. */
export class Correction extends Error {
  constructor(
    message: string,
    readonly refusal?: RefusalError,
  ) {
    super(message);
  }
}

function endingFor(refusal: RefusalError): Error {
  const said = `${titleOf(refusal)}. ${detailOf(refusal) ?? ''}`.trim();
  if (CORRECTABLE.test(refusal.code))
    return new Correction(`${said} Correct the card, or confirm it to try again.`, refusal);
  const isUnsettled = refusal.retryable && refusal.code.startsWith('payment_');
  return new Halt(
    isUnsettled ? `${said} I will not pay again. The Orders page will show how it ends.` : `I have stopped. ${said}`,
  );
}

/** The pages' own scripts, played over MCP. A call is sent again unchanged after a lost answer, which never pays twice. */
export function stepsOn(stage: Stage): Steps {
  return {
    async call(agent, tool, input) {
      // The venues share their tools at this address.
      const sent = { ...input, ...(['get-rates', 'book'].includes(tool) && { venueId: agent }) } as JsonObject;
      for (let attempt = 1; ; attempt++) {
        const isLast = attempt === MAX_ATTEMPTS;
        const answer = await stage.call(tool, sent).catch((error: unknown) => {
          if (isLast) throw error;
        });
        if (answer?.output) return answer.output as never;
        const refusal = answer?.refusal;
        const [challenge, seconds] = [challengeIn(refusal), refusal?.retry_after ?? 1];
        if (refusal && (!refusal.retryable || isLast || seconds > MAX_WAIT_SECONDS)) throw endingFor(refusal);
        await (challenge ? stage.decision(challenge) : pause(seconds * SECOND_MS, stage.signal));
      }
    },
    async approval(consentId) {
      const status = await stage.decision(consentId);
      if (status === 'denied') throw new Halt('You cancelled, so I have stopped.');
      if (status === 'expired') throw new Halt('The request expired, so I have stopped.');
    },
  };
}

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
