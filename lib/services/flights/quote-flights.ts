import { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { invalidRequest, unlessRefused } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import { attempting, Baseless } from '@/lib/kernel/effect-rules';
import { defineOperation } from '@/lib/kernel/operation';
import { type World, worldOf } from '@/lib/payments/orders/desk';
import { issueQuotes } from '@/lib/payments/quotes';
import { conditionsOf } from '@/lib/sandbox/market';
import { bagsOf, describeParty, FLIGHT_MERCHANT, type Leg, seatsFor } from '@/lib/travel/trip';
import { chargeAnonymousSearch } from './allowance';
import { factsOfTrip, QUOTING } from './facts';
import { tooFewSeats } from './inventory';
import { offerTrip, quoteFields, type TripOffer, viewQuote } from './offers';
import { legView, viewLeg } from './orders/view';
import { checkSequence } from './ranking';
import { bagsField, fareField, flightIdField, MAX_FLIGHTS } from './request';
import { findFlight, legOf, type Shelf } from './shelf';

const input = z.object({
  flights: z
    .array(z.object({ id: flightIdField, fare: fareField }))
    .min(1)
    .max(MAX_FLIGHTS)
    .describe('In the order of travel.'),
  bags: bagsField.default(0),
});

const output = z.object({
  ...quoteFields,
  flights: z.array(legView),
  adults: z.int(),
  children: z.int(),
  infants: z.int(),
  bags: z.int().describe('The checked bags that the party can take on every flight.'),
  merchant_id: z.string().describe('The seller.'),
  correlation_id: z.string().describe("Finds this transaction's entries in the ledger."),
  notice: z.string().describe('Says that nothing is real.'),
});

type Asked = z.output<typeof input>;

export async function offerFor(world: World, { flights, bags }: Asked): Promise<TripOffer> {
  const { markup } = conditionsOf(world.sandbox, FLIGHT_MERCHANT);
  const shelves: Shelf[] = [];
  const legs: Leg[] = [];
  for (const [at, { id, fare }] of flights.entries()) {
    const { shelf, flight } = await findFlight(world, `flights[${at}].id`, id);
    const [own, first] = [describeParty(shelf.party), describeParty((shelves[0] ?? shelf).party)];
    if (own !== first) {
      throw invalidRequest(
        `flights[${at}].id was listed for ${own}, but flights[0].id for ${first}.`,
        'List every flight for the same party.',
      );
    }
    const leg = legOf(shelf, flight, fare, bags, markup);
    if (flight.seatsLeft < seatsFor(shelf.party)) throw tooFewSeats(leg, seatsFor(shelf.party));
    shelves.push(shelf);
    legs.push(leg);
  }
  checkSequence({ legs });
  return offerTrip(legs, bags, shelves, markup);
}

async function quotedFacts(asked: Asked, call: Call) {
  const offer = await unlessRefused(() => offerFor(worldOf(call), asked));
  if (!offer) return new Baseless({ flight_ids: asked.flights.map(({ id }) => id) });
  return QUOTING.facts.parse(factsOfTrip(offer.trip));
}

export const quoteFlights = defineOperation({
  name: 'quote_flights',
  title: 'Quote chosen flights',
  description:
    "Get one quote for 1 to 4 listed flights. The quote's bags counts added ones; a flight's " +
    'is only what its fare includes. Check its total, then pass its id to create_checkout.',
  input,
  output,
  example: () => ({ flights: [{ id: '<id>', fare: 'basic' }] }),
  inputsFrom: { flights: 'list_flights.flights' },
  authority: 'anyone',
  safety: 'read',
  effects: [attempting('read', QUOTING, quotedFacts)],
  refusals: ['flight_unavailable', 'search_budget_exhausted'],
  command: ['flights', 'bags'],
  summarize: ({ id, total, currency, breakdown, expires_at, notice }) =>
    `${total} ${currency}: ${breakdown.map((line) => `${line.label} ${describeMoney(line.amount_minor, currency)}`).join('; ')}. ` +
    `Buy it before ${expires_at} with: create_checkout ${id}\n${notice}`,

  handle: (asked, call) =>
    call.conclude(async (unit) => {
      const offer = await offerFor(worldOf(unit), asked);
      if (!call.caller) await chargeAnonymousSearch(unit, call.addressKey);
      const [quoted] = await issueQuotes(unit, [offer]);
      if (!quoted) throw new Error('An offer was not quoted');
      const { legs, adults, children, infants } = offer.trip;
      return {
        ...viewQuote(quoted),
        ...{ flights: legs.map(viewLeg), adults, children, infants, bags: bagsOf(offer.trip) },
        merchant_id: FLIGHT_MERCHANT,
        correlation_id: unit.correlationId,
        notice: SIMULATION_NOTICE,
      };
    }),
});
