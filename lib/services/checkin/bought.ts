import { HOUR_MS } from '@/lib/base/clock';
import { seededRandom } from '@/lib/base/random';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import type { World } from '@/lib/payments/orders/desk';
import { MINUTE_MS, type Segment } from '@/lib/travel/itinerary';
import { comparableName, fullName, type Passenger, passengersOf } from '@/lib/travel/passengers';
import { CHECK_IN_HOURS, type FlightOrder, type TakeOff, takeOffsOf, tripOf } from '@/lib/travel/trip';
import { AIRCRAFT, type Aircraft, isOccupied, seatsOf } from './aircraft';
import type { Booking } from './booking';

/** Stands for the seat of an infant, who has none. */
export const ON_A_LAP = 'INF';
const LONG_HAUL_MINUTES = 6 * 60;
const BOARDING_MINUTES = 40;

/** Which passenger of an order is meant, on which flight. */
export interface Whom {
  last_name: string;
  first_name?: string | undefined;
  flight?: string | undefined;
}

const leavesAt = ({ departs_at }: Segment): number => Date.parse(departs_at);
const opensAt = (segment: Segment): number => leavesAt(segment) - CHECK_IN_HOURS * HOUR_MS;

export const aircraftOn = (segment: Segment): Aircraft =>
  Date.parse(segment.arrives_at) - leavesAt(segment) > LONG_HAUL_MINUTES * MINUTE_MS
    ? AIRCRAFT.longRange
    : AIRCRAFT.midRange;

/** Where the seat of an order's passenger is stored, by their place in it. */
export const seatKey = (pnr: string, place: number, departure: string): string => `${pnr}/${place}/${departure}`;

function whyShut(takeOff: TakeOff, now: Date): Refusal | undefined {
  const flight = `${takeOff.flight_number} from ${takeOff.origin} to ${takeOff.destination}`;
  if (takeOff.leg.disruption === 'cancelled') {
    return new Refusal('check_in_closed', `The airline has cancelled ${flight}.`, {
      hint: 'A refund of what has not been flown, or a free change, is due. Read the order with get_order, and tell your person.',
    });
  }
  if (now.getTime() >= leavesAt(takeOff))
    return new Refusal('check_in_closed', `${flight} left at ${takeOff.departs_at}.`);
  if (now.getTime() >= opensAt(takeOff)) return undefined;
  return new Refusal(
    'check_in_not_open',
    `Check-in for ${flight} opens at ${new Date(opensAt(takeOff)).toISOString()}, ${CHECK_IN_HOURS} hours before it leaves. ` +
      `It is now ${now.toISOString()} in this sandbox.`,
  );
}

/** The flights that are meant and open. Refuses when there is none, for the reason of the next. */
function openTakeOffs(all: TakeOff[], flight: string | undefined, now: Date): TakeOff[] {
  const meant = all.filter(({ flight_number }) => (flight ?? flight_number) === flight_number);
  const next = meant.find((takeOff) => leavesAt(takeOff) > now.getTime()) ?? meant.at(-1);
  if (!next) {
    const numbers = all.map(({ flight_number }) => flight_number).join(', ');
    throw invalidRequest(`flight is ${quoted(flight)}, but this booking's flights are ${numbers}.`);
  }
  const shut = whyShut(next, now);
  if (shut) throw shut;
  return meant.filter((takeOff) => !whyShut(takeOff, now));
}

/** The seats that a party is given until it chooses: together where it can be, and never one that someone has chosen. */
function givenSeats(seed: string, pnr: string, takeOff: TakeOff, count: number, chosen: string[]): string[] {
  const cabin = seatsOf(aircraftOn(takeOff)).filter((seat) => seat.cabin === takeOff.leg.cabin && !seat.exit_row);
  const from = seededRandom(pnr, takeOff.key).integer(0, cabin.length - 1);
  const turned = [...cabin.slice(from), ...cabin.slice(0, from)];
  const isFree = (seat: (typeof cabin)[number]): boolean => !isOccupied(seed, takeOff.flight_number, seat);
  const order = [...turned.filter(isFree), ...turned.filter((seat) => !isFree(seat))].map((seat) => seat.seat_number);
  const spare = order.slice(count).filter((seat) => !chosen.includes(seat));
  return order.slice(0, count).map((seat) => (chosen.includes(seat) ? (spare.shift() ?? seat) : seat));
}

