import type { z } from 'zod';
import { Refusal } from '@/lib/base/refusal';
import type { SandboxRow } from '@/lib/db/client';
import { codeField } from '@/lib/kernel/input/fields';
import { marketOf } from '@/lib/sandbox/market';
import { isOccupied, type Seat, seatsOf } from './aircraft';
import type { Booking } from './booking';
import { ON_A_LAP } from './bought';

/** A boarding pass writes 14A as 014A, and people write 14-A. */
const SEAT_PADDING = /^0+(?=[1-9])|\s+|(?<=\d\s?)-/g;

export const seatField = (description: string): z.ZodString =>
  codeField(description, /^\d{1,3}[A-Z]$/, 'a row and a letter, such as "12A"', 20, SEAT_PADDING);

export function freeSeats(booking: Booking, sandbox: SandboxRow): Seat[] {
  const justTaken = marketOf(sandbox).takenSeats[booking.pnr] ?? [];
  const { bought } = booking;
  if (booking.seat === ON_A_LAP) return [];
  return seatsOf(booking.aircraft).filter(
    (seat) =>
      seat.cabin === (bought?.cabin ?? seat.cabin) &&
      ![booking.seat, ...justTaken, ...(bought?.takenSeats ?? [])].includes(seat.seat_number) &&
      (seat.seat_number === booking.firstSeat || !isOccupied(sandbox.seed, booking.flight, seat)),
  );
}

export function requireFreeSeat(booking: Booking, sandbox: SandboxRow, seatNumber: string): Seat {
  const isWanted = (seat: Seat): boolean => seat.seat_number === seatNumber;
  const free = freeSeats(booking, sandbox);
  const seat = free.find(isWanted);
  if (seat) return seat;

  if (booking.seat === ON_A_LAP)
    throw new Refusal('seat_unavailable', "An infant travels on an adult's lap.", {
      hint: "Move the adult's seat instead.",
    });
  if (seatNumber === booking.seat) {
    throw new Refusal('seat_unavailable', `The passenger already has seat ${seatNumber}.`, {
      hint: 'There is nothing to change.',
    });
  }
  const distance = ({ seat_number }: Seat): number =>
    Math.abs(Number.parseInt(seat_number, 10) - Number.parseInt(seatNumber, 10));
  const nearest = free
    .toSorted((a, b) => distance(a) - distance(b))
    .slice(0, 5)
    .map(({ seat_number }) => seat_number)
    .join(', ');
  const wanted = seatsOf(booking.aircraft).find(isWanted);
  const instead = `The nearest free seats are ${nearest}.`;
  if (!wanted) throw new Refusal('seat_unknown', `${booking.flight} has no seat ${seatNumber}. ${instead}`);
  const isOtherCabin = booking.bought && wanted.cabin !== booking.bought.cabin;
  const why = isOtherCabin ? 'in another cabin than the one that was bought' : 'taken';
  throw new Refusal('seat_unavailable', `Seat ${seatNumber} on ${booking.flight} is ${why}. ${instead}`);
}
