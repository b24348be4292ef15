import { z } from 'zod';
import type { Merchant } from '@/lib/authority/ap2/content';
import { approvalUrl } from '@/lib/authority/consent/view';
import { epochSeconds } from '@/lib/base/clock';
import type { Links } from '@/lib/base/links';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { storedAnswer } from '@/lib/payments/answer';
import type { Seller } from '@/lib/payments/seller';
import { buyerOf, type Session, type Stage } from '@/lib/payments/sessions/session';

export const UCP_VERSION = '2026-08-25';
export const CHECKOUT_CAPABILITY = 'dev.ucp.shopping.checkout';
/** The extension was renamed in this version, and platforms use either name. */
export const AP2_CAPABILITIES = {
  'dev.ucp.shopping.ap2_mandate': { spec: 'ap2-mandates', schema: 'schemas/shopping/ap2_mandate.json' },
  'dev.ucp.common.payment.ap2_mandate': {
    spec: 'payment/extensions/ap2-mandates',
    schema: 'schemas/common/payment_ap2_mandate.json',
  },
};
export const HANDLER_ID = 'ap2';
export const PAYMENT_HANDLERS = { 'localhost.fareground.ap2': [{ id: HANDLER_ID, version: UCP_VERSION }] };

/** `required` and `off` were negotiated. `offered` is for a platform that named no profile. */
export type Ap2Mode = 'required' | 'offered' | 'off';
export const ap2ModeOf = ({ row }: Session): Ap2Mode => row.negotiated as Ap2Mode;

export const merchantOf = ({ merchantId, name, agentId }: Seller, links: Links): Merchant => ({
  id: merchantId,
  name,
  website: links.agent(agentId),
});

const message = z.looseObject({ type: z.enum(['error', 'warning', 'info']), code: z.string(), content: z.string() });

export type Message = z.output<typeof message>;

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
  unavailable: 'incomplete',
  nameless: 'incomplete',
  asking: 'requires_escalation',
  ready: 'ready_for_complete',
};

function explain({ stage, row, consent }: Session): Message[] {
  const info = (code: string, content: string): Message[] => [{ type: 'info', code, content }];
  const error = (code: string, severity: string, content: string, more: object): Message[] => [
    { type: 'error', code, severity, content, ...more },
  ];
  const next =
    row.negotiated === 'required'
      ? `collect the mandates with the wallet's get_mandate ${consent?.id}, and complete it with them`
      : 'complete it again, with a new Idempotency-Key';
  switch (stage) {
    case 'paying':
      return info(
        'payment_pending',
        'The rail has not answered yet. Read this checkout again, and do not buy another.',
      );
    case 'denied':
      return info('consent_denied', 'Your person said no. Stop, and do not ask again.');
    case 'expired':
      return info(
        'quote_expired',
        "The quote ran out of time. Open a checkout with a new one only if your person's instructions allow it.",
      );
    case 'unavailable':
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

export function ucpMetadata(ap2: Ap2Mode): object {
  const active = ap2 === 'off' ? [CHECKOUT_CAPABILITY] : [CHECKOUT_CAPABILITY, ...Object.keys(AP2_CAPABILITIES)];
  return {
    version: UCP_VERSION,
    capabilities: Object.fromEntries(active.map((name) => [name, [{ version: UCP_VERSION }]])),
    payment_handlers: ap2 === 'off' ? {} : PAYMENT_HANDLERS,
  };
}

export function answerOf(session: Session, seller: Seller, links: Links): SessionAnswer {
  const { row, stage, checkout, consent } = session;
  const paid = checkout && storedAnswer(checkout);
  const sale = paid && {
    iat: epochSeconds(checkout.createdAt),
    orderId: checkout.orderId ?? checkout.id,
    paymentId: checkout.id,
    intentId: paid.payment_intent.id,
    evidence: paid.evidence,
  };
  const totals = ['subtotal', 'total'].map((type) => ({ type, amount: row.totalMinor }));
  const story = links.to(`/ledger?correlation_id=${row.correlationId}`);
  return {
    signed: row.negotiated !== 'off',
    references: checkout && row.proof ? (JSON.parse(row.proof) as References) : undefined,
    sale,
    checkout: {
      ucp: ucpMetadata(ap2ModeOf(session)),
      id: row.id,
      sandbox: row.sandboxId,
      status: STATUS[stage],
      merchant: merchantOf(seller, links),
      currency: row.currency,
      line_items: [
        { id: 'line_1', item: { id: row.quoteId, title: row.item, price: row.totalMinor }, quantity: 1, totals },
      ],
      totals,
      buyer: buyerOf(row),
      messages: [...explain(session), { type: 'info', code: 'simulation', content: SIMULATION_NOTICE }],
      links: [],
      expires_at: row.expiresAt.toISOString(),
      continue_url: stage === 'asking' && consent ? approvalUrl(links, consent) : undefined,
      order: sale && { id: sale.orderId, permalink_url: story, receipt_jws: paid?.receipt_jws },
    },
  };
}
