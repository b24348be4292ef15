import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { Refusal, unlessRefused } from '@/lib/base/refusal';
import { invalidRequest } from '@/lib/base/refusals/invalid';
import { sha256Hex } from '@/lib/crypto/hash';
import type { QuoteRow, Reader } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import { attempting } from '@/lib/kernel/effects';
import { defineOperation } from '@/lib/kernel/operation';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { CheckoutAnswer } from '@/lib/payments/answer';
import { checkQuote } from '@/lib/payments/checks';
import { buying } from '@/lib/payments/effects';
import type { World } from '@/lib/payments/orders/desk';
import { placeOrder } from '@/lib/payments/orders/lifecycle';
import { itemsOf, orderPaidBy, readOrder, totalOf } from '@/lib/payments/orders/order';
import { ownOrder, planFor } from '@/lib/payments/orders/plan';
import { payReserved, reserveOrder } from '@/lib/payments/orders/reserved';
import { purchase } from '@/lib/payments/purchase';
import { correlationOfQuote, findQuote, issueQuotes } from '@/lib/payments/quotes';
import type { Commerce } from '@/lib/payments/seller';
import { serviceFeeOf } from '@/lib/payments/service-fee';
import { UNLISTED } from '@/lib/protocols/ucp/binding';
import { conditionsOf } from '@/lib/sandbox/market';
import { LISTING, QUOTING } from '@/lib/services/flights/facts';
import { CURRENCY } from '@/lib/services/flights/fares/pricing';
import { viewFlight } from '@/lib/services/flights/list-flights';
import { orderSchema, viewFlightOrder, viewLeg } from '@/lib/services/flights/orders/view';
import { fitPassengers, passengersField } from '@/lib/services/flights/passengers';
import { offerFor } from '@/lib/services/flights/quote-flights';
import { MAX_FLIGHTS } from '@/lib/services/flights/request';
import { flights as seller } from '@/lib/services/flights/service';
import type { Shelf } from '@/lib/services/flights/shelf';
import { PASSENGER_TYPES } from '@/lib/travel/passengers';
import { CABINS, FLIGHT_MERCHANT, type FlightOrder, type StoredTrip, tripOf } from '@/lib/travel/trip';
import {
  airportsAt,
  expiryOf,
  legsOf,
  MAX_OFFERS,
  offered,
  offersAmong,
  partyOf,
  payByOf,
  priceOf,
  type Slice,
  shelvesFor,
  shortlisted,
} from './market';
import { type Change, type Kept, type Owner, ownRecord, parentOf, saveRecord } from './records';
import { saveSeats } from './seats';

// Those that stand for one of the seller's tools have its name, so a fault that is aimed at the tool strikes them too.
// Their outputs hold, in the seller's own fields, what the agent is shown, which is what its words are checked against.

const shared = { ...UNLISTED, title: "For Duffel's API", description: '', summarize: () => '' };
const listed = z.looseObject({ id: z.string() });

const clock = z.string().regex(/^\d\d:\d\d$/, 'must be a time such as 09:45');
const hours = z.object({ from: clock.optional(), to: clock.optional() }).nullish();
export const sliceSchema = z.object({
  origin: z.string().max(64).toUpperCase(),
  destination: z.string().max(64).toUpperCase(),
  departure_date: z.iso.date().refine((date) => Number.parseInt(date, 10) <= LIMITS.latestYear, 'is too far ahead'),
  departure_time: hours,
  arrival_time: hours,
});

const ownerOf = (call: Call): Owner => ({ sandboxId: call.sandbox.id, actor: identified(call).actor });
const worldOf = (call: Call): World => ({ read: call.read, sandbox: call.sandbox, now: call.now() });
const markupOf = ({ sandbox }: Call): number => conditionsOf(sandbox, FLIGHT_MERCHANT).markup;
const shown = (shelves: Shelf[], markup: number) =>
  shelves.flatMap((shelf) => shelf.flights.map((flight) => viewFlight(shelf, flight, markup)));

function lookingFor([first, ...later]: Slice[], { party, cabin }: Pick<Shelf, 'party' | 'cabin'>) {
  const [origin = '', destination = ''] = [first?.origin, first?.destination].map((code) => airportsAt(code ?? '')[0]);
  const [departure_date = '', return_date = null] = [first?.departure_date, later.at(-1)?.departure_date];
  return { origin, destination, departure_date, return_date, ...party, cabin };
}

const searchInput = z.object({
  slices: z.array(sliceSchema).min(1).max(MAX_FLIGHTS),
  passengers: z.array(
    z.object({
      type: z.enum(PASSENGER_TYPES),
      age: z.int().optional(),
      given_name: z.string().optional(),
      family_name: z.string().optional(),
    }),
  ),
  cabin: z.enum(CABINS),
  max_stops: z.int(),
});

