import { z } from 'zod';
import { invalidRequest, Refusal, unlessRefused } from '@/lib/base/refusal';
import type { QuoteRow, Reader } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import { defineOperation } from '@/lib/kernel/operation';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { CheckoutAnswer } from '@/lib/payments/answer';
import { buyableQuote, buyingDirectly } from '@/lib/payments/orders/buying';
import { placeOrder } from '@/lib/payments/orders/lifecycle';
import { itemsOf, orderPaidBy, readOrder } from '@/lib/payments/orders/order';
import { ownOrder } from '@/lib/payments/orders/plan';
import { payReserved, reserveOrder } from '@/lib/payments/orders/reserved';
import { purchase } from '@/lib/payments/purchase';
import type { Commerce } from '@/lib/payments/seller';
import { orderSchema, viewFlightOrder } from '@/lib/services/flights/orders/view';
import { fitPassengers, passengersField } from '@/lib/services/flights/passengers';
import { flights as seller } from '@/lib/services/flights/service';
import { type FlightOrder, type StoredTrip, tripOf } from '@/lib/travel/trip';
import { payByOf } from './market';
import { type Kept, recordsOf, saveRecord } from './records';
import { FOR_DUFFEL, offerNamed } from './searching';
import { saveSeats } from './seats';

const paying = z.object({ quote_id: z.string(), mandate_jws: z.string().optional() });
const orderInput = paying.extend({
  offer_id: z.string(),
  hold: z.boolean(),
  passengers: passengersField,
  seats: z.array(z.string()),
  contacts: z.array(z.record(z.string(), z.string().nullish())),
  metadata: z.record(z.string(), z.string()),
});
const bought = z.looseObject({
  order: orderSchema,
  checkout: z.looseObject({ id: z.string() }).optional(),
  replayed: z.boolean(),
});

const spending = {
  ...FOR_DUFFEL,
  output: bought,
  ...buyingDirectly(seller, ({ quote_id, passengers }: z.output<typeof paying> & { passengers?: unknown }) => ({
    quoteId: quote_id,
    details: passengers,
  })),
} as const;

const buyingOf = (call: Call, { quote_id, mandate_jws }: z.output<typeof paying>) => ({
  ...{ seller, quoteId: quote_id, mandateJws: mandate_jws },
  present: async (answer: CheckoutAnswer, read: Reader) => ({
    ...answer,
    order: viewFlightOrder(await orderPaidBy(read, answer.checkout.id), call.now()),
  }),
});

/** At Duffel an order that timed out is finished without the client, who then finds it in the list. */
const seeingThrough = <Output>(buy: () => Promise<Output>): Promise<Output> =>
  buy().catch(async (error: unknown) => {
    if (error instanceof Refusal && error.code === 'payment_ambiguous') await unlessRefused(buy);
    throw error;
  });

/** The order that a search has led to. One whose payment failed is gone, and leaves the search free. */
export const placedFrom = (read: Reader, { placed }: Kept<'orq'>) =>
  placed === null ? null : read.order.findUnique({ where: { id: placed } });

export const ALREADY_BOOKED =
  'An offer of this offer request has already been booked. List orders by offer_id to find it.';

export function order(commerce: Commerce) {
  return defineOperation({
    ...spending,
    name: 'create_checkout',
    input: orderInput,
    async handle(asked, call) {
      const { offer_id: offerId, quote_id: quoteId, passengers, contacts, metadata } = asked;
      const details = (row: QuoteRow, now: Date) =>
        fitPassengers(passengers, tripOf({ items: itemsOf<StoredTrip>(row) }), now);
      const unbooked = async ({ db }: UnitOfWork) => {
        const found = await offerNamed(call, db, offerId);
        if (await placedFrom(db, found.record)) throw new Refusal('state_conflict', ALREADY_BOOKED);
        return found;
      };
      /** In the unit that places the order, so that a search is booked once however many calls race. */
      async function note(unit: UnitOfWork, id: string): Promise<FlightOrder> {
        const { record } = await offerNamed(call, unit.db, offerId);
        const booking = { offerId, quoteId, isHold: asked.hold, passengers: contacts, metadata };
        await saveRecord<'orq'>(unit.db, recordsOf(call).owner, call.clock(), { ...record, booking, placed: id });
        const placed: FlightOrder = readOrder(await unit.db.order.findUniqueOrThrow({ where: { id } }));
        await saveSeats(unit, placed, offerId, asked.seats);
        return placed;
      }

      if (asked.hold) {
        const { lapse } = identified(call);
        if (lapse) throw lapse;
        return call.conclude(async (unit) => {
          const { record, legs } = await offerNamed(call, unit.db, offerId);
          const earlier = record.booking?.quoteId === quoteId && (await placedFrom(unit.db, record));
          if (earlier) return { order: viewFlightOrder(readOrder(earlier), unit.now), replayed: true };
          await unbooked(unit);
          const payBy = payByOf(record, legs);
          if (!payBy) throw invalidRequest('This offer requires instant payment, so it cannot be held.');
          const row = await buyableQuote(unit, quoteId);
          const id = await reserveOrder(unit, seller, { quote: row, details, payBy });
          return {
            order: viewFlightOrder(await note(unit, id), unit.now),
            pay_by: payBy.toISOString(),
            replayed: false,
          };
        });
      }

      let checkoutId = '';
      return seeingThrough(() =>
        purchase(call, commerce, {
          ...buyingOf(call, asked),
          session: {
            owns: async () => true,
            check: async (unit) => void (await unbooked(unit)),
            async take(_unit, id) {
              checkoutId = id;
            },
          },
          async change(unit) {
            const row = await unit.db.quote.findUniqueOrThrow({ where: { id: quoteId } });
            return (await note(unit, await placeOrder(unit, seller, { quote: row, checkoutId, details }))).id;
          },
        }),
      );
    },
  });
}

export const pay = (commerce: Commerce) =>
  defineOperation({
    ...spending,
    name: 'pay_order',
    input: paying.extend({ order_id: z.string(), passengers: passengersField }),
    async handle(asked, call) {
      const { id } = await ownOrder(call, call.read, seller, asked.order_id);
      return seeingThrough(() => payReserved(call, commerce, id, buyingOf(call, asked)));
    },
  });
