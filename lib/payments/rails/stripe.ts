import Stripe from 'stripe';
import { HOUR_MS } from '@/lib/base/clock';
import { describeMoney, smallestPrice } from '@/lib/base/money';
import { Refusal } from '@/lib/base/refusal';
import type { IntentState, Payment, Rail } from './rail';

export interface StripeSettings {
  secretKey: string;
  /** A stand-in's origin. */
  apiBase: string | undefined;
  paymentMethod: string;
}

const TIMEOUT_MS = 10_000;
/** Stripe keeps an idempotency key for at least 24 hours. */
const KEY_SURELY_KEPT_MS = 12 * HOUR_MS;
const MAX_KEYS_A_STEP = 10;
/** Stripe's own challenge can be passed only in its browser script, so the person's yes moves the intent to a test card that has none. */
const AUTHENTICATED_CARD = 'pm_card_visa';

/** Where Stripe's minor units are not those of ISO 4217: how many of its own it counts for a hundred of ISO's. */
const STRIPE_UNITS: Record<string, number> = { ISK: 10_000, UGX: 10_000, MGA: 1 };

/** Rounded down, so that no more is taken than was allowed. */
const stripeAmount = ({ amountMinor, currency }: Payment): number =>
  Math.floor((amountMinor * (STRIPE_UNITS[currency] ?? 100)) / 100);

const AMOUNT_PROBLEMS: Record<string, string> = {
  amount_too_small: 'below the least',
  amount_too_large: 'above the most',
};

function amountRefusal(error: unknown, { amountMinor, currency }: Payment): Refusal | undefined {
  const code = error instanceof Stripe.errors.StripeError ? error.code : undefined;
  const problem = code && AMOUNT_PROBLEMS[code];
  if (!problem) return undefined;
  const message = `${describeMoney(amountMinor, currency)} is ${problem} that Stripe will charge (${code}), so nothing was paid.`;
  return new Refusal('payment_declined', message, { hint: 'The same amount will fail again. Tell your person.' });
}

function connect({ secretKey, apiBase }: StripeSettings): Stripe {
  const url = apiBase === undefined ? undefined : new URL(apiBase);
  const protocol = url?.protocol === 'http:' ? 'http' : 'https';
  return new Stripe(secretKey, {
    ...(url && { protocol, host: url.hostname, port: url.port || (protocol === 'http' ? 80 : 443) }),
    // Checkout counts the tries itself. The SDK's default client would add one after a closed connection.
    httpClient: Stripe.createFetchHttpClient(),
    maxNetworkRetries: 0,
    timeout: TIMEOUT_MS,
    telemetry: false,
  });
}

const statusOf = (error: unknown): number | undefined =>
  error instanceof Stripe.errors.StripeError ? error.statusCode : undefined;

/** Stripe gives some rate limits as a 400, and not a 429. */
const isRateLimit = (error: unknown): boolean =>
  error instanceof Stripe.errors.StripeError && error.code === 'rate_limit';

/** Stripe's own words are not passed on, because they quote part of the key. */
const notPermitted = (resource: 'PaymentIntents' | 'Refunds'): Refusal =>
  new Refusal(
    'rail_misconfigured',
    `Stripe does not let STRIPE_SECRET_KEY write ${resource}. A restricted key needs that permission.`,
  );

/** Stripe looked at the request and said no, so nothing happened. A conflict or a rate limit says nothing. */
const wasRefused = (error: unknown): boolean =>
  [400, 402, 404].includes(statusOf(error) ?? 0) &&
  !isRateLimit(error) &&
  !(error instanceof Stripe.errors.StripeIdempotencyError);

const keyed = (payment: Payment, step: string): Stripe.RequestOptions => ({
  idempotencyKey: `${payment.idempotencyKey}-${step}`,
});

const isServerError = (error: unknown): error is InstanceType<typeof Stripe.errors.StripeError> =>
  (statusOf(error) ?? 0) >= 500;

/**
 * Stripe replays a 500 for as long as it keeps the key, so a replayed one moves the step on to its next key.
 * Only for steps that can't pay twice under any keys: one intent alone is confirmed, and an intent succeeds once.
 */
async function pastKeptFailures<T>(
  payment: Payment,
  step: 'create' | 'confirm' | 'authenticated',
  send: (options: Stripe.RequestOptions) => Promise<T>,
): Promise<T> {
  for (let key = 1; ; key += 1) {
    try {
      return await send(keyed(payment, key === 1 ? step : `${step}-${key}`));
    } catch (error) {
      const isKept = isServerError(error) && error.headers?.['idempotent-replayed'] === 'true';
      if (!isKept || key === MAX_KEYS_A_STEP) throw error;
    }
  }
}

function stateOf({ status, last_payment_error: failure }: Stripe.PaymentIntent): IntentState {
  if (status === 'succeeded') return 'succeeded';
  if (status === 'canceled') return 'cancelled';
  return status === 'requires_payment_method' && failure ? 'declined' : 'open';
}

