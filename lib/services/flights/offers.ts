import { z } from 'zod';
import { counted } from '@/lib/base/counted';
import { toDecimal } from '@/lib/base/money';
import { type BreakdownLine, breakdownSchema, type Offer, type Quoted } from '@/lib/payments/quotes';
import { endsOf, itinerarySchema, routeOf } from '@/lib/travel/itinerary';
import { describeTrip, FLIGHT_MERCHANT, flying, type Leg, type Trip } from '@/lib/travel/trip';
import { CURRENCY } from './fares/pricing';
import { standingOf } from './ranking';
import { PROVIDER, type Shelf } from './shelf';

export const BASES = ['cheapest', 'fastest', 'cheapest_and_fastest'] as const;

export type TripOffer = Offer & { trip: Trip; breakdown: BreakdownLine[] };

export const quoteFields = {
  id: z.string().describe('The quote_id to pass to create_checkout.'),
  total: z.string().describe('The price for the whole party, as a decimal.'),
  total_minor: z.int().describe('The same price in cents.'),
  currency: z.string(),
  breakdown: breakdownSchema,
  itinerary: itinerarySchema.describe('Of the first flight.'),
  return_itinerary: itinerarySchema.describe('Of the second, when there are two.').optional(),
  expires_at: z.string().describe('When the quote ends: ten minutes after it was made.'),
  quote_jws: z.string().describe('The signed quote. It verifies against /.well-known/jwks.json.'),
  quote_hash: z.string().describe("The hex SHA-256 of quote_jws's payload."),
};

/** What each flight's fare and added bags cost. */
function linesOf({ legs }: Trip): BreakdownLine[] {
  return legs.flatMap(({ itinerary, fare, fareMinor, bagsMinor, rules }) => {
    const { origin, destination } = endsOf(itinerary);
    const bags = `${origin}–${destination}, ${counted(bagsMinor / rules.bag_fee_minor, 'added bag')}`;
    return [
      { kind: 'fare', label: `${origin}–${destination}, ${fare} fare`, amount_minor: fareMinor },
      ...(bagsMinor > 0 ? [{ kind: 'bags', label: bags, amount_minor: bagsMinor }] : []),
    ];
  });
}

function itinerariesOf({ legs: [first, second, third] }: Trip) {
  if (!first) throw new Error('A trip has no flight');
  return { itinerary: first.itinerary, ...(second && !third && { return_itinerary: second.itinerary }) };
}

/** What a quote of this trip signs. */
export function signedTerms(trip: Trip): Offer['goods'] {
  const { adults, children, infants, bags, legs } = trip;
  const flights = legs.map(({ id, cabin, fare, itinerary }) =>
    legs.length > 2 ? { id, cabin, fare, itinerary } : { id, cabin, fare },
  );
  // Every search comes this way, and a spread before other members costs more than all the rest of it.
  return Object.assign(itinerariesOf(trip), { adults, children, infants, bags, flights });
}

function basisOf({ standing }: Trip): (typeof BASES)[number] | undefined {
  if (standing?.cheapest) return standing.fastest ? 'cheapest_and_fastest' : 'cheapest';
  return standing?.fastest ? 'fastest' : undefined;
}

/** The offer of one leg from each shelf. */
export function offerTrip(legs: Leg[], bags: number, shelves: Shelf[], markup: number): TripOffer {
  const [first] = shelves;
  if (!first) throw new Error('A trip has no flight');
  const trip: Trip = Object.assign(flying(legs), first.party, { bags, feesMinor: 0 });
  if (first.isWhole) trip.standing = standingOf(trip, shelves, markup);
  const breakdown = linesOf(trip);
  const totalMinor = breakdown.reduce((sum, line) => sum + line.amount_minor, 0);
  return {
    merchantId: FLIGHT_MERCHANT,
    provider: PROVIDER,
    item: describeTrip(trip),
    basis: basisOf(trip),
    totalMinor,
    currency: CURRENCY,
    goods: signedTerms(trip),
    items: [{ goods: trip, quantity: 1, totalMinor }],
    breakdown,
    trip,
  };
}

export function viewQuote({ offer, quote }: Quoted<TripOffer>): z.output<z.ZodObject<typeof quoteFields>> {
  return {
    id: quote.id,
    total: toDecimal(offer.totalMinor, CURRENCY),
    total_minor: offer.totalMinor,
    currency: CURRENCY,
    breakdown: offer.breakdown,
    ...itinerariesOf(offer.trip),
    expires_at: quote.expiresAt,
    quote_jws: quote.jws,
    quote_hash: quote.hash,
  };
}

export function describeJourney(itinerary: Leg['itinerary']): string {
  const [minutes, { departs_at }] = [itinerary.duration_minutes, endsOf(itinerary)];
  return `${routeOf(itinerary)}, departs ${departs_at}, ${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