const search = defineOperation({
  ...shared,
  name: 'search_flights',
  input: searchInput,
  output: listed,
  authority: 'agent',
  safety: 'read',
  effects: [
    attempting('read', LISTING, ({ slices, passengers, cabin }: z.output<typeof searchInput>) =>
      lookingFor(slices, { party: partyOf(passengers), cabin }),
    ),
  ],
  async handle({ slices, passengers, cabin, max_stops }, call) {
    const [world, party, markup] = [worldOf(call), partyOf(passengers), markupOf(call)];
    const shelves = await shelvesFor(world, slices, party, cabin, max_stops);
    const offers = offersAmong(shelves)
      .map((offer) => ({ offer, total_minor: priceOf(legsOf({ shelves, markup }, offer)) }))
      .sort((a, b) => a.total_minor - b.total_minor)
      .slice(0, MAX_OFFERS);
    const id = call.newId('orq');
    const record: Kept<'orq'> = {
      ...{ id, placed: null, at: world.now.toISOString(), slices, shelves, markup },
      passengers: passengers.map((passenger) => ({ ...passenger, id: call.newId('pas') })),
      offers: offers.map(({ offer }) => offer),
    };
    const totals = slices.length > 1 ? offers.map(({ total_minor }) => ({ total_minor })) : undefined;
    return call.conclude(async ({ db }) => {
      await saveRecord<'orq'>(db, ownerOf(call), call.clock(), record);
      return { id, currency: CURRENCY, flights: shown(shelves, markup), offers: totals };
    });
  },
});

const offerInput = z.object({ offer_id: z.string(), bags: z.int() });

async function findOffer(call: Call, read: Reader, id: string) {
  const [searchId, place] = parentOf('orq', id);
  const record = await ownRecord(read, ownerOf(call), 'orq', searchId);
  return { record, legs: offered(record, place, id) };
}

/** An offer at one price is always the same quote, so ordering it again is a repeat. */
const quote = defineOperation({
  ...shared,
  name: 'quote_flights',
  input: offerInput,
  output: listed.extend({ total_minor: z.int(), fee_minor: z.int() }),
  authority: 'agent',
  safety: 'read',
  effects: [
    attempting('read', QUOTING, async ({ offer_id }: z.output<typeof offerInput>, call) => {
      const { slices, shelves } = (await unlessRefused(() => findOffer(call, call.read, offer_id)))?.record ?? {};
      return slices && shelves?.[0] && lookingFor(slices, shelves[0]);
    }),
  ],
  handle: ({ offer_id, bags }, call) =>
    call.conclude(async (unit) => {
      const { record, legs } = await findOffer(call, unit.db, offer_id);
      if (unit.now >= expiryOf(record))
        throw new Refusal('quote_expired', `The offer expired at ${expiryOf(record).toISOString()}. Search again.`);
      const offer = await offerFor({ read: unit.db, sandbox: unit.sandbox, now: unit.now }, { flights: legs, bags });
      const { totalMinor, trip } = offer;
      const id = `qte_${sha256Hex([offer_id, bags, totalMinor, ...trip.legs.map((leg) => leg.movedMinutes)].join()).slice(0, 26)}`;
      const found = await findQuote(unit.db, unit.sandbox.id, id);
      const items = found
        ? itemsOf(found)
        : ((await issueQuotes(call, unit, [{ ...offer, id }]))[0]?.offer.items ?? []);
      const amounts = { total_minor: totalOf(items), fee_minor: serviceFeeOf(items), currency: CURRENCY };
      return { id, ...amounts, flights: trip.legs.map(viewLeg) };
    }),
});

const changesInput = z.object({
  order_id: z.string(),
  places: z.array(z.int()),
  slices: z.array(sliceSchema),
  cabin: z.enum(CABINS),
});

const searchChanges = defineOperation({
  ...shared,
  name: 'list_flights',
  input: changesInput,
  output: listed,
  authority: 'agent',
  safety: 'read',
  effects: [
    attempting('read', LISTING, async ({ order_id, slices, cabin }: z.output<typeof changesInput>, call) => {
      const order = await unlessRefused(() => ownOrder(call, call.read, seller, order_id));
      const { adults = 1, children = 0, infants = 0 } = order ? tripOf(order as FlightOrder) : {};
      return lookingFor(slices, { party: { adults, children, infants }, cabin });
    }),
  ],
  async handle({ order_id: orderId, places, slices, cabin }, call) {
    const [world, markup] = [worldOf(call), markupOf(call)];
    const order = (await ownOrder(call, call.read, seller, orderId)) as FlightOrder;
    const { legs, adults, children, infants } = tripOf(order);
    const shelves = (await shelvesFor(world, slices, { adults, children, infants }, cabin)).map(shortlisted);
    const offers: Change[] = [];
    for (const offer of offersAmong(shelves)) {
      const chosen = legsOf({ shelves, markup }, offer);
      const flights = legs.map((leg, place) => chosen[places.indexOf(place)] ?? leg);
      const wanted = { flights: flights.map(({ id, fare }) => ({ id, fare })) };
      const plan = await unlessRefused(() => planFor(world, seller, order, wanted));
      if (!plan) continue;
      const { items, differenceMinor, feeMinor = 0 } = plan.alteration;
      const after = tripOf({ items } as FlightOrder).legs;
      offers.push({
        ...{ at: world.now.toISOString(), orderId, wanted, differenceMinor, feeMinor, totalMinor: totalOf(items) },
        slices: legs.flatMap((removed, place) =>
          places.includes(place) ? { place, removed, added: after[place] ?? removed } : [],
        ),
      });
    }
    offers.sort((a, b) => a.differenceMinor - b.differenceMinor);
    const id = call.newId('ocr');
    return call.conclude(async ({ db }) => {
      await saveRecord<'ocr'>(db, ownerOf(call), call.clock(), { id, placed: null, orderId, slices, offers });
      const amounts = offers.map((one) => ({
        total_minor: one.totalMinor,
        difference_minor: one.differenceMinor,
        fee_minor: one.feeMinor,
      }));
      return { id, currency: CURRENCY, flights: shown(shelves, markup), offers: amounts };
    });
  },
});

