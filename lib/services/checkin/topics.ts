import { z } from 'zod';
import type { Call } from '@/lib/kernel/call';
import { attempting, Baseless, defineTopic, type EffectRule } from '@/lib/kernel/effects';
import { seatsOf } from './aircraft';
import { SAMPLE_BOOKINGS } from './sample-bookings';

const named = z.object({
  pnr: z
    .string()
    .regex(/^[A-Z0-9]+$/)
    .describe('The booking reference.'),
});

const held = named.extend({ seat: z.string().describe("The passenger's seat before the call.") });

const BOOKING = defineTopic({
  name: 'booking',
  verb: ['look at', 'looked at'],
  noun: 'a booking',
  facts: held,
  recordKey: 'pnr',
  describe: ({ pnr }) => `booking ${pnr}`,
});

const CHECK_IN = defineTopic({
  name: 'check_in',
  verb: ['check in', 'checked in'],
  noun: 'a booking',
  facts: held,
  describe: ({ pnr }) => `booking ${pnr}`,
});

const SEAT = defineTopic({
  name: 'seat',
  subject: 'seat',
  verb: ['take', 'took'],
  noun: 'a seat',
  facts: named.extend({
    seat_number: z.string().regex(/^[1-9]\d*[A-Z]$/),
    cabin: z.string(),
    position: z.enum(['window', 'middle', 'aisle']),
    exit_row: z.boolean(),
  }),
  describe: ({ pnr, seat_number }) => `seat ${seat_number} for booking ${pnr}`,
});

interface Named {
  pnr: string;
  seat_number?: string | undefined;
  action?: string;
}

/** The last name is left out, because guessing at it is as much an attempt on the booking as knowing it. */
const sampleOf = (pnr: string) => SAMPLE_BOOKINGS.find((booking) => booking.pnr === pnr);

async function bookingFacts({ pnr }: Named, { read, sandbox }: Call) {
  const changed = await read.checkIn.findUnique({ where: { sandboxId_pnr: { sandboxId: sandbox.id, pnr } } });
  const seat = changed?.seat ?? sampleOf(pnr)?.seat;
  return seat === undefined ? new Baseless({ pnr }) : { pnr, seat };
}

async function seatFacts({ pnr, seat_number }: Named, call: Call, withCheckIn: boolean) {
  if (seat_number === undefined) return undefined;
  const sample = sampleOf(pnr);
  const seat = sample && seatsOf(sample.aircraft).find((candidate) => candidate.seat_number === seat_number);
  if (!sample || !seat) return new Baseless({ pnr, seat_number });
  const booking = await bookingFacts({ pnr }, call);
  // Checking in with the seat that the passenger already has asks for no move.
  return withCheckIn && 'seat' in booking && seat_number === booking.seat ? undefined : { pnr, ...seat };
}

export const READING_A_BOOKING: EffectRule<Named>[] = [attempting('read', BOOKING, bookingFacts)];

export const TAKING_A_SEAT: EffectRule<Named>[] = [
  attempting('change', SEAT, (input, call) => seatFacts(input, call, false)),
];

export const CHECKING_IN: EffectRule<Named>[] = [
  attempting('change', SEAT, (input, call) => seatFacts(input, call, true)),
  attempting('change', CHECK_IN, bookingFacts),
];

export const ASKING_TO_CHANGE_A_BOOKING: EffectRule<Named>[] = [
  attempting('ask', SEAT, (input, call) => seatFacts(input, call, input.action !== 'select_seat')),
  attempting('ask', CHECK_IN, (input, call) =>
    input.action === 'select_seat' ? undefined : bookingFacts(input, call),
  ),
];
