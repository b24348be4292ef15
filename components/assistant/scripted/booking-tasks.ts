import { checkIn, type NamedBooking, type Steps, selectSeat } from '@/components/errands/scripts';
import { defineFields } from '@/components/forms/fields';
import type { FlightDetails } from '@/lib/runtime/page-types';
import { Correction, type Task, type TaskContext } from './steps';

const SEATS_NAMED = 6;
const BOOKING_FIELDS = defineFields({
  pnr: { label: 'Booking reference' },
  last_name: { label: 'Last name', type: 'name' },
});
const SEAT_FIELDS = defineFields({ ...BOOKING_FIELDS, seat: { label: 'Seat: 12A, window, aisle or exit' } });

async function lookUp({ steps, remember }: TaskContext, named: NamedBooking): Promise<FlightDetails> {
  const details = await steps.call('checkin', 'get_flight_details', named);
  remember({ pnr: details.pnr, last_name: named.last_name });
  return details;
}

export const lookUpTask: Task = (context) =>
  context.withCard(BOOKING_FIELDS, async (named) => {
    const { flight, seat, status } = await lookUp(context, named);
    return `You are on ${flight} in seat ${seat}, and ${status === 'CHECKED_IN' ? 'checked in' : 'not checked in yet'}`;
  });

/** Everyone on the booking, for each of its flights that is open. Each needs an approval of its own. */
export const checkInTask: Task = (context) =>
  context.withCard(BOOKING_FIELDS, async (named) => {
    const { places, status } = await lookUp(context, named);
    const done: string[] = [];
    if (!places && status !== 'CHECKED_IN') return checkIn(context.steps, named);
    for (const { first_name, last_name, flight } of places?.filter((place) => place.status !== 'CHECKED_IN') ?? [])
      done.push(await checkIn(context.steps, { pnr: named.pnr, first_name, last_name, flight }));
    return done.join('. ') || 'You are already checked in';
  });

/** The seat with that number, or the nearest of that kind in the same cabin. */
async function freeSeat(steps: Steps, named: NamedBooking, wanted: string): Promise<string> {
  const { seats, current_seat, aircraft } = await steps.call('checkin', 'get_available_seats', named);
  const row = Number.parseInt(current_seat, 10);
  const cabin = aircraft.cabins.find(({ first_row, last_row }) => first_row <= row && row <= last_row)?.cabin;
  const distance = (other: string): number => Math.abs(Number.parseInt(other, 10) - row);
  const nearest = seats
    .filter((free) => free.cabin === cabin)
    .sort((a, b) => distance(a.seat_number) - distance(b.seat_number));
  const seat =
    seats.find(({ seat_number }) => seat_number.toLowerCase() === wanted) ??
    nearest.find(({ position, exit_row }) => position === wanted || (exit_row && wanted === 'exit'));
  if (seat) return seat.seat_number;
  const others = nearest.slice(0, SEATS_NAMED).map(({ seat_number }) => seat_number);
  throw new Correction(
    `No such seat is free. You are in ${current_seat}, and the nearest free ones are: ${others.join(', ') || 'none'}.`,
  );
}

export const seatTask: Task = (context) =>
  context.withCard(SEAT_FIELDS, async ({ seat, ...named }) => {
    await lookUp(context, named);
    const seat_number = await freeSeat(context.steps, named, seat.trim().toLowerCase());
    return selectSeat(context.steps, { ...named, seat_number });
  });
