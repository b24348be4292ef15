import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { currencyField, idField, tokenField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { type CheckoutAnswer, checkoutAnswer } from '@/lib/payments/answer';
import { CHECKOUT_REFUSALS } from '@/lib/payments/checks';
import { buying } from '@/lib/payments/effects';
import { purchase } from '@/lib/payments/purchase';
import { correlationOfQuote } from '@/lib/payments/quotes';
import type { Commerce } from '@/lib/payments/seller';
import { flightSeller } from './seller';

const input = z.object({
  quote_id: idField('The id of an option from search_flights.'),
  merchant_id: idField("The seller that you mean to pay. The default is the quote's.").optional(),
  currency: currencyField("The currency that you mean to pay in. The default is the quote's.").optional(),
  quote_hash: idField("The option's quote_hash, to be sure that you buy what you saw.").optional(),
  mandate_jws: tokenField('A mandate to spend, when your bearer token is not itself one.').optional(),
});

export const flightCheckout = checkoutAnswer.extend({ notice: z.string().describe('Says that nothing is real.') });

export type FlightCheckout = z.output<typeof flightCheckout>;

export function describePurchase({ checkout, replayed, evidence }: CheckoutAnswer): string {
  const paid = `${describeMoney(checkout.total_minor, checkout.currency)} (checkout ${checkout.id}, ledger entry ${evidence.seq})`;
  return `${replayed ? `Already bought for ${paid}. Nothing more was paid.` : `Bought for ${paid}.`} ${SIMULATION_NOTICE}`;
}

export function createCheckout(commerce: Commerce) {
  return defineOperation({
    name: 'create_checkout',
    title: 'Buy a flight',
    description:
      "Buy a quoted flight with your person's money, and get a signed receipt. Needs a mandate in the quote's currency whose cap " +
      'covers the price. Your bearer token may be one; a mandate from get_mandate goes in mandate_jws. If the answer is lost, or the refusal is retryable, call ' +
      'again with the same quote_id and mandate: a retry never pays twice, but buying another quote does. Money is simulated.',
    input,
    output: flightCheckout,
    example: () => ({ quote_id: '<quote_id>' }),
    inputsFrom: { quote_id: 'search_flights.options.id' },
    authority: 'buyer',
    safety: 'destructive',
    effects: buying('spend', [flightSeller], ({ quote_id }: z.output<typeof input>) => ({
      quoteId: quote_id,
      via: 'direct',
    })),
    refusals: CHECKOUT_REFUSALS,
    command: ['quote_id'],
    summarize: describePurchase,
    correlate: ({ quote_id }, call) => correlationOfQuote(call, quote_id),
    handle: (asked, call) =>
      purchase(call, commerce, {
        seller: flightSeller,
        quoteId: asked.quote_id,
        merchantId: asked.merchant_id,
        currency: asked.currency,
        quoteHash: asked.quote_hash,
        mandateJws: asked.mandate_jws,
        present: async (answer) => ({ ...answer, notice: SIMULATION_NOTICE }),
      }),
  });
}
