import { z } from 'zod';
import { ownConsent } from '@/lib/authority/consent/request';
import { tellStatus } from '@/lib/authority/consent/view';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { identified } from '@/lib/kernel/call';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { CHECKOUT_STATUSES, type CheckoutStatus, storedAnswer } from '@/lib/payments/answer';
import { correlationOfQuote } from '@/lib/payments/quotes';
import { FLIGHT_MERCHANT } from '@/lib/travel/trip';
import { describePurchase, flightCheckout, presentPurchase } from './create-checkout';

const MEANINGS: Record<Exclude<CheckoutStatus, 'completed'> | 'none', string> = {
  none: 'You have not paid, or begun to pay, for this quote.',
  pending: 'The payment is under way. Call create_checkout with the same quote and mandate to get its result.',
  ambiguous:
    'The rail has not said whether it was paid. Call create_checkout with the same quote and mandate to settle it.',
  requires_action: 'The bank is asking your person to confirm the payment. Only they can. Wait, and look again.',
  processing: 'The payment is under way, and will succeed or fail by itself. Wait, and look again.',
  declined: 'The payment was declined, and nothing was paid.',
  cancelled: 'The payment was cancelled, and nothing was paid.',
};

export const getCheckout = defineOperation({
  name: 'get_checkout',
  title: 'Look up a purchase',
  description: 'Find out whether you have bought a quote, as after a lost answer. Spends nothing.',
  input: z.object({ quote_id: idField('The quote that you tried to buy.') }),
  output: z.object({
    status: z.enum(['none', ...CHECKOUT_STATUSES]).describe('The other fields are there when it is completed.'),
    ...flightCheckout.partial().shape,
  }),
  example: () => ({ quote_id: '<quote_id>' }),
  inputsFrom: { quote_id: 'search_flights.options.id' },
  authority: 'buyer',
  safety: 'read',
  command: ['quote_id'],
  summarize: (output) =>
    `${output.status}: ${output.status === 'completed' ? describePurchase(flightCheckout.parse(output)) : MEANINGS[output.status]}`,
  correlate: ({ quote_id }, call) => correlationOfQuote(call, quote_id),

  async handle({ quote_id }, call) {
    const checkout = await call.read.checkout.findFirst({
      where: {
        sandboxId: call.sandbox.id,
        quoteId: quote_id,
        actor: identified(call).actor,
        quote: { merchantId: FLIGHT_MERCHANT },
      },
      orderBy: { attempt: 'desc' },
    });
    const status = (checkout?.status ?? 'none') as CheckoutStatus | 'none';
    if (checkout?.challengeId) tellStatus(call, await ownConsent(call, checkout.challengeId));
    const answer = checkout && storedAnswer(checkout);
    return { status, ...(answer && (await presentPurchase(call.read, answer))), notice: SIMULATION_NOTICE };
  },
});
