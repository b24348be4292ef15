import { z } from 'zod';
import type { Merchant } from '@/lib/authority/ap2/content';
import { approvalUrl } from '@/lib/authority/consent/view';
import { epochSeconds } from '@/lib/base/clock';
import type { Links } from '@/lib/base/links';
import { storedAnswer } from '@/lib/payments/answer';
import type { Seller } from '@/lib/payments/seller';
import { buyerOf, type Session, type Stage } from '@/lib/payments/sessions/session';
import { type Basket, basketOf } from '@/lib/payments/storefront/basket';
import { AP2, type Ap2Mode, BASKET_EXTENSIONS, CHECKOUT, metadataOf, paymentHandlers } from './capabilities';
import { type Message, message, SIMULATED } from './message';
import { addressProblem, basketMembers, flatTotals, rejectedCodes } from './storefront/basket-document';

/** The id of the only line, where that is a quote. */
export const QUOTE_LINE = 'line_1';

/** The purchase's story in the ledger. */
export const permalinkOf = (links: Links, { correlationId }: { correlationId: string }): string =>
  links.to(`/ledger?correlation_id=${correlationId}`);

export const ap2ModeOf = ({ row }: Session): Ap2Mode => row.negotiated as Ap2Mode;

export const merchantOf = ({ merchantId, name, agentId }: Seller, links: Links): Merchant => ({
  id: merchantId,
  name,
  website: links.agent(agentId),
});

const references = z.object({ checkout: z.string(), payment: z.string() });

/** The hashes of the two closed mandates, which their receipts cite. */
export type References = z.output<typeof references>;

export const sessionAnswer = z.object({
  /** The UCP checkout, not yet signed. */
  checkout: z.looseObject({ id: z.string(), status: z.string(), messages: z.array(message) }),
  signed: z.boolean(),
  /** Once AP2 mandates have been accepted. */
  references: references.optional(),
  sale: z
    .object({
      iat: z.int(),
      orderId: z.string(),
      paymentId: z.string(),
      intentId: z.string(),
      evidence: z.object({ seq: z.int(), hash: z.string() }),
    })
    .optional(),
});

export type SessionAnswer = z.output<typeof sessionAnswer>;

const STATUS: Record<Stage, string> = {
  paid: 'completed',
  paying: 'complete_in_progress',
  cancelled: 'canceled',
  denied: 'canceled',
  expired: 'canceled',
  unaddressed: 'incomplete',
  unavailable: 'incomplete',
  nameless: 'incomplete',
  asking: 'requires_escalation',
  ready: 'ready_for_complete',
};

const IF_ALLOWED = "only if your person's instructions allow it.";

const info = (code: string, content: string): Message => ({ type: 'info', code, content });

/** What an update of the member at `path` would mend. */
function mendable(code: string, content: string, path?: string): Message {
  return { type: 'error', code, severity: 'recoverable', content, path };
}

function awaitingPerson({ row, consent }: Session): Message {
  const next =
    row.negotiated === 'required'
      ? `collect the mandates with the wallet's get_mandate ${consent?.id}, and complete it with them`
      : 'complete it again, with a new Idempotency-Key if you send one';
  const content = `There is no mandate, so your person has been asked, at continue_url. Read this checkout until it is ready_for_complete, then ${next}.`;
  return {
    type: 'error',
    code: 'mandate_required',
    severity: 'requires_buyer_review',
    content,
    consent_id: consent?.id,
  };
}

/** What keeps the checkout from being complete, if anything does. */
function explain(session: Session, basket: Basket | undefined): Message | undefined {
  const { stage, consent } = session;
  if (stage === 'paying')
    return info('payment_pending', 'The rail has not answered yet. Read this checkout again, and do not buy another.');
  if (stage === 'denied') return info('consent_denied', 'Your person said no. Stop, and do not ask again.');
  if (stage === 'expired') {
    const content = basket
      ? 'The checkout ran out of time. Open a new one'
      : 'The quote ran out of time. Open a checkout with a new one';
    return info('quote_expired', `${content} ${IF_ALLOWED}`);
  }
  if (stage === 'unaddressed') {
    const { content = 'There is no address.', path } = (basket && addressProblem(basket.wanted)) ?? {};
    return mendable('missing', content, path);
  }
  if (stage === 'unavailable') {
    const [content, path] = basket
      ? ['Its quote is sold or withdrawn. An update prices it again, but go on', '$.line_items']
      : ['The quote is sold or withdrawn. Update the checkout with a new one', '$.line_items[0]'];
    return mendable('item_unavailable', `${content} ${IF_ALLOWED}`, path);
  }
  if (stage === 'nameless') {
    const content = 'This order needs a name. Update the checkout with buyer.first_name and buyer.last_name.';
    return mendable('missing', content, '$.buyer.last_name');
  }
  if (stage === 'asking') return awaitingPerson(session);
  const wasUnanswered = stage === 'ready' && consent?.status === 'pending';
  return wasUnanswered
    ? info('consent_expired', 'Your person did not answer in time, and nothing was paid.')
    : undefined;
}

function quoteMembers({ row: { quoteId: id, item: title, totalMinor: price, currency } }: Session): object {
  const totals = flatTotals(price);
  return { currency, line_items: [{ id: QUOTE_LINE, item: { id, title, price }, quantity: 1, totals }], totals };
}

export function answerOf(session: Session, seller: Seller, links: Links, notes: Message[] = []): SessionAnswer {
  const { row, stage, checkout, consent } = session;
  const paid = checkout && storedAnswer(checkout);
  const sale = paid && {
    iat: epochSeconds(checkout.createdAt),
    orderId: checkout.orderId ?? checkout.id,
    paymentId: checkout.id,
    intentId: paid.payment_intent.id,
    evidence: paid.evidence,
  };
  const [basket, ap2] = [basketOf(row), ap2ModeOf(session)];
  const capabilities = [CHECKOUT, ...(basket ? BASKET_EXTENSIONS : []), ...(ap2 === 'off' ? [] : AP2)];
  const why = explain(session, basket);
  return {
    signed: ap2 !== 'off',
    references: checkout && row.proof ? (JSON.parse(row.proof) as References) : undefined,
    sale,
    checkout: {
      ucp: { ...metadataOf(capabilities), payment_handlers: paymentHandlers(ap2) },
      id: row.id,
      sandbox: row.sandboxId,
      status: STATUS[stage],
      merchant: merchantOf(seller, links),
      ...(basket ? { ...basketMembers(basket), quote_id: row.quoteId || undefined } : quoteMembers(session)),
      buyer: buyerOf(row),
      messages: [...(why ? [why] : []), ...notes, ...(basket ? rejectedCodes(basket) : []), SIMULATED],
      links: [],
      expires_at: row.expiresAt.toISOString(),
      continue_url: stage === 'asking' && consent ? approvalUrl(links, consent) : undefined,
      order: sale && { id: sale.orderId, permalink_url: permalinkOf(links, row), receipt_jws: paid?.receipt_jws },
    },
  };
}
