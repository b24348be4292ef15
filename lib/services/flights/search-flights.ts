import { z } from 'zod';
import { counted } from '@/lib/base/counted';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { invalidRequest, type Refusal } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import { attempting } from '@/lib/kernel/effect-rules';
import { dateField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { prepareQuotes } from '@/lib/payments/quotes';
import { endsOf, wallTime } from '@/lib/travel/itinerary';
import { FLIGHT_MERCHANT } from '@/lib/travel/trip';
import { chargeAnonymousSearch } from './allowance';
import { QUOTING } from './facts';
import { BASES, describeJourney, offerTrip, quoteFields, viewQuote } from './offers';
import { bestChain, byPrice, byTime, type Cost } from './ranking';
import { dayInput, MAX_SEATS, readDay } from './request';
import { legOf, openShelf, type Shelf } from './shelf';

/** More than any price in cents or any journey in minutes, so that the second of two costs only breaks ties. */
const FIRST_PLACE = 2 ** 24;

const input = dayInput.extend({ return_date: dateField('For a round trip.').optional() });

const option = z.object({ ...quoteFields, basis: z.enum(BASES) });

const output = z.object({
  options: z
    .array(option)
    .describe('The cheapest and the fastest at the basic fare, or one that is both. Empty when nothing fits.'),
  message: z.string().describe('Why there are no options, when there are none.').optional(),
  merchant_id: z.string().describe('The seller.'),
  correlation_id: z.string().describe("Finds this transaction's entries in the ledger."),
  notice: z.string().describe('Says that nothing is real.'),
});

export type FlightOption = z.output<typeof option>;
export type FlightSearch = z.output<typeof output>;
type Search = z.output<typeof input>;

const inTurn =
  (first: Cost, second: Cost): Cost =>
  (flight, shelf) =>
    first(flight, shelf) * FIRST_PLACE + second(flight, shelf);

function shortlist(shelves: Shelf[], maxStops: number | undefined) {
  const cheapest = bestChain(shelves, inTurn(byPrice(1), byTime), maxStops)?.flights;
  const fastest = bestChain(shelves, inTurn(byTime, byPrice(1)), maxStops)?.flights;
  if (!cheapest || !fastest) return [];
  if (cheapest.every((flight, at) => flight === fastest[at])) return [{ basis: BASES[2], flights: cheapest }];
  return [
    { basis: BASES[0], flights: cheapest },
    { basis: BASES[1], flights: fastest },
  ];
}

async function shelvesFor(call: Call, asked: Search): Promise<Shelf[]> {
  const day = readDay(asked, call.now());
  const { return_date: date } = asked;
  // In economy a day's leaders are its best and never sell out, so the commonest search needs nothing else. A run's does,
  // to rank its quotes for grading.
  const { market, parentId } = call.sandbox;
  const isPlain =
    date === undefined && asked.max_stops === undefined && day.cabin === 'economy' && !market && !parentId;
  const out = await openShelf(call, day, 'departure_date', !isPlain);
  if (date === undefined) return [out];

  const tooSoon = (why: string): Refusal => invalidRequest(`return_date ${date} ${why}.`, 'Use a later return_date.');
  if (date < day.date) throw tooSoon(`is before departure_date ${day.date}`);
  const back = await openShelf(call, { ...day, origin: day.destination, destination: day.origin, date }, 'return_date');
  const roomy = [out, back].map((shelf) => ({
    ...shelf,
    flights: shelf.flights.map((flight) => ({ ...flight, seatsLeft: MAX_SEATS })),
  }));
  if (bestChain(roomy, byTime)) return [out, back];
  const [arrival = ''] = out.flights.map(({ itinerary }) => endsOf(itinerary).arrives_at).sort();
  throw tooSoon(
    `has no flight back after the earliest arrival at ${day.destination.code}, which is ${wallTime(arrival)}`,
  );
}

function whyNothing(shelves: Shelf[], { max_stops }: Search): string {
  if (max_stops !== undefined && bestChain(shelves, byTime))
    return `No flight with at most ${counted(max_stops, 'stop')} is on sale for this trip. Tell your person.`;
  return shelves.some(({ flights }) => flights.some(({ seatsLeft }) => seatsLeft > 0))
    ? 'No flight has enough seats left in this cabin. Tell your person.'
    : 'Every flight is sold out. Tell your person.';
}

function describeOption({ id, basis, total, currency, itinerary, return_itinerary, expires_at }: FlightOption): string {
  const back = return_itinerary ? `, and back ${describeJourney(return_itinerary)}` : '';
  return `${basis}: ${total} ${currency}, ${describeJourney(itinerary)}${back}. Buy it before ${expires_at} with: create_checkout ${id}`;
}

export const searchFlights = defineOperation({
  name: 'search_flights',
  title: 'Search flights',
  description:
    'Get the cheapest and the fastest flight or round trip, each a ten-minute quote for create_checkout, with no checked bag or ' +
    'refund. For bags, times or other fares use list_flights.',
  input,
  output,
  example: (date) => ({ origin: 'MAD', destination: 'LHR', departure_date: date(60) }),
  inputsFrom: { origin: 'person', destination: 'person', departure_date: 'person' },
  authority: 'anyone',
  safety: 'read',
  effects: [
    attempting('read', QUOTING, ({ max_stops: _, return_date, ...trip }: Search) => ({
      ...trip,
      return_date: return_date ?? null,
    })),
  ],
  refusals: ['search_budget_exhausted'],
  command: ['origin', 'destination', 'departure_date', 'adults'],
  lean: ({ options, merchant_id: _seller, correlation_id: _correlation, ...rest }) => ({
    options: options.map(({ breakdown, ...option }) => ({ ...option, ...(breakdown.length > 1 && { breakdown }) })),
    ...rest,
  }),
  summarize: ({ options, message, notice }) =>
    [...(message ? [message] : options.map(describeOption)), notice].join('\n'),

  async handle(asked, call) {
    const shelves = await shelvesFor(call, asked);
    const best = shortlist(shelves, asked.max_stops);
    const storeQuotes = await prepareQuotes(call, FLIGHT_MERCHANT, ({ markup, soldOut }) =>
      (soldOut ? [] : best).map(({ basis, flights }) => {
        const legs = shelves.flatMap((shelf, at) => (flights[at] ? legOf(shelf, flights[at], 'basic', 0, markup) : []));
        return Object.assign(offerTrip(legs, 0, shelves, markup), { basis });
      }),
    );

    return call.conclude(async (unit) => {
      if (!call.caller) await chargeAnonymousSearch(unit, call.addressKey);
      const options = (await storeQuotes(unit)).map((quoted) =>
        Object.assign({ id: quoted.quote.id, basis: quoted.offer.basis }, viewQuote(quoted)),
      );
      return {
        options,
        ...(options.length === 0 && { message: whyNothing(shelves, asked) }),
        merchant_id: FLIGHT_MERCHANT,
        correlation_id: unit.correlationId,
        notice: SIMULATION_NOTICE,
      };
    });
  },
});
