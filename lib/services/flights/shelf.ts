import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import type { World } from '@/lib/payments/orders/desk';
import { conditionsOf, marketOf } from '@/lib/sandbox/market';
import { shifted } from '@/lib/travel/itinerary';
import { type FareName, FLIGHT_MERCHANT, type Leg, type Party } from '@/lib/travel/trip';
import { fixtureFares } from './fares/fixture';
import { type Flight, leadersOn, marketOn } from './fares/market';
import { bagsFor, fareFor, rulesOf } from './fares/pricing';
import { seatsLeft, seatsTaken } from './inventory';
import { type Day, flightId, readFlightId } from './request';

export type Stocked = Flight & Pick<Leg, 'movedMinutes'> & { seatsLeft: number };

/** One day's market as a sandbox has it: with what has been sold, and what faults have done. */
export interface Shelf extends Day {
  flights: Stocked[];
  /** False when it holds only the day's leaders. */
  isWhole: boolean;
}

export const PROVIDER = fixtureFares.name;

/** The day's flights by time of departure. Unless `isWhole`, only its leaders, and no seat is taken to be sold. */
export async function shelfOf({ read, sandbox, now }: World, day: Day, isWhole = true): Promise<Shelf> {
  const { origin, destination, date, cabin } = day;
  const upsets = marketOf(sandbox).flights ?? {};
  const market = await (isWhole ? marketOn : leadersOn)(fixtureFares, {
    origin,
    destination,
    date,
    now,
    seed: sandbox.seed,
  });
  const keys = market.map(({ key }) => key);
  const taken = isWhole ? await seatsTaken(read, sandbox.id, keys, cabin) : undefined;
  const { soldOut } = conditionsOf(sandbox, FLIGHT_MERCHANT);
  const flights = market.flatMap((flight) => {
    const upset = upsets[flight.key];
    if (upset === 'cancelled') return [];
    const itinerary = upset === undefined ? flight.itinerary : shifted(flight.itinerary, upset);
    const left = soldOut ? 0 : seatsLeft(flight.capacity[cabin], taken?.get(flight.key) ?? 0);
    return Object.assign({}, flight, { itinerary, movedMinutes: upset, seatsLeft: left });
  });
  return { origin, destination, date, cabin, party: day.party, flights, isWhole };
}

/** A flight of a shelf at one fare, priced for its party. */
export function legOf({ party, cabin }: Day, flight: Stocked, fare: FareName, bags: number, markup: number): Leg {
  const rules = rulesOf(flight, fare);
  return {
    id: flightId(flight.key, { party, cabin }),
    flight: flight.key,
    cabin,
    fare,
    rules,
    itinerary: flight.itinerary,
    movedMinutes: flight.movedMinutes,
    capacity: flight.capacity[cabin],
    fareMinor: fareFor(flight, fare, { party, cabin, markup }),
    bagsMinor: bagsFor(rules, party, bags),
  };
}

/** The day's shelf. Refuses a day whose last flight has gone, by the name of its field. */
export async function openShelf(call: Call, day: Day, field: string, isWhole = true): Promise<Shelf> {
  const now = call.now();
  const shelf = await shelfOf({ read: call.read, sandbox: call.sandbox, now }, day, isWhole);
  if (shelf.flights.length > 0) return shelf;
  const message = `${field} ${day.date} is already over at ${day.origin.code}. It is ${now.toISOString()} in this sandbox.`;
  throw invalidRequest(message, 'Use a later date.');
}

/** The flight that an id names, with its shelf: for the id's own party, or for `party`. Refuses one that is not on sale. */
export async function findFlight(
  world: World,
  field: string,
  id: string,
  party?: Party,
): Promise<{ shelf: Shelf; flight: Stocked }> {
  const { key, ...day } = readFlightId(field, id);
  const shelf = await shelfOf(world, { ...day, party: party ?? day.party });
  const flight = shelf.flights.find((one) => one.key === key);
  if (flight) return { shelf, flight };
  throw new Refusal(
    'flight_unavailable',
    `${field} is ${quoted(id)}, which is not on sale. It may have left, or been cancelled.`,
  );
}
