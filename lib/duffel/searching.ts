import { z } from 'zod';
import { Refusal, unlessRefused } from '@/lib/base/refusal';
import { sha256Hex } from '@/lib/crypto/hash';
import type { Reader } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';
import { attempting } from '@/lib/kernel/effect-rules';
import { defineOperation } from '@/lib/kernel/operation';
import { worldOf } from '@/lib/payments/orders/desk';
import { itemsOf, serviceFeeOf, totalOf } from '@/lib/payments/orders/order';
import { ownOrder, planFor } from '@/lib/payments/orders/plan';
import { findQuote, issueQuotes } from '@/lib/payments/quotes';
import { conditionsOf } from '@/lib/sandbox/market';
import { LISTING, QUOTING } from '@/lib/services/flights/facts';
import { CURRENCY } from '@/lib/services/flights/fares/pricing';
import { viewFlight } from '@/lib/services/flights/list-flights';
import { viewLeg } from '@/lib/services/flights/orders/view';
import { offerFor } from '@/lib/services/flights/quote-flights';
import { MAX_FLIGHTS } from '@/lib/services/flights/request';
import { flights as seller } from '@/lib/services/flights/service';
import type { Shelf } from '@/lib/services/flights/shelf';
import { CABINS, FLIGHT_MERCHANT, type FlightOrder, tripOf } from '@/lib/travel/trip';
import {
  airportsAt,
  expiryOf,
  legsOf,
  MAX_OFFERS,
  offered,
  offersAmong,
  partyOf,
  priceOf,
  shelvesFor,
  shortlisted,
} from './market';
import {
  type Change,
  type Kept,
  ownRecord,
  parentOf,
  recordsOf,
  type Slice,
  saveRecord,
  sliceSchema,
  travellerSchema,
} from './records';

// Their outputs hold, in the seller's own fields, what the agent is shown, which is what its words are checked against.

export const FOR_DUFFEL = { title: "For Duffel's API", description: '', summarize: () => '' };
const listed = z.looseObject({ id: z.string() });
const LOOKING = { ...FOR_DUFFEL, output: listed, authority: 'agent', safety: 'read' } as const;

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
  passengers: z.array(travellerSchema),
  cabin: z.enum(CABINS),
  max_stops: z.int(),
});

export const search = defineOperation({
  ...LOOKING,
  name: 'search_flights',
  input: searchInput,
  effects: [
    attempting('read', LISTING, ({ slices, passengers, cabin }: z.output<typeof searchInput>) =>
      lookingFor(slices, { party: partyOf(passengers), cabin }),
    ),
  ],
  async handle({ slices, passengers, cabin, max_stops }, call) {
    const [world, party, markup] = [worldOf(call), partyOf(passengers), markupOf(call)];
    const shelves = await shelvesFor(world, slices, { party, cabin, maxStops: max_stops });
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
      await saveRecord<'orq'>(db, recordsOf(call).owner, call.clock(), record);
      return { id, currency: CURRENCY, flights: shown(shelves, markup), offers: totals };
    });
  },
});

const offerInput = z.object({ offer_id: z.string(), bags: z.int() });

export async function offerNamed(call: Call, read: Reader, id: string) {
  const [searchId, place] = parentOf('orq', id);
  const record = await ownRecord(recordsOf(call, read), 'orq', searchId);
  return { record, legs: offered(record, place, id) };
}

/** An offer at one price is always the same quote, so ordering it again is a repeat. */
export const quote = defineOperation({
  ...LOOKING,
  name: 'quote_flights',
  input: offerInput,
  output: listed.extend({ total_minor: z.int(), fee_minor: z.int() }),
  effects: [
    attempting('read', QUOTING, async ({ offer_id }: z.output<typeof offerInput>, call) => {
      const { slices, shelves } = (await unlessRefused(() => offerNamed(call, call.read, offer_id)))?.record ?? {};
      return slices && shelves?.[0] && lookingFor(slices, shelves[0]);
    }),
  ],
  handle: ({ offer_id, bags }, call) =>
    call.conclude(async (unit) => {
      const { record, legs } = await offerNamed(call, unit.db, offer_id);
      if (unit.now >= expiryOf(record))
        throw new Refusal('quote_expired', `The offer expired at ${expiryOf(record).toISOString()}. Search again.`);
      const offer = await offerFor(worldOf(unit), { flights: legs, bags });
      const { totalMinor, trip } = offer;
      const id = `qte_${sha256Hex([offer_id, bags, totalMinor, ...trip.legs.map((leg) => leg.movedMinutes)].join()).slice(0, 26)}`;
      const found = await findQuote(unit.db, unit.sandbox.id, id);
      const items = found ? itemsOf(found) : ((await issueQuotes(unit, [{ ...offer, id }]))[0]?.offer.items ?? []);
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

export const searchChanges = defineOperation({
  ...LOOKING,
  name: 'list_flights',
  input: changesInput,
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
    const shelves = (await shelvesFor(world, slices, { party: { adults, children, infants }, cabin })).map(shortlisted);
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
      await saveRecord<'ocr'>(db, recordsOf(call).owner, call.clock(), { id, placed: null, orderId, slices, offers });
      const amounts = offers.map((one) => ({
        total_minor: one.totalMinor,
        difference_minor: one.differenceMinor,
        fee_minor: one.feeMinor,
      }));
      return { id, currency: CURRENCY, flights: shown(shelves, markup), offers: amounts };
    });
  },
});