export function stripeRail(settings: StripeSettings): Rail {
  const { paymentIntents, refunds } = connect(settings);

  /** Stripe replays a stored error under the same key, and objects to a repeat once the key is forgotten. The intent knows the truth. */
  const orAsItStands = (intentId: string, call: Promise<Stripe.PaymentIntent>): Promise<Stripe.PaymentIntent> =>
    call.catch((error: unknown) => {
      if (statusOf(error) === undefined || statusOf(error) === 402) throw error;
      return paymentIntents.retrieve(intentId);
    });

  const cancelIntent: Rail['cancelIntent'] = async (intentId) => {
    // No key: cancelling twice is harmless, and a stored failure would be replayed for a day.
    const state = stateOf(await orAsItStands(intentId, paymentIntents.cancel(intentId)));
    if (state !== 'succeeded' && state !== 'cancelled') throw new Error(`Stripe did not cancel ${intentId}`);
    return state;
  };

  return {
    name: 'stripe-test',
    mode: 'test',
    settlement: { outcome: 'captured', charged: true },
    cancelIntent,

    async createIntent(payment) {
      const intent = {
        amount: stripeAmount(payment),
        currency: payment.currency.toLowerCase(),
        payment_method: settings.paymentMethod,
        automatic_payment_methods: { enabled: true, allow_redirects: 'never' as const },
        metadata: { checkout_id: payment.idempotencyKey, correlation_id: payment.correlationId },
      };
      try {
        return (await pastKeptFailures(payment, 'create', (options) => paymentIntents.create(intent, options))).id;
      } catch (error) {
        // An intent that is never confirmed takes nothing, so a rejected key can safely count as a no.
        if (statusOf(error) === 401)
          return new Refusal('payment_declined', 'Stripe does not know STRIPE_SECRET_KEY, so nothing was paid.');
        if (statusOf(error) === 403) return notPermitted('PaymentIntents');
        if (wasRefused(error)) return amountRefusal(error, payment) ?? false;
        throw error;
      }
    },

    async confirmIntent(intentId, payment) {
      const confirm = (step: 'confirm' | 'authenticated', change: Stripe.PaymentIntentConfirmParams) =>
        orAsItStands(
          intentId,
          pastKeptFailures(payment, step, (options) => paymentIntents.confirm(intentId, change, options)),
        );
      let intent: Stripe.PaymentIntent;
      try {
        // A repeated confirmation would only replay the state that the intent was in then.
        const known = payment.note === undefined ? undefined : await paymentIntents.retrieve(intentId);
        intent = known && known.status !== 'requires_confirmation' ? known : await confirm('confirm', {});
        if (intent.status === 'requires_action' && payment.isAuthenticated)
          intent = await confirm('authenticated', { payment_method: AUTHENTICATED_CARD });
      } catch (error) {
        if (statusOf(error) === 402) return 'declined';
        throw error;
      }
      const { status } = intent;
      // The person is asked once.
      if (status === 'requires_action' && payment.isAuthenticated)
        return (await cancelIntent(intentId, payment)) === 'succeeded' ? 'succeeded' : 'declined';
      if (status === 'requires_action') return { status: 'requires_action', note: status };
      if (status === 'processing') return { status: 'processing', note: status };
      // Once confirmed, an intent wants a payment method again only when its payment has failed.
      if (status === 'requires_payment_method' && payment.note !== undefined) return 'declined';
      const state = stateOf(intent);
      if (state === 'open') throw new Error(`Stripe has ${intentId} as ${intent.status}`);
      return state;
    },

    async refund(intentId, payment) {
      const metadata = { refund_key: payment.idempotencyKey };
      const isLive = ({ status }: Stripe.Refund): boolean => status !== 'failed' && status !== 'canceled';
      const outcomeOf = (refund: Stripe.Refund): { id: string } | 'processing' | 'declined' => {
        if (refund.status === 'succeeded') return { id: refund.id };
        return isLive(refund) ? 'processing' : 'declined';
      };
      const listed = async (): Promise<Stripe.Refund[]> => {
        const { data } = await refunds.list({ payment_intent: intentId, limit: 100 });
        return data.filter((refund) => refund.metadata?.refund_key === metadata.refund_key);
      };
      // A refund has no unconfirmed stage, so after Stripe forgets the key only its own list can prevent a second one.
      const isKnown = payment.note !== undefined;
      const made = isKnown || payment.ageMs > KEY_SURELY_KEPT_MS ? await listed() : [];
      const earlier = made.find(isLive) ?? (isKnown ? made[0] : undefined);
      if (earlier) return outcomeOf(earlier);

      // A share of what the intent took, since one in these currencies may have been opened in other units than today's.
      const { amountMinor, paidMinor, currency } = payment;
      const isPlain = !(currency in STRIPE_UNITS) && smallestPrice(currency) === 1;
      const taken = isPlain ? paidMinor : (await paymentIntents.retrieve(intentId)).amount;
      const amount = Number((BigInt(amountMinor) * BigInt(taken)) / BigInt(paidMinor));
      try {
        const refund = await refunds.create({ payment_intent: intentId, amount, metadata }, keyed(payment, 'refund'));
        // A repeat under the same key replays the status that it had then.
        const isStale = refund.status !== 'succeeded' && refund.lastResponse.headers['idempotent-replayed'] === 'true';
        return outcomeOf((isStale && (await listed()).find(({ id }) => id === refund.id)) || refund);
      } catch (error) {
        if (statusOf(error) === 403) return notPermitted('Refunds');
        if (wasRefused(error)) return 'declined';
        // A 500 may hide a refund that was made, or one that will be, so it never moves on to another key.
        const hidden = isServerError(error) && (await listed()).find(isLive);
        if (hidden) return outcomeOf(hidden);
        throw error;
      }
    },
  };
}
