import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import type { Reader } from '@/lib/db/client';
import { currencyField, idField, tokenField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { type CheckoutAnswer, checkoutAnswer } from '@/lib/payments/answer';
import { CHECKOUT_REFUSALS } from '@/lib/payments/checks';
import { buyingDirectly } from '@/lib/payments/orders/buying';
import { itemsOf, orderPaidBy } from '@/lib/payments/orders/order';
import { purchase } from '@/lib/payments/purchase';
import type { Commerce } from '@/lib/payments/seller';
import { fullName, passengersOf } from '@/lib/travel/passengers';
import { type StoredTrip, tripOf } from '@/lib/travel/trip';
import { orderSchema } from './orders/view';
import { fitPassengers, type NamedPassenger, passengersField } from './passengers';
import { flightSeller } from './seller';

const input = z.object({
  quote_id: idField('From search_flights or quote_flights.'),
  passengers: passengersField.optional(),
  merchant_id: idField("The seller that you mean to pay. The default is the quote's.").optional(),
  currency: currencyField("The currency that you mean to pay in. The default is the quote's.").optional(),
  quote_hash: idField("The option's quote_hash, to be sure that you buy what you saw.").optional(),
  mandate_jws: tokenField('A mandate to spend, when your bearer token is not itself one.').optional(),
});

export const flightCheckout = checkoutAnswer.extend({
  order: orderSchema
    .pick({ id: true, pnr: true, passengers: true })
    .describe("Its pnr and a passenger's last name open check-in."),
  message: z.string().describe('Set when a retry named other passengers than the order has.').optional(),
  notice: z.string().describe('Says that nothing is real.'),
});

export type FlightCheckout = z.output<typeof flightCheckout>;

export function describePurchase({ checkout, replayed, evidence, order, message }: FlightCheckout): string {
  const paid = `${describeMoney(checkout.total_minor, checkout.currency)} (checkout ${checkout.id}, ledger entry ${evidence.seq})`;
  const bought = replayed ? `Already bought for ${paid}. Nothing more was paid.` : `Bought for ${paid}.`;
  const names = order.passengers.map((one) => `${fullName(one)}${one.sample ? ' (a sample)' : ''}`).join(', ');
  const placed = `Order ${order.id}${order.pnr ? `, pnr ${order.pnr},` : ''} is for ${names}.`;
  return [bought, placed, message, SIMULATION_NOTICE].filter(Boolean).join(' ');
}

export async function presentPurchase(
  read: Reader,
  answer: CheckoutAnswer,
  named: NamedPassenger[] = [],
): Promise<FlightCheckout> {
  const order = await orderPaidBy<StoredTrip>(read, answer.checkout.id);
  const passengers = passengersOf(order);
  const isOther = named.length > 0 && named.map(fullName).join() !== passengers.map(fullName).join();
  return {
    ...answer,
    order: { id: order.id, pnr: order.reference, passengers },
    ...(isOther && { message: 'The order keeps the passengers that it was first placed for, not those in this call.' }),
    notice: SIMULATION_NOTICE,
  };
}

export function createCheckout(commerce: Commerce) {
  return defineOperation({
    name: 'create_checkout',
    title: 'Buy a flight',
    description:
      "Buy a quote with your person's simulated money. Needs a mandate: your bearer token, or mandate_jws. If the answer is lost, " +
      'or the refusal is retryable, send the same again: a retry never pays twice, but buying another quote does.',
    input,
    output: flightCheckout,
    example: () => ({ quote_id: '<quote_id>' }),
    inputsFrom: { quote_id: 'search_flights.options.id' },
    ...buyingDirectly(flightSeller, ({ quote_id, passengers = [] }: z.output<typeof input>) => ({
      quoteId: quote_id,
      details: passengers,
    })),
    refusals: [...CHECKOUT_REFUSALS, 'flight_unavailable'],
    command: ['quote_id'],
    summarize: describePurchase,
    handle: ({ passengers = [], ...asked }, call) =>
      purchase(call, commerce, {
        seller: flightSeller,
        quoteId: asked.quote_id,
        merchantId: asked.merchant_id,
        currency: asked.currency,
        quoteHash: asked.quote_hash,
        mandateJws: asked.mandate_jws,
        details: (quote, now) =>
          passengers.length > 0
            ? fitPassengers(passengers, tripOf({ items: itemsOf<StoredTrip>(quote) }), now)
            : undefined,
        present: (answer, read) => presentPurchase(read, answer, passengers),
      }),
  });
}
