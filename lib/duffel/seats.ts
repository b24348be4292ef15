import type { SeatMap, SeatMapCabinRow } from '@duffel/api/types';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { World } from '@/lib/payments/orders/desk';
import { isOccupied, seatsOf } from '@/lib/services/checkin/aircraft';
import { aircraftOn, seatKey } from '@/lib/services/checkin/bought';
import { CURRENCY } from '@/lib/services/flights/fares/pricing';
import { passengersOf } from '@/lib/travel/passengers';
import { type FlightOrder, type Leg, takeOffsOf, tripOf } from '@/lib/travel/trip';
import { partId, type Traveller } from './records';
import { seatedIn } from './shapes';

/** Each take-off, with the seats of its cabin that are free. These are the seats that check-in has. */
async function seatingOf({ read, sandbox }: Omit<World, 'now'>, legs: Leg[]) {
  const takeOffs = takeOffsOf(legs);
  const sandboxId = sandbox.id;
  const chosen = await read.checkIn.findMany({
    where: { sandboxId, departure: { in: takeOffs.map(({ key }) => key) } },
  });
  // An order that was never paid for leaves its choices behind.
  const standing = await read.order.findMany({
    where: { sandboxId, state: { not: 'cancelled' }, reference: { in: chosen.map(({ pnr }) => pnr.slice(0, 6)) } },
    select: { reference: true },
  });
  const taken = chosen.filter(({ pnr }) => standing.some(({ reference }) => reference === pnr.slice(0, 6)));
  return takeOffs.map(({ leg, place, key, ...segment }) => {
    const aircraft = aircraftOn(segment);
    const free = seatsOf(aircraft)
      .filter((seat) => seat.cabin === leg.cabin && !isOccupied(sandbox.seed, segment.flight_number, seat))
      .map(({ seat_number }) => seat_number)
      .filter((number) => !taken.some(({ departure, seat }) => departure === key && seat === number));
    const cabins = aircraft.cabins.filter(({ cabin }) => cabin === leg.cabin);
    return { place, key, free, cabins, exits: aircraft.exit_rows };
  });
}

const serviceId = (offerId: string, place: number[], passenger: number, seat: string): string =>
  `${partId('ase', offerId, ...place, passenger)}_${seat}`;

export async function seatMaps(
  world: Omit<World, 'now'>,
  offerId: string,
  legs: Leg[],
  party: Traveller[],
): Promise<SeatMap[]> {
  return (await seatingOf(world, legs)).map(({ place, free, exits, cabins }) => {
    const servicesOf = (seat: string) =>
      (free.includes(seat) ? seatedIn(party) : []).map((one) => ({
        id: serviceId(offerId, place, party.indexOf(one), seat),
        passenger_id: one.id,
        total_amount: '0.00',
        total_currency: CURRENCY,
      }));
    const rowOf = (letters: string, row: number): SeatMapCabinRow => ({
      sections: letters.split(' ').map((section) => ({
        elements: [...section].map((letter) => ({
          type: 'seat',
          designator: row + letter,
          name: exits.includes(row) ? 'Exit row seat' : '',
          disclosures: [],
          available_services: servicesOf(row + letter),
        })),
      })),
    });
    return {
      id: partId('sea', offerId, ...place),
      slice_id: partId('sli', offerId, place[0]),
      segment_id: partId('seg', offerId, ...place),
      cabins: cabins.map(({ cabin, first_row, last_row, letters }) => ({
        ...{ deck: 0, cabin_class: cabin, wings: null, aisles: letters.split(' ').length - 1 },
        rows: Array.from({ length: last_row - first_row + 1 }, (_, at) => rowOf(letters, first_row + at)),
      })),
    };
  });
}

/** Gives a new order's passengers the seats that these services name, or refuses. */
export async function saveSeats(
  { db, sandbox }: UnitOfWork,
  order: FlightOrder,
  offerId: string,
  ids: string[],
): Promise<void> {
  if (ids.length === 0) return;
  const takeOffs = await seatingOf({ read: db, sandbox }, tripOf(order).legs);
  const used = new Set<string>();
  for (const id of ids) {
    const [passenger, seat] = [Number(id.split('_').at(-2)), id.split('_').at(-1) ?? ''];
    const takeOff = takeOffs.find(({ place }) => serviceId(offerId, place, passenger, seat) === id);
    const isSeated = (passengersOf(order)[passenger]?.type ?? 'infant') !== 'infant';
    const pnr = seatKey(order.reference ?? '', passenger, takeOff?.key ?? '');
    if (!takeOff?.free.includes(seat) || !isSeated || used.has(pnr) || used.has(takeOff.key + seat))
      throw new Refusal(
        'seat_unavailable',
        `The service ${quoted(id)} is not a free seat of this offer, or is a passenger's second.`,
      );
    used.add(pnr).add(takeOff.key + seat);
    await db.checkIn.createMany({
      data: { sandboxId: sandbox.id, pnr, departure: takeOff.key, seat, checkedIn: false },
    });
  }
}