const paying = z.object({ quote_id: z.string(), mandate_jws: z.string().optional() });
const orderInput = paying.extend({
  offer_id: z.string(),
  hold: z.boolean(),
  passengers: passengersField,
  seats: z.array(z.string()),
  contacts: z.array(z.record(z.string(), z.string().nullish())),
  metadata: z.record(z.string(), z.string()),
});
const bought = z.looseObject({ order: orderSchema, checkout: listed.optional(), replayed: z.boolean() });

const spending = {
  ...shared,
  output: bought,
  authority: 'buyer',
  safety: 'destructive',
  effects: buying(
    'spend',
    [seller],
    ({ quote_id, passengers }: z.output<typeof paying> & { passengers?: unknown }) => ({
      quoteId: quote_id,
      details: passengers,
      via: 'direct',
    }),
  ),
  correlate: ({ quote_id }: z.output<typeof paying>, call: Call) => correlationOfQuote(call, quote_id),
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

function order(commerce: Commerce) {
  return defineOperation({
    ...spending,
    name: 'create_checkout',
    input: orderInput,
    async handle(asked, call) {
      const { offer_id: offerId, quote_id: quoteId, passengers, contacts, metadata } = asked;
      const details = (row: QuoteRow, now: Date) =>
        fitPassengers(passengers, tripOf({ items: itemsOf<StoredTrip>(row) }), now);
      const unbooked = async ({ db }: UnitOfWork) => {
        const found = await findOffer(call, db, offerId);
        if (await placedFrom(db, found.record)) throw new Refusal('state_conflict', ALREADY_BOOKED);
        return found;
      };
      /** In the unit that places the order, so that a search is booked once however many calls race. */
      async function note(unit: UnitOfWork, id: string): Promise<FlightOrder> {
        const { record } = await findOffer(call, unit.db, offerId);
        const booking = { offerId, quoteId, isHold: asked.hold, passengers: contacts, metadata };
        await saveRecord<'orq'>(unit.db, ownerOf(call), call.clock(), { ...record, booking, placed: id });
        const placed: FlightOrder = readOrder(await unit.db.order.findUniqueOrThrow({ where: { id } }));
        await saveSeats(unit, placed, offerId, asked.seats);
        return placed;
      }

      if (asked.hold) {
        const { lapse, actor } = identified(call);
        if (lapse) throw lapse;
        return call.conclude(async (unit) => {
          const { record, legs } = await findOffer(call, unit.db, offerId);
          const earlier = record.booking?.quoteId === quoteId && (await placedFrom(unit.db, record));
          if (earlier) return { order: viewFlightOrder(readOrder(earlier), unit.now), replayed: true };
          await unbooked(unit);
          const payBy = payByOf(record, legs);
          if (!payBy) throw invalidRequest('This offer requires instant payment, so it cannot be held.');
          const row = checkQuote(await findQuote(unit.db, unit.sandbox.id, quoteId), { quoteId }, { actor }, unit.now);
          const id = await reserveOrder(call, unit, seller, { quote: row, details, payBy });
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
            return (await note(unit, await placeOrder(call, unit, seller, { quote: row, checkoutId, details }))).id;
          },
        }),
      );
    },
  });
}

const pay = (commerce: Commerce) =>
  defineOperation({
    ...spending,
    name: 'pay_order',
    input: paying.extend({ order_id: z.string(), passengers: passengersField }),
    async handle(asked, call) {
      const { id } = await ownOrder(call, call.read, seller, asked.order_id);
      return seeingThrough(() => payReserved(call, commerce, id, buyingOf(call, asked)));
    },
  });

/** What Duffel's API needs beyond the seller's own operations. */
export const duffelOperations = (commerce: Commerce) => ({
  search,
  quote,
  searchChanges,
  order: order(commerce),
  pay: pay(commerce),
});