async function bookingsOn(
  { read, sandbox }: World,
  pnr: string,
  party: Passenger[],
  takeOff: TakeOff,
): Promise<Booking[]> {
  const rows = await read.checkIn.findMany({ where: { sandboxId: sandbox.id, departure: takeOff.key } });
  const aircraft = aircraftOn(takeOff);
  const seated = party.filter(({ type }) => type !== 'infant');
  const chosen = rows.map(({ seat }) => seat);
  const given = givenSeats(sandbox.seed, pnr, takeOff, seated.length, chosen);
  const gate = seededRandom(sandbox.seed, takeOff.key);
  const common = {
    ...{ pnr, aircraft, flight: takeOff.flight_number, origin: takeOff.origin, destination: takeOff.destination },
    gate: `${gate.pick(['A', 'B', 'C', 'D'])}${gate.integer(1, 48)}`,
    zone: `UTC${takeOff.departs_at.slice(19).replace('Z', '')}`,
    departure: new Date(takeOff.departs_at),
    boarding: new Date(leavesAt(takeOff) - BOARDING_MINUTES * MINUTE_MS),
  };
  const places = party.map((passenger, at) => {
    const key = seatKey(pnr, at, takeOff.key);
    const row = rows.find((one) => one.pnr === key);
    return {
      passenger,
      key,
      seat: row?.seat ?? given[seated.indexOf(passenger)] ?? ON_A_LAP,
      checkedIn: row?.checkedIn ?? false,
    };
  });
  const takenSeats = [...chosen, ...places.map(({ seat }) => seat)];
  return places.map(({ passenger, ...place }) => ({
    ...common,
    ...place,
    firstName: passenger.given_name,
    lastName: passenger.family_name,
    passenger: fullName(passenger),
    firstSeat: place.seat,
    bought: {
      departure: takeOff.key,
      localDate: takeOff.departs_at.slice(0, 10),
      cabin: takeOff.leg.cabin,
      takenSeats,
      open: [],
    },
  }));
}

/**
 * One passenger of an order on one flight: the first that fits or, with `prefersWaiting`, the first who has yet to check in.
 * Nothing when no passenger has that last name. Refuses when check-in is not open.
 */
export async function boughtBooking(
  world: World,
  order: FlightOrder,
  { last_name, first_name, flight }: Whom,
  prefersWaiting: boolean,
): Promise<Booking | undefined> {
  const party = passengersOf(order);
  const family = party.filter(({ family_name }) => comparableName(family_name) === comparableName(last_name));
  if (family.length === 0 || ['held', 'reserved'].includes(order.state) || order.reference === null) return undefined;
  if (order.state === 'cancelled') throw new Refusal('check_in_closed', `Booking ${order.reference} is cancelled.`);

  const meant = family.filter(
    ({ given_name }) => comparableName(first_name ?? given_name) === comparableName(given_name),
  );
  if (meant.length === 0) {
    const names = family.map(({ given_name }) => quoted(given_name)).join(', ');
    throw invalidRequest(`first_name is ${quoted(first_name)}, but with that last name this booking has ${names}.`);
  }
  const takeOffs = takeOffsOf(tripOf(order).legs);
  const wanted = openTakeOffs(takeOffs, flight, world.now);
  const [open, fitting]: [Booking[], Booking[]] = [[], []];
  for (const takeOff of takeOffs.filter((one) => !whyShut(one, world.now))) {
    const bookings = await bookingsOn(world, order.reference, party, takeOff);
    open.push(...bookings);
    if (wanted.includes(takeOff)) fitting.push(...bookings.filter((_, at) => meant.some((one) => one === party[at])));
  }
  const found = (prefersWaiting ? fitting.find(({ checkedIn }) => !checkedIn) : undefined) ?? fitting[0];
  return found?.bought && { ...found, bought: { ...found.bought, open } };
}
