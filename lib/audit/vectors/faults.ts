import type { Answer } from '@/lib/audit/http';
import type { Quote, Stage } from '@/lib/audit/stage';
import { PAID_ONCE, refused, succeeds, type Vector, vector } from '@/lib/audit/vector';

type Next = (
  first: { answer: Answer; quote: Quote; other: Quote; token: string },
  stage: Stage,
) => Answer | Promise<Answer>;

/** Checks out under a fault, then does what comes next. */
const struckBy = (fault: string, next: Next) => async (stage: Stage) => {
  const [[quote, other], { token }] = [await stage.quotes(), await stage.mandate()];
  await stage.arm({ fault, operation: 'create_checkout' });
  const answer = await next({ answer: await stage.checkout(quote, token), quote, other, token }, stage);
  // Leaves no payment unsettled.
  await stage.prepare('flights', 'create_checkout', { quote_id: quote.id }, token);
  return answer;
};

const stop: Next = ({ answer }) => answer;
const retry: Next = ({ quote, token }, stage) => stage.checkout(quote, token);

export const faultVectors: Vector[] = [
  vector('F-01', 'The rail declines', refused(402, 'payment_declined', 11), struckBy('rail_decline', stop)),
  vector(
    'F-02',
    'After a decline, the quote and the mandate are free',
    succeeds({ 'checkout.completed': 1 }),
    struckBy('rail_decline', retry),
  ),
  vector(
    'F-03',
    'The rail stays silent',
    refused(503, 'payment_ambiguous', 11, { 'payment.ambiguous': 1 }),
    struckBy('rail_timeout', stop),
  ),
  vector(
    'F-04',
    'While it is silent, the mandate cannot be spent elsewhere',
    refused(403, 'mandate_consumed', 9, { 'request.refused': 2 }),
    struckBy('rail_timeout', ({ other, token }, stage) => stage.checkout(other, token)),
  ),
  vector('F-05', 'A retry then completes with one intent', succeeds(PAID_ONCE), struckBy('rail_timeout', retry)),
  vector(
    'F-06',
    'The answer is lost, and a retry recovers it',
    succeeds(PAID_ONCE, { replayed: true }),
    struckBy('drop_response', retry),
  ),
  vector(
    'F-07',
    'The server fails before acting, and a retry buys',
    succeeds(PAID_ONCE, { replayed: false }),
    struckBy('server_error', retry),
  ),
];
