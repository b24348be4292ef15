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
import { addressProblem, basketMembers, rejectedCodes } from './storefront/basket-document';
import { flatTotals } from './totals';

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

function explain({ stage, row, consent }: Session, basket: Basket | undefined): Message[] {
  const info = (code: string, content: string): Message[] => [{ type: 'info', code, content }];
  const error = (code: string, severity: string, content: string, more: object): Message[] => [
    { type: 'error', code, severity, content, ...more },
  ];
  const next =
    row.negotiated === 'required'
      ? `collect the mandates with the wallet's get_mandate ${consent?.id}, and complete it with them`
      : 'complete it again, with a new Idempotency-Key if you send one';
  switch (stage) {
    case 'paying':
      return info(
        'payment_pending',
        'The rail has not answered yet. Read this checkout again, and do not buy another.',
      );
    case 'denied':
      return info('consent_denied', 'Your person said no. Stop, and do not ask again.');
    case 'expired':
      if (basket)
        return info(
          'quote_expired',
          "The checkout ran out of time. Open a new one only if your person's instructions allow it.",
        );
      return info(
        'quote_expired',
        "The quote ran out of time. Open a checkout with a new one only if your person's instructions allow it.",
      );
    case 'unaddressed':
      return error('missing', 'recoverable', 'There is no address.', { ...(basket && addressProblem(basket.wanted)) });
    case 'unavailable':
      if (basket) {
        const content =
          "Its quote is sold or withdrawn. An update prices it again, but go on only if your person's instructions allow it.";
        return error('item_unavailable', 'recoverable', content, { path: '$.line_items' });
      }
      return error(
        'item_unavailable',
        'recoverable',
        "The quote is sold or withdrawn. Update the checkout with a new one only if your person's instructions allow it.",
        {
          path: '$.line_items[0]',
        },
      );
    case 'nameless':
      return error(
        'missing',
        'recoverable',
        'This order needs a name. Update the checkout with buyer.first_name and buyer.last_name.',
        {
          path: '$.buyer.last_name',
        },
      );
    case 'asking':
      return error(
        'mandate_required',
        'requires_buyer_review',
        `There is no mandate, so your person has been asked, at continue_url. Read this checkout until it is ready_for_complete, then ${next}.`,
        { consent_id: consent?.id },
      );
    default:
      return stage === 'ready' && consent?.status === 'pending'
        ? info('consent_expired', 'Your person did not answer in time, and nothing was paid.')
        : [];
  }
}

function ucpMetadata(ap2: Ap2Mode, extensions: readonly string[]): object {
  return {
    ...metadataOf([CHECKOUT, ...extensions, ...(ap2 === 'off' ? [] : AP2)]),
    payment_handlers: paymentHandlers(ap2),
  };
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
  const basket = basketOf(row);
  return {
    signed: row.negotiated !== 'off',
    references: checkout && row.proof ? (JSON.parse(row.proof) as References) : undefined,
    sale,
    checkout: {
      ucp: ucpMetadata(ap2ModeOf(session), basket ? BASKET_EXTENSIONS : []),
      id: row.id,
      sandbox: row.sandboxId,
      status: STATUS[stage],
      merchant: merchantOf(seller, links),
      ...(basket ? { ...basketMembers(basket), quote_id: row.quoteId || undefined } : quoteMembers(session)),
      buyer: buyerOf(row),
      messages: [...explain(session, basket), ...notes, ...(basket ? rejectedCodes(basket) : []), SIMULATED],
      links: [],
      expires_at: row.expiresAt.toISOString(),
      continue_url: stage === 'asking' && consent ? approvalUrl(links, consent) : undefined,
      order: sale && { id: sale.orderId, permalink_url: permalinkOf(links, row), receipt_jws: paid?.receipt_jws },
    },
  };
}
