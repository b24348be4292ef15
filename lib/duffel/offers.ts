import type { Offer, OfferRequest } from '@duffel/api/types';
import { z } from 'zod';
import { ADULT_FROM_AGE, CHILD_FROM_AGE } from '@/lib/base/ages';
import { conditionsOf } from '@/lib/sandbox/market';
import { MAX_FLIGHTS, MAX_SEATS } from '@/lib/services/flights/request';
import { stopsOf } from '@/lib/travel/itinerary';
import { CABINS, FLIGHT_MERCHANT, type Leg } from '@/lib/travel/trip';
import { invalidAt, notFound } from './errors';
import type { Answer, Exchange } from './exchange';
import { legsOf, offered } from './market';
import { findRecords, type Kept, ownRecord, parentOf, partId, sliceSchema, type Traveller } from './records';
import { seatMaps } from './seats';
import { bagServices, offerOf, offerRequestOf } from './shapes';

const flag = z.stringbool().optional();
const name = z.string().max(100).optional();
const passenger = z
  .object({
    type: z.enum(['adult', 'child', 'infant_without_seat']).nullish(),
    age: z.int().min(0).max(130).nullish(),
    given_name: name,
    family_name: name,
  })
  .refine(({ type, age }) => (type ?? age ?? undefined) !== undefined, 'needs a type or an age');

function travellerOf({ type, age, ...names }: z.output<typeof passenger>): Omit<Traveller, 'id'> {
  if (typeof age !== 'number') return { ...names, type: type === 'infant_without_seat' ? 'infant' : (type ?? 'adult') };
  return { ...names, age, type: age < CHILD_FROM_AGE ? 'infant' : age < ADULT_FROM_AGE ? 'child' : 'adult' };
}

const withOffers = (search: Kept<'orq'>): OfferRequest => ({
  ...offerRequestOf(search),
  offers: search.offers.map((offer, place) => offerOf(search, place, legsOf(search, offer))),
});

export async function createOfferRequest(exchange: Exchange): Promise<Answer> {
  const { return_offers = true } = exchange.query({ return_offers: flag, view: z.literal('offers').optional() });
  const { slices, passengers, cabin_class, max_connections } = await exchange.body({
    slices: z.array(sliceSchema).min(1).max(MAX_FLIGHTS),
    passengers: z
      .array(passenger)
      .min(1)
      .max(2 * MAX_SEATS),
    cabin_class: z.enum(CABINS).nullish(),
    max_connections: z.int().min(0).nullish(),
  });
  const party = passengers.map(travellerOf);
  if (!party.some(({ type }) => type === 'adult'))
    throw invalidAt('/passengers', 'At least one passenger must be an adult.');
  const asked = { slices, passengers: party, cabin: cabin_class ?? 'economy', max_stops: max_connections ?? 3 };
  const search = await ownRecord(exchange, 'orq', (await exchange.call('search', asked)).id);
  return { status: 201, data: return_offers ? withOffers(search) : offerRequestOf(search) };
}

export const getOfferRequest = async (exchange: Exchange): Promise<Answer> => ({
  data: withOffers(await ownRecord(exchange, 'orq', exchange.id)),
});

export async function listOfferRequests(exchange: Exchange): Promise<Answer> {
  const { read, owner } = exchange;
  const ids = await read.duffelRecord.findMany({
    where: { ...owner, id: { startsWith: 'orq' } },
    orderBy: [{ storedAt: 'desc' }, { id: 'desc' }],
    select: { id: true },
  });
  return exchange.page(ids, async (page) =>
    (await findRecords(exchange, 'orq', { id: { in: page.map(({ id }) => id) } })).map(offerRequestOf),
  );
}

export async function listOffers(exchange: Exchange): Promise<Answer> {
  const {
    offer_request_id,
    sort,
    max_connections = Infinity,
  } = exchange.query({
    offer_request_id: z.string(),
    sort: z.enum(['total_amount', '-total_amount', 'total_duration', '-total_duration']).default('total_amount'),
    max_connections: z.coerce.number().int().min(0).optional(),
  });
  const search = await ownRecord(exchange, 'orq', offer_request_id);
  const minutes = (legs: Leg[]): number => legs.reduce((sum, { itinerary }) => sum + itinerary.duration_minutes, 0);
  const offers = search.offers
    .map((offer, place) => ({ id: partId('off', search.id, place), place, legs: legsOf(search, offer) }))
    .filter(({ legs }) => legs.every(({ itinerary }) => stopsOf(itinerary) <= max_connections));
  if (sort.endsWith('duration')) offers.sort((a, b) => minutes(a.legs) - minutes(b.legs));
  if (sort.startsWith('-')) offers.reverse();
  return exchange.page(offers, (page) => page.map(({ place, legs }) => offerOf(search, place, legs)));
}

export async function findOffer(exchange: Exchange, id: string) {
  const [searchId, place] = parentOf('orq', id);
  const [search] = await findRecords(exchange, 'orq', { id: searchId });
  if (!search || partId('off', searchId, place) !== id) throw notFound('offer', id);
  return { search, place, legs: offered(search, place, id) };
}

/** As at Duffel, reading one offer prices it again. */
export async function getOffer(exchange: Exchange): Promise<Answer> {
  const { id } = exchange;
  const { return_available_services } = exchange.query({ return_available_services: flag });
  const { search, place } = await findOffer(exchange, id);
  const { total_minor, fee_minor } = await exchange.call('quote', { offer_id: id, bags: 0 });
  const { markup } = conditionsOf((await exchange.world()).sandbox, FLIGHT_MERCHANT);
  const legs = offered({ ...search, markup }, place, id);
  const available_services = return_available_services ? bagServices(id, legs, search.passengers) : [];
  return { data: { ...offerOf(search, place, legs, total_minor, fee_minor), available_services } satisfies Offer };
}

export async function getSeatMaps(exchange: Exchange): Promise<Answer> {
  const { offer_id } = exchange.query({ offer_id: z.string() });
  const { search, legs } = await findOffer(exchange, offer_id);
  return { data: await seatMaps(await exchange.world(), offer_id, legs, search.passengers) };
}
