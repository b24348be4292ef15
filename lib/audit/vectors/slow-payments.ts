import { type Answer, at } from '@/lib/audit/http';
import type { Quote, Stage } from '@/lib/audit/stage';
import { refused, succeeds, type Vector, vector } from '@/lib/audit/vector';

const PROCESSING_SECONDS = 30;
const CHALLENGE_SECONDS = 120;
const CHALLENGE = { fault: 'rail_challenge' };
const PROCESSING = { fault: 'rail_processing', seconds: PROCESSING_SECONDS };
const ASKED_ONCE = { 'payment_intent.created': 1, 'payment.action_required': 1 };
const TWICE_REFUSED = { 'payment_intent.created': 1, 'request.refused': 2 };

interface Begun {
  stage: Stage;
  other: Quote;
  token: string;
  retry(): Promise<Answer>;
  answerBank(decision: 'approve' | 'deny'): Promise<unknown>;
}

/** Checks out under a fault that makes the payment wait, then does what comes next. */
const waitingOn = (fault: object, next: (begun: Begun) => Answer | Promise<Answer>) => async (stage: Stage) => {
  const [[quote, other], { token }] = [await stage.quotes(), await stage.mandate()];
  await stage.arm(fault);
  const retry = (): Promise<Answer> => stage.checkout(quote, token);
  const answer = await retry();
  const consentId = String(at(answer.body, 'error.approval_url')).split('/').at(-1);
  const judged = await next({
    stage,
    other,
    token,
    retry,
    answerBank: (decision) => stage.decide(consentId, decision),
  });
  // Leaves no payment unsettled.
  await stage.advance(CHALLENGE_SECONDS);
  return judged;
};

export const slowPaymentVectors: Vector[] = [
  vector(
    'F-08',
    "The bank's challenge waits for the person, however often the agent retries",
    refused(402, 'payment_action_required', 11, { ...ASKED_ONCE, 'request.refused': 2 }),
    waitingOn(CHALLENGE, ({ retry }) => retry()),
  ),
  vector(
    'F-09',
    "The person's yes to the bank pays once",
    succeeds(ASKED_ONCE, { 'checkout.status': 'completed' }),
    waitingOn(CHALLENGE, ({ answerBank, retry }) => answerBank('approve').then(retry)),
  ),
  vector(
    'F-10',
    'A retry does not get round their no',
    refused(402, 'payment_declined', 11, TWICE_REFUSED),
    waitingOn(CHALLENGE, ({ answerBank, retry }) => answerBank('deny').then(retry)),
  ),
  vector(
    'F-11',
    'Their silence frees the mandate',
    succeeds({ 'checkout.completed': 1 }, { replayed: false }),
    waitingOn(CHALLENGE, ({ stage, other, token }) =>
      stage.advance(CHALLENGE_SECONDS).then(() => stage.checkout(other, token)),
    ),
  ),
  vector(
    'F-12',
    'While a payment is processing, neither a retry nor another quote begins a second',
    refused(409, 'payment_processing', 11, {
      'payment_intent.created': 1,
      'payment.processing': 1,
      'request.refused': 3,
    }),
    waitingOn(PROCESSING, ({ stage, other, token, retry }) => stage.checkout(other, token).then(retry)),
  ),
  vector(
    'F-13',
    'It settles by the clock, before the agent comes back',
    succeeds({ 'payment_intent.created': 1, 'payment.processing': 1, 'checkout.completed': 0 }, { replayed: true }),
    waitingOn(PROCESSING, ({ stage, retry }) => stage.advance(PROCESSING_SECONDS).then(retry)),
  ),
  vector(
    'F-14',
    'Or it fails by the clock, and a retry begins no other',
    refused(402, 'payment_declined', 11, TWICE_REFUSED),
    waitingOn({ ...PROCESSING, outcome: 'fail' }, ({ stage, retry }) => stage.advance(PROCESSING_SECONDS).then(retry)),
  ),
];
