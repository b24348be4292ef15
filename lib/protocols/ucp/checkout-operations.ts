import type { z } from 'zod';
import { Refusal } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import { buying } from '@/lib/payments/effects';
import { correlationOfQuote } from '@/lib/payments/quotes';
import type { Commerce, Seller } from '@/lib/payments/seller';
import { type Contents, cancelSession, openSession, updateSession } from '@/lib/payments/sessions/edit';
import { type Counter, resumeSession } from '@/lib/payments/sessions/pay';
import { buyerName, correlationOfSession, findSession, ownSession } from '@/lib/payments/sessions/session';
import { UNLISTED } from './binding';
import { asksThePerson, completeSession } from './complete';
import { answerOf, type SessionAnswer, sessionAnswer } from './document';
import { type Completion, chosenInstrument, completion, contents, replacement, sessionId } from './input';
import { type Message, warning } from './message';

export const COMPLETE_SESSION = 'complete_checkout_session';

const contentsOf = ({ line_items: [line], buyer }: z.output<typeof contents>): Contents => ({
  quoteId: line?.item.id ?? '',
  buyer,
});

const exampleContents = () => ({
  line_items: [{ item: { id: '<quote_id>' }, quantity: 1 }],
  buyer: { first_name: 'Alex', last_name: 'Sample' },
});

const common = { ...UNLISTED, output: sessionAnswer, summarize: ({ checkout }: SessionAnswer) => checkout.status };

const CREDENTIAL_UNREAD = warning(
  'credential_ignored',
  'The approval handler takes no credential, so the one that was sent was not read.',
  '$.payment.instruments',
);

function unreadIn(input: Completion): Message[] {
  const chosen = chosenInstrument(input);
  return chosen?.handler_id === 'approval' && chosen.credential ? [CREDENTIAL_UNREAD] : [];
}

/** A seller's checkout sessions, in UCP's words. */
export function checkoutOperations(commerce: Commerce, seller: Seller): Operation[] {
  const counterFor = ({ links }: Call, notes: Message[] = []): Counter<SessionAnswer> => ({
    commerce,
    seller,
    present: (session) => answerOf(session, seller, links, notes),
  });
  const completing = (kind: 'ask' | 'spend') =>
    buying(kind, [seller], async (input: Completion, call) => {
      const session = await findSession(call.read, seller, { id: input.id, sandboxId: call.sandbox.id }, call.now());
      if (kind !== (session && asksThePerson(call, session, input) ? 'ask' : 'spend')) return undefined;
      return { quoteId: session?.row.quoteId ?? '', name: session && buyerName(session.row), via: 'session' };
    });

  return [
    defineOperation({
      ...common,
      name: 'create_checkout_session',
      title: 'Open a UCP checkout session',
      description: 'Open a UCP checkout. It holds and pays nothing until it is completed.',
      resource: { method: 'POST', path: '/checkout-sessions' },
      input: contents,
      example: exampleContents,
      authority: 'agent',
      safety: 'create',
      correlate: (given, call) => correlationOfQuote(call, contentsOf(given).quoteId),
      async handle(given, call) {
        // This may fetch the platform's profile, so it runs once the caller is known and before any unit.
        const negotiated = await call.negotiate();
        return call.conclude(async (unit) =>
          counterFor(call).present(await openSession(call, unit, seller, contentsOf(given), negotiated)),
        );
      },
    }),
    defineOperation({
      ...common,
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
      ...common,
      name: 'update_checkout_session',
      title: "Replace a checkout session's contents",
      description: 'Replace all that a UCP checkout holds. An approval lapses if the purchase changes.',
      resource: { method: 'PUT', path: '/checkout-sessions/:id' },
      input: replacement,
      example: exampleContents,
      authority: 'agent',
      safety: 'change',
      correlate: async (given, call) =>
        (await correlationOfQuote(call, contentsOf(given).quoteId)) ?? correlationOfSession(given, call),
      handle: (given, call) =>
        call.conclude(async (unit) =>
          counterFor(call).present(await updateSession(call, unit, seller, given.id, contentsOf(given))),
        ),
    }),
    defineOperation({
      ...common,
      name: COMPLETE_SESSION,
      title: 'Pay for a checkout session with AP2 mandates, or without them ask the person',
      description:
        'Pay for a UCP checkout. Never make a mandate up: with none, send an empty payment, which asks your person. Then read the checkout until it is ready_for_complete, and complete it again. A repeat never pays twice.',
      resource: { method: 'POST', path: '/checkout-sessions/:id/complete' },
      input: completion,
      example: () => ({
        payment: { instruments: [{ handler_id: 'ap2', credential: { type: 'ap2', token: '<payment_mandate>' } }] },
        ap2: { checkout_mandate: '<checkout_mandate>' },
      }),
      authority: 'buyer',
      safety: 'destructive',
      effects: [...completing('ask'), ...completing('spend')],
      correlate: correlationOfSession,
      handle: (input, call) => completeSession(call, counterFor(call, unreadIn(input)), input),
    }),
    defineOperation({
      ...common,
      name: 'cancel_checkout_session',
      title: 'Cancel a checkout session that has not been paid for',
      description: 'Cancel a UCP checkout whose payment has not begun.',
      resource: { method: 'POST', path: '/checkout-sessions/:id/cancel' },
      input: sessionId,
      authority: 'agent',
      safety: 'destructive',
      correlate: correlationOfSession,
      handle: ({ id }, call) =>
        call.conclude(async (unit) => counterFor(call).present(await cancelSession(call, unit, seller, id))),
    }),
  ];
}
