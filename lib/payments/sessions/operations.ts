import type { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import type { SessionRow } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import { chargeStranger } from '@/lib/kernel/stranger-quota';
import type { Unit } from '@/lib/ledger/append';
import { checkQuote } from '@/lib/payments/checks';
import { correlationOfQuote, findQuote } from '@/lib/payments/quotes';
import { completeSession, currentAnswer, resume } from './complete';
import { answerOf, type SessionAnswer, sessionAnswer } from './document';
import { completion, contents, replacement, sessionId } from './input';
import {
  type Ap2Mode,
  buyerName,
  changeSession,
  correlationOfSession,
  ownSession,
  SESSION_OPERATIONS,
  type Shop,
  sessionFacts,
} from './session';

const STRANGER_QUOTA = {
  what: 'checkout sessions',
  perAddress: LIMITS.strangerSessionsPerAddress,
  perSandbox: LIMITS.strangerSessionsPerSandbox,
};

type Contents = z.output<typeof contents>;

const quoteIdOf = ({ line_items: [line] }: Contents): string => line?.item.id ?? '';

const exampleContents = () => ({
  line_items: [{ item: { id: '<quote_id>' }, quantity: 1 }],
  buyer: { first_name: 'Alex', last_name: 'Sample' },
});

/** These are served over UCP alone, so they need nothing that only a tool or a text command uses. */
const common = {
  description: '',
  output: sessionAnswer,
  example: () => ({}),
  inputsFrom: {},
  refusals: [],
  command: [],
  summarize: ({ checkout }: SessionAnswer) => checkout.status,
};

/** A copy of the quote's terms, because an expired quote's row may be gone before its session is. */
async function termsOf(call: Call, unit: Unit, shop: Shop, given: Contents) {
  const quoteId = quoteIdOf(given);
  const buyer = { sellerId: shop.merchantId, actor: identified(call).actor };
  const quote = checkQuote(await findQuote(unit.db, unit.sandbox.id, quoteId), { quoteId }, buyer, unit.now);
  if (shop.reserve && quote.terms === null)
    throw new Refusal('quote_unavailable', `Quote ${quoteId} is the price of a change, not of a new stay.`);
  const { hash: quoteHash, item, totalMinor, currency, expiresAt, correlationId } = quote;
  return {
    ...{ quoteId, quoteHash, item, totalMinor, currency, expiresAt, correlationId },
    buyer: given.buyer ? JSON.stringify(given.buyer) : null,
    storedAt: call.clock(),
  };
}

async function changeable(call: Call, unit: Unit, shop: Shop, id: string): Promise<SessionRow> {
  const session = await ownSession(call, unit.db, shop, id);
  const { status } = answerOf(session, shop, call.links).checkout;
  if (!session.checkout && status !== 'canceled') return session.row;
  throw new Refusal('state_conflict', `Checkout ${id} is ${status}, so it cannot be changed.`, {
    hint: session.checkout ? 'Its payment has begun. Read it for the outcome.' : 'Open a new one.',
  });
}

/** `negotiate` may fetch the platform's profile, so it runs once the caller is known and before any unit. */
export const createSession = (shop: Shop, negotiate: () => Promise<Ap2Mode>): Operation =>
  defineOperation({
    ...common,
    name: SESSION_OPERATIONS.create,
    title: 'Open a UCP checkout session for one quote',
    input: contents,
    example: exampleContents,
    authority: 'agent',
    effect: 'create',
    correlate: (given, call) => correlationOfQuote(call, quoteIdOf(given)),
    async handle(given, call) {
      const ap2 = await negotiate();
      return call.conclude(async (unit) => {
        const { actor, vouched } = identified(call);
        if (!vouched) await chargeStranger(unit, call.addressKey, STRANGER_QUOTA);
        const identity = { id: call.newId('ses'), sandboxId: unit.sandbox.id, merchantId: shop.merchantId, actor };
        const row = await unit.db.checkoutSession.create({
          data: { ...identity, ap2, ...(await termsOf(call, unit, shop, given)) },
        });
        unit.record('session.opened', sessionFacts(call, row));
        return currentAnswer(call, unit.db, shop, row.id);
      });
    },
  });

export const readSession = (shop: Shop): Operation =>
  defineOperation({
    ...common,
    name: SESSION_OPERATIONS.read,
    title: 'Read a checkout session',
    input: sessionId,
    authority: 'buyer',
    effect: 'read',
    correlate: correlationOfSession,
    async handle({ id }, call) {
      const session = await ownSession(call, call.read, shop, id);
      if (session.checkout?.status !== 'ambiguous') return answerOf(session, shop, call.links);
      // UCP has a platform only read an accepted completion, so reading is what asks a silent rail again.
      return resume(call, shop, session, session.checkout).catch((error: unknown) => {
        if (error instanceof Refusal) return currentAnswer(call, call.read, shop, id);
        throw error;
      });
    },
  });

export const updateSession = (shop: Shop): Operation =>
  defineOperation({
    ...common,
    name: SESSION_OPERATIONS.update,
    title: "Replace a checkout session's item and buyer",
    input: replacement,
    example: exampleContents,
    authority: 'agent',
    effect: 'change',
    correlate: async (given, call) =>
      (await correlationOfQuote(call, quoteIdOf(given))) ?? correlationOfSession(given, call),
    handle: (given, call) =>
      call.conclude(async (unit) => {
        const row = await changeable(call, unit, shop, given.id);
        const terms = await termsOf(call, unit, shop, given);
        // An approval is for one quote, and for the buyer that was named by then.
        const isSame = terms.quoteId === row.quoteId && ['', buyerName(terms)].includes(buyerName(row));
        const consentId = isSame ? row.consentId : null;
        await changeSession(unit, row, { ...terms, consentId, version: row.version + 1 });
        unit.record('session.updated', sessionFacts(call, { ...row, ...terms }));
        return currentAnswer(call, unit.db, shop, row.id);
      }),
  });

export const payForSession = (shop: Shop): Operation =>
  defineOperation({
    ...common,
    name: SESSION_OPERATIONS.complete,
    title: 'Pay for a checkout session with AP2 mandates, or without them ask the person',
    input: completion,
    example: () => ({
      payment: { instruments: [{ handler_id: 'ap2', credential: { type: 'ap2', token: '<payment_mandate>' } }] },
      ap2: { checkout_mandate: '<checkout_mandate>' },
    }),
    authority: 'buyer',
    effect: 'destructive',
    correlate: correlationOfSession,
    handle: (input, call) => completeSession(call, shop, input),
  });

export const cancelSession = (shop: Shop): Operation =>
  defineOperation({
    ...common,
    name: SESSION_OPERATIONS.cancel,
    title: 'Cancel a checkout session that has not been paid for',
    input: sessionId,
    authority: 'agent',
    effect: 'destructive',
    correlate: correlationOfSession,
    handle: ({ id }, call) =>
      call.conclude(async (unit) => {
        const row = await changeable(call, unit, shop, id);
        await changeSession(unit, row, { cancelled: true, version: row.version + 1 });
        unit.record('session.cancelled', sessionFacts(call, row));
        return currentAnswer(call, unit.db, shop, id);
      }),
  });
