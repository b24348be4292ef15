import type { z } from 'zod';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import { correlationOfQuote } from '@/lib/payments/quotes';
import type { Seller } from '@/lib/payments/seller';
import { type Contents, openSession, quoteContents, updateSession } from '@/lib/payments/sessions/edit';
import { correlationOfSession } from '@/lib/payments/sessions/session';
import { answerOf, type SessionAnswer, sessionAnswer } from './document';
import { checkUnits, contents, replacement } from './input';

export const ON_A_SESSION = {
  output: sessionAnswer,
  summarize: ({ checkout }: SessionAnswer) => checkout.status,
};

export const CREATING = {
  ...ON_A_SESSION,
  name: 'create_checkout_session',
  title: 'Open a UCP checkout session',
  description: 'Open a UCP checkout. It holds and pays nothing until it is completed.',
  resource: { method: 'POST', path: '/checkout-sessions' },
  authority: 'agent',
  safety: 'create',
} as const;

export const UPDATING = {
  ...ON_A_SESSION,
  name: 'update_checkout_session',
  title: "Replace a checkout session's contents",
  description: 'Replace all that a UCP checkout holds. An approval lapses if the purchase changes.',
  resource: { method: 'PUT', path: '/checkout-sessions/:id' },
  authority: 'agent',
  safety: 'change',
} as const;

type Given = z.output<typeof contents>;

const quoteIn = ({ line_items: [line] }: Given): string => line?.item.id ?? '';

const example = () => ({
  line_items: [{ item: { id: '<quote_id>' }, quantity: 1 }],
  buyer: { first_name: 'Alex', last_name: 'Sample' },
});

/** Opening and updating a checkout session whose one line is a quote. */
export function quoteEditing(seller: Seller): Operation[] {
  function contentsOf(given: Given): Contents {
    checkUnits(given.line_items);
    return quoteContents(seller, quoteIn(given), given.buyer);
  }
  return [
    defineOperation({
      ...CREATING,
      input: contents,
      example,
      correlate: (given, call) => correlationOfQuote(call, quoteIn(given)),
      async handle(given, call) {
        // This may fetch the platform's profile, so it runs once the caller is known and before any unit.
        const negotiated = await call.negotiate();
        return call.conclude(async (unit) =>
          answerOf(await openSession(unit, seller, contentsOf(given), negotiated), seller, call.links),
        );
      },
    }),
    defineOperation({
      ...UPDATING,
      input: replacement,
      example,
      correlate: async (given, call) =>
        (await correlationOfQuote(call, quoteIn(given))) ?? correlationOfSession(given, call),
      handle: (given, call) =>
        call.conclude(async (unit) =>
          answerOf(await updateSession(unit, seller, given.id, contentsOf(given)), seller, call.links),
        ),
    }),
  ];
}
