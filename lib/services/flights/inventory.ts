import { counted } from '@/lib/base/counted';
import { Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { LineItem } from '@/lib/payments/orders/order';
import { marketOf } from '@/lib/sandbox/market';
import { endsOf, routeOf, wallTime } from '@/lib/travel/itinerary';
import { type Cabin, cabinName, type Leg, type StoredTrip, seatsFor, tripOf } from '@/lib/travel/trip';
import { MAX_SEATS } from './request';

/** How many seats are put on sale at a time on a flight that never sells out. */
const BLOCK = 120;

export const seatsLeft = (capacity: number | null, taken: number): number =>
  capacity === null ? MAX_SEATS + BLOCK - (taken % BLOCK) : Math.max(0, capacity - taken);

/** How many seats are held or sold on each of these flights, in one cabin. */
export async function seatsTaken(
  read: Reader,
  sandboxId: string,
  flights: string[],
  cabin: Cabin,
): Promise<Map<string, number>> {
  const rows = await read.flightCabin.findMany({ where: { sandboxId, cabin, flight: { in: flights } } });
  return new Map(rows.map(({ flight, taken }) => [flight, taken]));
}

export function tooFewSeats({ itinerary, cabin }: Pick<Leg, 'itinerary' | 'cabin'>, seats: number): Refusal {
  const flight = `${routeOf(itinerary)} of ${wallTime(endsOf(itinerary).departs_at)}`;
  return new Refusal(
    'flight_unavailable',
    `The flight ${flight} does not have ${counted(seats, 'seat')} left in ${cabinName(cabin)}.`,
  );
}

export const isSameCabin = (one: Pick<Leg, 'flight' | 'cabin'>, other: Pick<Leg, 'flight' | 'cabin'>): boolean =>
  one.flight === other.flight && one.cabin === other.cabin;

function legsBeyond(items: LineItem<StoredTrip>[], kept: LineItem<StoredTrip>[]): Leg[] {
  const others = kept.length > 0 ? tripOf({ items: kept }).legs : [];
  return tripOf({ items }).legs.filter((leg) => !others.some((other) => isSameCabin(leg, other)));
}

/** Holds the seats that `wanted` needs beyond `kept`, or refuses. */
export async function takeSeats(
  unit: UnitOfWork,
  wanted: LineItem<StoredTrip>[],
  kept: LineItem<StoredTrip>[],
): Promise<void> {
  const seats = seatsFor(tripOf({ items: wanted }));
  for (const leg of legsBeyond(wanted, kept)) {
    const upset = marketOf(unit.sandbox).flights?.[leg.flight] ?? 0;
    if (upset === 'cancelled')
      throw new Refusal('flight_unavailable', `The airline has cancelled the flight ${leg.id}.`);
    if (upset !== (leg.movedMinutes ?? 0)) {
      throw new Refusal('flight_unavailable', `The airline has moved the flight ${leg.id} since it was quoted.`, {
        hint: 'List the flights again for its new times.',
      });
    }
    const key = { sandboxId: unit.sandbox.id, flight: leg.flight, cabin: leg.cabin };
    const { taken } = await unit.db.flightCabin.upsert({
      where: { sandboxId_flight_cabin: key },
      create: { ...key, taken: seats },
      update: { taken: { increment: seats } },
    });
    // Refusing rolls the count back.
    if (leg.capacity !== null && taken > leg.capacity) throw tooFewSeats(leg, seats);
  }
}

/** Frees the seats that `held` has beyond `kept`. */
export async function freeSeats(
  unit: UnitOfWork,
  held: LineItem<StoredTrip>[],
  kept: LineItem<StoredTrip>[],
): Promise<void> {
  for (const { flight, cabin } of legsBeyond(held, kept)) {
    await unit.db.flightCabin.updateMany({
      where: { sandboxId: unit.sandbox.id, flight, cabin },
      data: { taken: { decrement: seatsFor(tripOf({ items: held })) } },
    });
  }
}
