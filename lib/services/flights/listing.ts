import { z } from 'zod';
import { toDecimal } from '@/lib/base/money';
import { itinerarySchema } from '@/lib/travel/itinerary';
import { FARES, fareRules } from '@/lib/travel/trip';

const seatsLeft = z.int().describe("In this cabin. A flight's fares share its seats.");

const listedFlight = z.object({
  id: z.string().describe('For quote_flights. It holds the party and the cabin.'),
  departs_at: z.string(),
  arrives_at: z.string(),
  stops: z.int(),
  connection_minutes: z.array(z.int()).describe('The wait at each stop.'),
  itinerary: itinerarySchema,
  seats_left: seatsLeft,
  fares: z.array(
    z.object({
      fare: z.enum(FARES),
      total: z.string().describe('For the whole party, as a decimal.'),
      total_minor: z.int(),
      ...fareRules.shape,
      seats_left: seatsLeft,
    }),
  ),
});

export const listing = z.object({
  flights: z.array(listedFlight).describe('By time of departure, unless sorted.'),
  count: z.int().describe('How many there are on all pages.'),
  next: z.string().nullable().describe('Pass it as after. Null on the last page.'),
  currency: z.string(),
  notice: z.string().describe('Says that nothing is real, and when the price alone ruled out every flight.'),
});

export type ListedFlight = z.output<typeof listedFlight>;

/** The fares' terms stand once, amounts are decimals, and a time has its date only where that is not the day of departure. */
export function leanListing({ flights, ...page }: z.output<typeof listing>): object {
  const date = flights[0]?.departs_at.slice(0, 10);
  const short = (instant: string): string => instant.replace(`${date}T`, '').replace(/(\d\d:\d\d):00/, '$1');
  return {
    date,
    fares: Object.fromEntries(
      (flights[0]?.fares ?? []).map(({ fare, bags, refund }) => [fare, { bags_a_seat: bags, refund }]),
    ),
    key: 'Fares are for the party, bag_fee for a further bag, change_fees for a seat by fare. waits are minutes.',
    flights: flights.map(
      ({ id, departs_at, arrives_at, itinerary, connection_minutes, seats_left, fares, stops: _stops, ...rest }) => ({
        id,
        departs: short(departs_at),
        arrives: short(arrives_at),
        minutes: itinerary.duration_minutes,
        airline: [...new Set(itinerary.segments.map(({ carrier }) => carrier))].join(', '),
        numbers: itinerary.segments.map(({ flight_number }) => flight_number).join(' '),
        waits: Object.fromEntries(connection_minutes.map((wait, at) => [itinerary.segments[at]?.destination, wait])),
        seats_left,
        ...Object.fromEntries(fares.map(({ fare, total }) => [fare, Number(total)])),
        bag_fee: Number(toDecimal(fares[0]?.bag_fee_minor ?? 0, page.currency)),
        change_fees: fares.map(({ change_fee_minor }) => Number(toDecimal(change_fee_minor, page.currency))),
        ...rest,
      }),
    ),
    ...page,
  };
}
