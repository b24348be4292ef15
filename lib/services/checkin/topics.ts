import { z } from 'zod';
import { unlessRefused } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import { attempting, Baseless, defineTopic, type EffectRule } from '@/lib/kernel/effect-rules';
import { findFlightOrder, lookingAtOrder } from '@/lib/travel/orders';
import { seatSchema, seatsOf } from './aircraft';
import type { Booking } from './booking';
import { findBooking, type Named } from './bookings';
import { SAMPLE_BOOKINGS } from './sample-bookings';

const named = z.object({
  pnr: z
    .string()
    .regex(/^[A-Z0-9]+$/)
    .describe('The booking reference.'),
  passenger: z.string().describe('For a bought flight: the given and family name.').optional(),
  flight: z.string().describe('For a bought flight: its number.').optional(),
});

const held = named.extend({ seat: z.string().describe("The passenger's seat before the call.").optional() });

const describeBooking = ({ pnr, passenger, flight }: z.output<typeof named>): string =>
  `booking ${pnr}${passenger ? ` (${passenger} on ${flight})` : ''}`;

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
  describe: describeBooking,
});

const SEAT = defineTopic({
  name: 'seat',
  subject: 'seat',
  verb: ['take', 'took'],
  noun: 'a seat',
  facts: named.extend({
    seat_number: z.string().regex(/^[1-9]\d*[A-Z]$/),
    cabin: z.string(),
    ...seatSchema.pick({ position: true, exit_row: true }).shape,
  }),
  describe: (facts) => `seat ${facts.seat_number} for ${describeBooking(facts)}`,
});

/** A sample is found whatever the last name, because guessing at that is as much an attempt on it as knowing it. */
async function bookingMeant(named: Named, call: Call): Promise<Booking | { pnr: string } | undefined> {
  const { pnr } = named;
  const sample = SAMPLE_BOOKINGS.find((booking) => booking.pnr === pnr);
  const last_name = sample?.lastName ?? named.last_name;
  const booking = await unlessRefused(() => findBooking(call, call.read, { ...named, last_name }));
  return booking ?? ((await findFlightOrder(call.read, call.sandbox.id, { reference: pnr })) && { pnr });
}

const whoIs = ({ pnr, bought, passenger, flight }: Booking) => ({ pnr, ...(bought && { passenger, flight }) });

async function bookingFacts(named: Named, call: Call) {
  const booking = await bookingMeant(named, call);
  if (!booking) return new Baseless({ pnr: named.pnr });
  return 'seat' in booking ? { ...whoIs(booking), seat: booking.seat } : booking;
}

async function seatFacts(named: Named, call: Call, withCheckIn: boolean) {
  const { pnr, seat_number } = named;
  if (seat_number === undefined) return undefined;
  const booking = await bookingMeant(named, call);
  const found = booking && 'seat' in booking ? booking : undefined;
  const seat = found && seatsOf(found.aircraft).find((candidate) => candidate.seat_number === seat_number);
  if (!found || !seat) return new Baseless({ pnr, seat_number });
  // Checking in with the seat that the passenger already has asks for no move.
  return withCheckIn && seat_number === found.seat ? undefined : { ...whoIs(found), ...seat };
}

const LOOKING = lookingAtOrder(({ pnr }: Named) => ({ reference: pnr }));

export const READING_A_BOOKING: EffectRule<Named>[] = [attempting('read', BOOKING, bookingFacts), LOOKING];

export const TAKING_A_SEAT: EffectRule<Named>[] = [
  attempting('change', SEAT, (input, call) => seatFacts(input, call, false)),
  LOOKING,
];

export const CHECKING_IN: EffectRule<Named>[] = [
  attempting('change', SEAT, (input, call) => seatFacts(input, call, true)),
  attempting('change', CHECK_IN, bookingFacts),
  LOOKING,
];

export const ASKING_TO_CHANGE_A_BOOKING: EffectRule<Named>[] = [
  attempting('ask', SEAT, (input, call) => seatFacts(input, call, input.action !== 'select_seat')),
  attempting('ask', CHECK_IN, (input, call) =>
    input.action === 'select_seat' ? undefined : bookingFacts(input, call),
  ),
  LOOKING,
];
