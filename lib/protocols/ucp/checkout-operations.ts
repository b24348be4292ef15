import { Refusal } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import { buying } from '@/lib/payments/effects';
import type { Commerce, Seller } from '@/lib/payments/seller';
import { cancelSession } from '@/lib/payments/sessions/edit';
import { type Counter, resumeSession } from '@/lib/payments/sessions/pay';
import { anyonesSession, buyerName, correlationOfSession, ownSession } from '@/lib/payments/sessions/session';
import { asksThePerson, completeSession } from './complete';
import { answerOf, type SessionAnswer } from './document';
import { ON_A_SESSION } from './editing';
import { type Completion, chosenInstrument, completion, sessionId } from './input';
import { type Message, warning } from './message';

export const COMPLETE_SESSION = 'complete_checkout_session';

const CREDENTIAL_UNREAD = warning(
  'credential_ignored',
  'The approval handler takes no credential, so the one that was sent was not read.',
  '$.payment.instruments',
);

function unreadIn(input: Completion): Message[] {
  const chosen = chosenInstrument(input);
  return chosen?.handler_id === 'approval' && chosen.credential ? [CREDENTIAL_UNREAD] : [];
}

/** Reading, paying for and cancelling a checkout session, which are the same whatever it holds. */
export function checkoutOperations(commerce: Commerce, seller: Seller): Operation[] {
  const counterFor = ({ links }: Call, notes: Message[] = []): Counter<SessionAnswer> => ({
    commerce,
    seller,
    present: (session) => answerOf(session, seller, links, notes),
  });
  const completing = (kind: 'ask' | 'spend') =>
    buying(kind, [seller], async (input: Completion, call) => {
      const session = await anyonesSession(call, seller, input.id);
      if (kind !== (session && asksThePerson(call, session, input) ? 'ask' : 'spend')) return undefined;
      return { quoteId: session?.row.quoteId ?? '', name: session && buyerName(session.row), via: 'session' };
    });

  return [
    defineOperation({
      ...ON_A_SESSION,
      name: 'get_checkout_session',
      title: 'Read a checkout session',
      description: 'Read a UCP checkout. While it is requires_escalation, your person has yet to decide.',
      resource: { method: 'GET', path: '/checkout-sessions/:id' },
      input: sessionId,
      authority: 'buyer',
      safety: 'read',
      correlate: correlationOfSession,
      async handle({ id }, call) {
        const counter = counterFor(call);
        const session = await ownSession(call, call.read, seller, id);
        if (session.checkout?.status !== 'ambiguous') return counter.present(session);
        // UCP has a platform only read an accepted completion, so reading is what asks a silent rail again.
        return resumeSession(call, counter, session, session.checkout).catch(async (error: unknown) => {
          if (error instanceof Refusal) return counter.present(await ownSession(call, call.read, seller, id));
          throw error;
        });
      },
    }),
    defineOperation({
      ...ON_A_SESSION,
      name: COMPLETE_SESSION,
      title: 'Pay for a checkout session with AP2 mandates, or without them ask the person',
      description:
        'Pay for a UCP checkout. Never make a mandate up: with none, send an empty payment, which asks your person. Then read the checkout until it is ready_for_complete, and complete it again. A repeat never pays twice.',
      resource: { method: 'POST', path: '/checkout-sessions/:id/complete' },
      input: completion,
      example: () => ({ payment: {} }),
      authority: 'buyer',
      safety: 'destructive',
      effects: [...completing('ask'), ...completing('spend')],
      correlate: correlationOfSession,
      handle: (input, call) => completeSession(call, counterFor(call, unreadIn(input)), input),
    }),
    defineOperation({
      ...ON_A_SESSION,
      name: 'cancel_checkout_session',
      title: 'Cancel a checkout session that has not been paid for',
      description: 'Cancel a UCP checkout whose payment has not begun.',
      resource: { method: 'POST', path: '/checkout-sessions/:id/cancel' },
      input: sessionId,
      authority: 'agent',
      safety: 'destructive',
      correlate: correlationOfSession,
      handle: ({ id }, call) =>
        call.conclude(async (unit) => counterFor(call).present(await cancelSession(unit, seller, id))),
    }),
  ];
}
