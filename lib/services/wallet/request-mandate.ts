import { z } from 'zod';
import { openCheckout } from '@/lib/authority/ap2/signed-checkout';
import { openedConsent } from '@/lib/authority/consent/request';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import { idField, verbatimField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { buying } from '@/lib/payments/effects';
import { askToPay, buyableQuote } from '@/lib/payments/orders/buying';
import { correlationOfQuote } from '@/lib/payments/quotes';
import { type Seller, sellerOf } from '@/lib/payments/seller';

export function requestMandate(sellers: readonly Seller[]) {
  return defineOperation({
    name: 'request_mandate',
    title: 'Ask to pay for a quote',
    description:
      'Ask your person for the money for one quote, from any seller. They have 120 seconds. Its approval_url is only for them. Wait with get_mandate. After a no, stop.',
    input: z.object({
      quote_id: idField('The id of a flight option or a quoted cart, or the quoteId of a room.'),
      checkout_jwt: verbatimField(
        'Only for UCP: the signed checkout of that quote, to get AP2 mandates for it too.',
        LIMITS.ap2Length / 2,
      ).optional(),
    }),
    output: openedConsent.omit({ token: true }),
    example: () => ({ quote_id: '<quote_id>' }),
    inputsFrom: { quote_id: 'search_flights.options.id' },
    authority: 'agent',
    safety: 'change',
    effects: buying('ask', sellers, ({ quote_id }: { quote_id: string }) => ({ quoteId: quote_id })),
    refusals: ['quote_unavailable', 'quote_expired', 'consent_limit_reached', 'merchant_authorization_invalid'],
    command: ['quote_id'],
    summarize: ({ status, human_readable, approval_url, consent_id }) =>
      `${status}: ${human_readable} Your person decides at ${approval_url}, and then: get_mandate ${consent_id}`,
    correlate: ({ quote_id }, call) => correlationOfQuote(call, quote_id),

    async handle({ quote_id, checkout_jwt }, call) {
      const signedFor = checkout_jwt && (await openCheckout(call, checkout_jwt)).quoteId;
      if (signedFor && signedFor !== quote_id) {
        throw invalidRequest(`checkout_jwt is a checkout of ${signedFor}, not of ${quoted(quote_id)}.`);
      }
      return call.conclude(async (unit) => {
        const quote = await buyableQuote(unit, quote_id);
        const seller = sellerOf({ sellers }, quote.merchantId);
        const { token: _unused, ...opened } = await askToPay(unit, seller, quote, checkout_jwt);
        return opened;
      });
    },
  });
}
