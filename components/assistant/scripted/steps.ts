import { pause, type Stage } from '@/components/assistant/agent';
import { SECOND_MS } from '@/lib/base/clock';
import type { JsonObject } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';
import { quotedList } from '@/lib/base/words/unused';
import type { InputOf, OperationName, OutputOf } from '@/lib/runtime/page-types';
import type { Question } from './wish';

const ATTEMPTS = 3;
const LONGEST_WAIT_SECONDS = 10;

/** How a task's turn ends: with the last word, or with a question that keeps the task open. */
export interface Ending {
  text: string;
  asked?: Question;
  replies?: string[];
  /** With the question `confirmation`: pays for exactly what `text` said, and gives the last word. */
  pay?(stage: Stage): Promise<string>;
}

export const notUsed = (phrases: string[]): string =>
  phrases.length > 0 ? `I did not use ${quotedList([...new Set(phrases)])}. ` : '';

/** Says back what would be bought and what was not used, and asks. Nothing is paid for in any other way. */
export function confirmation(understood: string, unused: string[], pay: Ending['pay'], others: string[] = []): Ending {
  return {
    text: `${understood} ${notUsed(unused)}Shall I ask your wallet to pay?`,
    asked: 'confirmation',
    replies: ['Yes', ...others, 'No thanks'],
    pay,
  };
}

/** Ends a task from inside a step. */
export class Halt extends Error {
  constructor(
    message: string,
    readonly refusal?: RefusalError,
  ) {
    super(message);
  }
}

/** Sends the very same call again after a lost answer or a passing refusal, which never pays twice. */
export async function callFor<Name extends OperationName>(
  stage: Stage,
  tool: Name,
  input: InputOf<Name> & { venueId?: string },
): Promise<OutputOf<Name>> {
  for (let attempt = 1; ; attempt++) {
    const answer = await stage.call(tool, input as JsonObject).catch((error: unknown) => {
      if (attempt === ATTEMPTS) throw error;
    });
    if (answer?.output) return answer.output as OutputOf<Name>;
    const refusal = answer?.refusal;
    const seconds = refusal?.retry_after ?? 1;
    if (refusal?.code === 'payment_action_required' && attempt < ATTEMPTS) {
      await stage.decision(refusal.approval_url?.split('/').at(-1) ?? '');
      continue;
    }
    if (refusal?.code === 'payment_processing' && (attempt === ATTEMPTS || seconds > LONGEST_WAIT_SECONDS))
      throw new Halt(`${refusal.message} I will not pay again. The Orders page will show how it ends.`, refusal);
    if (refusal && (!refusal.retryable || attempt === ATTEMPTS || seconds > LONGEST_WAIT_SECONDS))
      throw new Halt(`That was refused, so I have stopped. ${refusal.message}`, refusal);
    await pause(seconds * SECOND_MS, stage.signal);
  }
}

/** `undone` completes "…, so". */
export async function approval(stage: Stage, consentId: string, undone: string): Promise<void> {
  const status = await stage.decision(consentId);
  if (status === 'denied') throw new Halt(`You cancelled, so ${undone}.`);
  if (status === 'expired') throw new Halt(`The request expired, so ${undone}.`);
}

/** Asks the wallet for the price of one quote, and returns the mandate. */
export async function mandateFor(stage: Stage, quote_id: string): Promise<string> {
  const { consent_id } = await callFor(stage, 'request_mandate', { quote_id });
  await approval(stage, consent_id, 'I have paid nothing');
  const { mandate_jws } = await callFor(stage, 'get_mandate', { consent_id });
  if (!mandate_jws) throw new Halt('The approval ran out before I could use it, so I have paid nothing.');
  return mandate_jws;
}
