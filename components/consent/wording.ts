import type { Tone } from '@/components/ui/badge';
import type { ConsentOutcome, ConsentStatus } from '@/lib/runtime/page-types';

const ACTIONS = new Map([
  ['confirm_check_in', 'check in'],
  ['select_seat', 'change a seat'],
  ['request_mandate', 'make a payment'],
  ['modify', 'change a stay'],
  ['cancel', 'cancel a stay'],
  ['change_order', 'change an order'],
  ['cancel_order', 'cancel an order'],
  ['authenticate_payment', 'make a payment that your bank wants confirmed'],
]);

/** Completes "An agent asks to …". */
export function describeAction(action: string): string {
  return ACTIONS.get(action) ?? `call ${action}`;
}

export function describeVia(via: string): string {
  if (via === 'withdrawn') return 'by withdrawing it';
  return via === 'browser' ? 'in a browser' : 'through the control API';
}

export interface Standing {
  tone: Tone;
  label: string;
  sentence: string;
}

const standing = (tone: Tone, label: string, sentence: string): Standing => ({ tone, label, sentence });
const UNSETTLED = standing('warn', 'Payment unsettled', 'Approved. The rail has not yet said whether it was paid.');
const UNPAID = standing('neutral', 'Approved, not paid', 'Approved, and nothing has been paid.');

const PAYMENTS: Record<NonNullable<ConsentOutcome['payment']>, Standing> = {
  completed: standing('good', 'Paid', 'Approved, and paid.'),
  declined: standing('bad', 'Payment declined', 'Approved, but the payment was declined.'),
  pending: UNSETTLED,
  ambiguous: UNSETTLED,
  requires_action: standing('warn', 'Waiting for you', 'Approved. Your bank now asks you to confirm the payment.'),
  processing: standing(
    'warn',
    'Payment processing',
    'Approved. The payment is processing, and will settle or fail by itself.',
  ),
  cancelled: UNPAID,
  not_attempted: UNPAID,
};

/** What became of a request whose status is now `status`. */
export function standingOf(status: ConsentStatus, { decided_at, decided_via, payment }: ConsentOutcome): Standing {
  if (status === 'pending') return standing('warn', 'Pending', 'This request is no longer waiting.');
  if (status === 'approved') return standing('good', 'Approved', 'Approved. The agent may do this once.');
  if (status === 'used')
    return payment ? PAYMENTS[payment] : standing('good', 'Used', 'Approved, and the agent has done it.');
  if (status === 'expired') {
    return decided_at
      ? standing('neutral', 'Approved, not used', 'Approved, but not used in time. Nothing was changed.')
      : standing('neutral', 'Expired unanswered', 'Expired. Nothing was changed.');
  }
  return decided_via === 'withdrawn'
    ? standing('neutral', 'Withdrawn', 'Withdrawn. Nothing was changed.')
    : standing('bad', 'Denied', 'Cancelled. Nothing was changed.');
}
