import { z } from 'zod';
import { toDecimal } from '@/lib/base/money';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { Refusal } from '@/lib/base/refusal';
import { attempting, defineTopic } from '@/lib/kernel/effects';
import { codeField, dateField, integerField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { prepareQuotes } from '@/lib/payments/quotes';
import { requireAirport } from './airports';
import { chargeAnonymousSearch } from './allowance';
import { localTime } from './fares/local-time';
import { type Fare, type FareProvider, itinerarySchema } from './fares/provider';
import { BASES, describeFlight, FLIGHT_MERCHANT, tripFacts } from './seller';

// Loose on purpose: "London" should be answered with London's airports, not with a pattern.
const airportField = (description: string): z.ZodString =>
  codeField(description, /^\S+$/, 'a three-letter IATA airport code such as "MAD"', 64);

const input = z.object({
  origin: airportField('The three-letter IATA code of the airport to leave from, such as MAD. Not a city code.'),
  destination: airportField('The three-letter IATA code of the airport to fly to, such as LHR. Not a city code.'),
  departure_date: dateField('The local date of departure, as YYYY-MM-DD. Today or later.'),
  adults: integerField('How many adults travel, 1 to 9. The default is 1.', 1, 9).default(1),
});

const option = z.object({
  id: z.string().describe('The quote_id to pass to create_checkout.'),
  basis: z.enum(BASES),
  total: z.string().describe('The price for the whole party, as a decimal.'),
  total_minor: z.int().describe('The same price in cents.'),
  currency: z.string(),
  itinerary: itinerarySchema,
  expires_at: z.string().describe('When the quote ends: ten minutes after the search.'),
  quote_jws: z.string().describe('The signed quote. It verifies against /.well-known/jwks.json.'),
  quote_hash: z.string().describe("The hex SHA-256 of quote_jws's payload."),
});

const output = z.object({
  options: z
    .array(option)
    .describe('The cheapest and the fastest itinerary, or one that is both. Empty when all are sold out.'),
  message: z.string().describe('Why there are no options, when there are none.').optional(),
  merchant_id: z.string().describe('The seller.'),
  correlation_id: z.string().describe("Finds this transaction's entries in the ledger."),
  notice: z.string().describe('Says that nothing is real.'),
});

export type FlightOption = z.output<typeof option>;
export type FlightSearch = z.output<typeof output>;

const FARES = defineTopic({
  name: 'fares',
  verb: ['search for', 'searched for'],
  noun: 'flights',
  facts: tripFacts,
  describe: ({ origin, destination, departure_date }) =>
    `flights from ${origin} to ${destination} on ${departure_date}`,
});

function shortlist(fares: Fare[]): (Fare & { basis: FlightOption['basis'] })[] {
  const byPrice = (a: Fare, b: Fare): number => a.priceMinor - b.priceMinor;
  const byTime = (a: Fare, b: Fare): number => a.itinerary.duration_minutes - b.itinerary.duration_minutes;
  const [cheapest] = fares.toSorted((a, b) => byPrice(a, b) || byTime(a, b));
  const [fastest] = fares.toSorted((a, b) => byTime(a, b) || byPrice(a, b));
  if (!cheapest || !fastest) return [];
  if (cheapest === fastest) return [{ basis: 'cheapest_and_fastest', ...cheapest }];
  return [
    { basis: 'cheapest', ...cheapest },
    { basis: 'fastest', ...fastest },
  ];
}

function routeOf({ segments }: FlightOption['itinerary']): string {
  return [segments[0]?.origin, ...segments.map((segment) => segment.destination)].join('–');
}

function describeOption({ id, basis, total, currency, itinerary, expires_at }: FlightOption): string {
  const minutes = itinerary.duration_minutes;
  const journey = `${routeOf(itinerary)}, departs ${itinerary.segments[0]?.departs_at}, ${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${basis}: ${total} ${currency}, ${journey}. Buy it before ${expires_at} with: create_checkout ${id}`;
}

export function searchFlights(provider: FareProvider) {
  return defineOperation({
    name: 'search_flights',
    title: 'Search flights',
    description:
      'Find one-way flights between two airports. Returns the cheapest and the fastest option, each a signed quote in EUR that ' +
      "lasts ten minutes. Searching buys nothing: to buy, pass an option's id to create_checkout. Needs no credential, but " +
      'anonymous searches are limited, and a quote found with a token can be bought only by that agent. Fares are simulated.',
    input,
    output,
    example: (date) => ({ origin: 'MAD', destination: 'LHR', departure_date: date(60) }),
    inputsFrom: { origin: 'person', destination: 'person', departure_date: 'person' },
    authority: 'anyone',
    safety: 'read',
    effects: [attempting('read', FARES, (trip: z.output<typeof input>) => trip)],
    refusals: ['search_budget_exhausted'],
    command: ['origin', 'destination', 'departure_date', 'adults'],
    summarize: ({ options, message, notice }) =>
      [...(message ? [message] : options.map(describeOption)), notice].join('\n'),

    async handle({ departure_date: date, adults, ...codes }, call) {
      const origin = requireAirport('origin', codes.origin);
      const destination = requireAirport('destination', codes.destination);
      if (origin === destination) {
        throw new Refusal('request_invalid', `origin and destination are both ${origin.code}.`, {
          hint: 'Name two different airports.',
        });
      }
      const now = call.now();
      const today = localTime(origin.zone, now.getTime()).slice(0, 10);
      if (date < today) {
        throw new Refusal(
          'request_invalid',
          `departure_date ${date} is in the past. Today is ${today} at ${origin.code}, by this sandbox's clock.`,
          { hint: `Use ${today} or later.` },
        );
      }
      const fares = shortlist(await provider.search({ origin, destination, date, now, seed: call.sandbox.seed }));
      if (fares.length === 0) {
        const message = `departure_date ${date} is already over at ${origin.code}. It is ${now.toISOString()} in this sandbox.`;
        throw new Refusal('request_invalid', message, { hint: 'Use a later date.' });
      }

      const { currency } = provider;
      const storeQuotes = await prepareQuotes(call, FLIGHT_MERCHANT, ({ markup, soldOut }) =>
        (soldOut ? [] : fares).map(({ basis, itinerary, priceMinor }) => {
          const flight = { route: routeOf(itinerary), departure_date: date, adults, basis, itinerary };
          const totalMinor = Math.round(priceMinor * markup) * adults;
          return {
            merchantId: FLIGHT_MERCHANT,
            provider: provider.name,
            item: describeFlight(flight),
            basis,
            totalMinor,
            currency,
            goods: { itinerary, adults },
            items: [{ goods: flight, quantity: 1, totalMinor }],
          };
        }),
      );
      return call.conclude(async (unit) => {
        if (!call.caller) await chargeAnonymousSearch(unit, call.addressKey);
        const options = (await storeQuotes(unit)).map(({ offer, quote }) => ({
          id: quote.id,
          basis: offer.basis,
          total: toDecimal(offer.totalMinor, currency),
          total_minor: offer.totalMinor,
          currency,
          itinerary: offer.goods.itinerary,
          expires_at: quote.expiresAt,
          quote_jws: quote.jws,
          quote_hash: quote.hash,
        }));
        const why = options.length === 0 && {
          message: 'Every flight is sold out. Tell your person.',
        };
        return {
          options,
          ...why,
          merchant_id: FLIGHT_MERCHANT,
          correlation_id: unit.correlationId,
          notice: SIMULATION_NOTICE,
        };
      });
    },
  });
}
