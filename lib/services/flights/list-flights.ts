import type { z } from 'zod';
import { counted } from '@/lib/base/counted';
import { toDecimal } from '@/lib/base/money';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import { attempting } from '@/lib/kernel/effect-rules';
import { idField, integerField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { conditionsOf } from '@/lib/sandbox/market';
import { connectionsOf, endsOf, stopsOf } from '@/lib/travel/itinerary';
import { FARES, FLIGHT_MERCHANT } from '@/lib/travel/trip';
import { LISTING } from './facts';
import { CURRENCY, fareFor, rulesOf } from './fares/pricing';
import { filtered, filterShape, pricedOut } from './filters';
import { type ListedFlight, leanListing, listing } from './listing';
import { describeJourney } from './offers';
import { type Day, dayInput, flightId, readDay } from './request';
import { openShelf, type Stocked } from './shelf';

const PAGE = 20;
const LONGEST_PAGE = 50;

const input = dayInput.extend({
  ...filterShape,
  after: idField('The next of the page before.').optional(),
  limit: integerField(`Default ${PAGE}, at most ${LONGEST_PAGE}.`, 1, LONGEST_PAGE).default(PAGE),
});

const tripIn = dayInput.omit({ max_stops: true });

export function viewFlight(day: Day, flight: Stocked, markup: number): ListedFlight {
  const { itinerary, seatsLeft: seats_left } = flight;
  const { departs_at, arrives_at } = endsOf(itinerary);
  const fares = FARES.map((fare) => {
    const price = fareFor(flight, fare, { ...day, markup });
    return { fare, total: toDecimal(price, CURRENCY), total_minor: price, ...rulesOf(flight, fare), seats_left };
  });
  const stops = { stops: stopsOf(itinerary), connection_minutes: connectionsOf(itinerary) };
  return { id: flightId(flight.key, day), departs_at, arrives_at, ...stops, itinerary, seats_left, fares };
}

function describeFlight({ id, itinerary, arrives_at, connection_minutes, seats_left, fares }: ListedFlight): string {
  const waits = connection_minutes.map((minutes) => `, ${minutes} min to connect`).join('');
  const prices = fares.map(
    ({ fare, total, bags, bag_fee_minor, change_fee_minor, refund }) =>
      `${fare} ${total} (${counted(bags, 'bag')} a seat, more at ${toDecimal(bag_fee_minor, CURRENCY)}, ` +
      `change ${toDecimal(change_fee_minor, CURRENCY)}, refund ${refund.percent}%)`,
  );
  return `${id}: ${describeJourney(itinerary)}${waits}, arrives ${arrives_at}, ${counted(seats_left, 'seat')} left. ${prices.join('; ')}`;
}

export const listFlights = defineOperation({
  name: 'list_flights',
  title: "List a day's flights",
  description:
    "List one direction's flights, with each fare's price for the party. Hand luggage is free. Some have too few seats_left. " +
    'Filter, or read every page. Then use quote_flights.',
  input,
  output: listing,
  example: (date) => ({ origin: 'MAD', destination: 'LHR', departure_date: date(60) }),
  inputsFrom: { origin: 'person', destination: 'person', departure_date: 'person' },
  authority: 'anyone',
  safety: 'read',
  effects: [
    attempting('read', LISTING, (asked: z.output<typeof input>) => ({ ...tripIn.parse(asked), return_date: null })),
  ],
  command: ['origin', 'destination', 'departure_date', 'adults', 'after'],
  summarize: ({ flights, count, next, currency, notice }) =>
    [
      `${flights.length} of ${counted(count, 'flight')}, in ${currency}.${next ? ` For more, pass after: ${next}` : ''}`,
      ...flights.map(describeFlight),
      notice,
    ].join('\n'),

  lean: leanListing,

  async handle({ after, limit, ...asked }, call) {
    const shelf = await openShelf(call, readDay(asked, call.now()), 'departure_date');
    const { markup } = conditionsOf(call.sandbox, FLIGHT_MERCHANT);
    const priceOf = (flight: Stocked): number => fareFor(flight, 'basic', { ...shelf, markup });
    const fitting = filtered(shelf.flights, asked, priceOf);
    const start = fitting.findIndex(({ key }) => flightId(key, shelf) === after) + 1;
    if (after !== undefined && start === 0) {
      throw invalidRequest(
        `after is ${quoted(after)}, which is not in this list.`,
        'Send the same input as for the page before, or leave after out to begin again.',
      );
    }
    const flights = fitting.slice(start, start + limit).map((flight) => viewFlight(shelf, flight, markup));
    const next = start + limit < fitting.length ? (flights.at(-1)?.id ?? null) : null;
    const notice = [fitting.length === 0 && pricedOut(shelf.flights, asked, priceOf), SIMULATION_NOTICE];
    return { flights, count: fitting.length, next, currency: CURRENCY, notice: notice.filter(Boolean).join(' ') };
  },
});
