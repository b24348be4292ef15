import { fullName } from '@/lib/authority/ap2/signed-checkout';
import { statusOf, tellStatus } from '@/lib/authority/consent/view';
import { HOUR_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { CheckoutRow, ConsentRow, Reader, SessionRow } from '@/lib/db/client';
import { pruning } from '@/lib/db/prune';
import { type Call, factsOfCaller, identified } from '@/lib/kernel/call';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { FactsOf } from '@/lib/ledger/types';
import { type CheckoutStatus, UNSETTLED } from '@/lib/payments/answer';
import { findQuote } from '@/lib/payments/quotes';
import type { Seller } from '@/lib/payments/seller';

export type Buyer = Partial<Record<'first_name' | 'last_name' | 'email' | 'phone_number', string>>;

/** Where a session stands. It is read from the payment, the consent and the quote, so it can't disagree with them. */
export type Stage =
  | 'paid'
  | 'paying'
  | 'cancelled'
  | 'denied'
  | 'expired'
  | 'unaddressed'
  | 'unavailable'
  | 'nameless'
  | 'asking'
  | 'ready';

export interface Session {
  row: SessionRow;
  stage: Stage;
  /** Its payment, unless that was released. */
  checkout: CheckoutRow | undefined;
  consent: ConsentRow | null;
}

/** Stands in `quoteId` until a basket has an address, and so a price. */
export const NO_QUOTE = '';

/** Whether it ended with nothing bought. */
export const isOver = ({ stage }: Session): boolean => ['cancelled', 'denied', 'expired'].includes(stage);

const RELEASED: CheckoutStatus[] = ['declined', 'cancelled'];

export const buyerOf = ({ buyer }: Pick<SessionRow, 'buyer'>): Buyer | undefined =>
  buyer === null ? undefined : (JSON.parse(buyer) as Buyer);

export const buyerName = (row: Pick<SessionRow, 'buyer'>): string => fullName(buyerOf(row));

async function unpaidStage(
  read: Reader,
  seller: Seller,
  row: SessionRow,
  consent: ConsentRow | null,
  now: Date,
): Promise<Stage> {
  if (row.cancelled) return 'cancelled';
  if (consent?.status === 'denied') return 'denied';
  if (now >= row.expiresAt) return 'expired';
  if (row.quoteId === NO_QUOTE) return 'unaddressed';
  if ((await findQuote(read, row.sandboxId, row.quoteId))?.heldBy !== null) return 'unavailable';
  if (seller.needsName && !buyerName(row)) return 'nameless';
  return consent && statusOf(consent, now) === 'pending' ? 'asking' : 'ready';
}

export async function findSession(
  read: Reader,
  seller: Seller,
  where: Pick<SessionRow, 'id' | 'sandboxId'> & { actor?: string },
  now: Date,
): Promise<Session | undefined> {
  const found = await read.checkoutSession.findUnique({
    where: { ...where, merchantId: seller.merchantId },
    include: { checkout: true, consent: true },
  });
  if (!found) return undefined;
  const { checkout, consent, ...row } = found;
  if (checkout && !RELEASED.includes(checkout.status as CheckoutStatus))
    return { row, consent, checkout, stage: checkout.status === 'completed' ? 'paid' : 'paying' };
  return { row, consent, checkout: undefined, stage: await unpaidStage(read, seller, row, consent, now) };
}

export const anyonesSession = (call: Call, seller: Seller, id: string, read: Reader = call.read) =>
  findSession(read, seller, { id, sandboxId: call.sandbox.id }, call.now());

/** Another agent's session looks the same as one that doesn't exist. */
export async function ownSession(call: Call, read: Reader, seller: Seller, id: string): Promise<Session> {
  const where = { id, sandboxId: call.sandbox.id, actor: identified(call).actor };
  const session = await findSession(read, seller, where, call.now());
  if (session?.consent) tellStatus(call, session.consent);
  if (session) return session;
  throw new Refusal('not_found', `You have no checkout session ${quoted(id)} with this seller.`, {
    hint: `Use the id from the answer that created it. A session is kept for ${LIMITS.sessionHours} hours.`,
  });
}

export async function correlationOfSession({ id }: { id: string }, call: Call): Promise<string | undefined> {
  return (await call.read.checkoutSession.findUnique({ where: { id, sandboxId: call.sandbox.id } }))?.correlationId;
}

export function sessionFacts(call: Call, row: SessionRow): FactsOf<'session.opened'> {
  return {
    session_id: row.id,
    merchant_id: row.merchantId,
    quote_id: row.quoteId === NO_QUOTE ? null : row.quoteId,
    total_minor: row.totalMinor,
    currency: row.currency,
    ...factsOfCaller(call.caller),
  };
}

/** Changes a session only if it is as it was read, so that an update, a cancellation and a payment can't cross. */
export async function changeSession(
  unit: UnitOfWork,
  { id, version }: SessionRow,
  data: Partial<SessionRow>,
): Promise<void> {
  const { count } = await unit.db.checkoutSession.updateMany({ where: { id, version }, data });
  if (count === 1) return;
  throw new Refusal('state_conflict', `Checkout ${id} was updated or cancelled while this request was under way.`, {
    hint: 'Read it again.',
  });
}

export const storedBefore = (now: Date): { lt: Date } => ({
  lt: new Date(now.getTime() - LIMITS.sessionHours * HOUR_MS),
});

/** One whose payment is unsettled stays, because its buyer is still owed an answer. */
export const pruneSessions = pruning('checkoutSession', (now) => ({
  storedAt: storedBefore(now),
  OR: [{ checkoutId: null }, { checkout: { status: { notIn: UNSETTLED } } }],
}));
