import { z } from 'zod';
import { CONSENT_REFUSALS, genuineConsent, withConsent } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { type Call, type CallUnit, factsOfCaller } from '@/lib/kernel/call';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import type { UnitOfWork } from '@/lib/ledger/append';
import { EXAMPLE_SEAT } from './aircraft';
import { boardingPass } from './boarding-pass';
import { type Booking, describePlaces, placeSchema, viewPlace } from './booking';
import { BOOKING_FROM_PERSON, BOOKING_REFUSALS, bookingInput, EXAMPLE_BOOKING, findBooking } from './bookings';
import { checkInSubject, seatSubject } from './consent-subjects';
import { requireFreeSeat, seatField } from './seats';
import { CHECKING_IN, TAKING_A_SEAT } from './topics';

const consentTokenField = idField('The token from request_consent. It works only once your person has approved.');

const UNDER_CONSENT = {
  authority: 'trusted',
  refusals: [...BOOKING_REFUSALS, ...CONSENT_REFUSALS, 'seat_unavailable'],
  correlate: ({ consent_token }: { consent_token: string }, call: Call) => correlationOfConsent(call, consent_token),
} as const;

async function saveBooking(unit: UnitOfWork, { key: pnr, seat, checkedIn, bought }: Booking): Promise<void> {
  const key = { sandboxId: unit.sandbox.id, pnr };
  await unit.db.checkIn.upsert({
    where: { sandboxId_pnr: key },
    create: { ...key, seat, checkedIn, departure: bought?.departure },
    update: { seat, checkedIn },
  });
}

function bookingFacts(call: Call, booking: Booking, consentId: string) {
  const key = call.vault.keyedHash('booking', `${call.sandbox.id} ${booking.pnr}`);
  return { consent_id: consentId, booking: key, flight: booking.flight, ...factsOfCaller(call.caller) };
}

/** Moves the passenger under an approval that this unit has spent, and returns the booking as it then is. */
async function moveSeat(unit: CallUnit, booking: Booking, seatNumber: string, consentId: string): Promise<Booking> {
  requireFreeSeat(booking, unit.sandbox, seatNumber);
  const moved = { ...booking, seat: seatNumber };
  await saveBooking(unit, moved);
  unit.record('seat.selected', {
    ...bookingFacts(unit.call, booking, consentId),
    seat_number: seatNumber,
    previous_seat: booking.seat,
  });
  return moved;
}

const checkInAnswer = z.object({
  pnr: z.string(),
  passenger: z.string(),
  flight: z.string(),
  seat: z.string(),
  gate: z.string(),
  boarding_time: z.string().describe('In UTC.'),
  already_checked_in: z.boolean().describe('True when the passenger was checked in before this call.'),
  boarding_pass: z.string().describe('An IATA BCBP string. It is a specimen, and not valid for travel.'),
  waiting: z
    .array(placeSchema)
    .describe('For an order: who has yet to check in, on the flights that are open.')
    .optional(),
});

export type CheckInAnswer = z.output<typeof checkInAnswer>;

function answerFor(booking: Booking): CheckInAnswer {
  const { pnr, passenger, flight, seat, gate, boarding, checkedIn } = booking;
  return {
    pnr,
    passenger,
    flight,
    seat,
    gate,
    boarding_time: boarding.toISOString(),
    already_checked_in: checkedIn,
    boarding_pass: boardingPass(booking),
    waiting: booking.bought?.open.filter((other) => !other.checkedIn && other.key !== booking.key).map(viewPlace),
  };
}

export const confirmCheckIn = defineOperation({
  ...UNDER_CONSENT,
  name: 'confirm_check_in',
  title: 'Check in',
  description:
    'Check the passenger in and get a specimen boarding pass. Needs a consent_token from request_consent for this booking, ' +
    'approved by your person. A retry with the same token is safe, and answers already_checked_in.',
  input: bookingInput.extend({
    consent_token: consentTokenField,
    seat_number: seatField('The seat to move to as well, when the consent names one.').optional(),
  }),
  output: checkInAnswer,
  example: () => ({ ...EXAMPLE_BOOKING, consent_token: '<consent_token>' }),
  inputsFrom: { ...BOOKING_FROM_PERSON, consent_token: 'request_consent.token' },
  safety: 'change',
  effects: CHECKING_IN,
  command: ['pnr', 'last_name', 'consent_token', 'seat_number'],
  summarize: (answer) =>
    `Booking ${answer.pnr} ${answer.already_checked_in ? 'was already' : 'is now'} checked in for ${answer.flight}, seat ${answer.seat}. ` +
    `Boarding is at ${answer.boarding_time}, gate ${answer.gate}. ${describePlaces('Still to check in', answer.waiting)}Specimen boarding pass: ${answer.boarding_pass}`,

  handle: ({ consent_token, seat_number, ...named }, call) =>
    call.conclude(async (unit) => {
      const booking = await findBooking(call, unit.db, { ...named, consent_token });
      // Naming the seat that the passenger already has asks for no move, unless the approval was for one.
      const { parameters } = await genuineConsent(unit, consent_token);
      const isMove = seat_number !== booking.seat || 'seat_number' in JSON.parse(parameters);
      const subject = checkInSubject(booking, isMove ? seat_number : undefined);
      const isSeated = seat_number === undefined || seat_number === booking.seat;
      return withConsent<CheckInAnswer>(unit, consent_token, subject, {
        repeat: () => (booking.checkedIn && isSeated ? answerFor(booking) : undefined),
        async apply({ id }) {
          const seated = isSeated ? booking : await moveSeat(unit, booking, seat_number, id);
          await saveBooking(unit, { ...seated, checkedIn: true });
          unit.record('checkin.completed', {
            ...bookingFacts(call, booking, id),
            already_checked_in: booking.checkedIn,
          });
          return answerFor(seated);
        },
      });
    }),
});

const seatAnswer = z.object({
  pnr: z.string(),
  seat_number: z.string(),
  previous_seat: z.string(),
  boarding_pass: z.string().describe('A new specimen pass, when the passenger had already checked in.').optional(),
});

export const selectSeat = defineOperation({
  ...UNDER_CONSENT,
  name: 'select_seat',
  title: 'Change seat',
  description:
    'Move the passenger to another seat, before or after check-in. Needs a consent_token from request_consent for this very ' +
    'seat, approved by your person. A retry with the same token is safe and never moves the passenger again.',
  input: bookingInput.extend({
    seat_number: seatField('The seat that was approved, such as 12A.'),
    consent_token: consentTokenField,
  }),
  output: seatAnswer,
  example: () => ({ ...EXAMPLE_BOOKING, seat_number: EXAMPLE_SEAT, consent_token: '<consent_token>' }),
  inputsFrom: {
    ...BOOKING_FROM_PERSON,
    seat_number: 'get_available_seats.seats.seat_number',
    consent_token: 'request_consent.token',
  },
  safety: 'destructive',
  effects: TAKING_A_SEAT,
  command: ['pnr', 'last_name', 'seat_number', 'consent_token'],
  summarize: ({ pnr, seat_number, previous_seat }) =>
    `Booking ${pnr} moved from seat ${previous_seat} to seat ${seat_number}.`,

  handle: ({ seat_number, consent_token, ...named }, call) =>
    call.conclude(async (unit) => {
      const booking = await findBooking(call, unit.db, { ...named, consent_token });
      return withConsent<z.output<typeof seatAnswer>>(unit, consent_token, seatSubject(booking, seat_number), {
        repeat: (first) => (booking.seat === seat_number ? first : undefined),
        async apply(consent) {
          const moved = await moveSeat(unit, booking, seat_number, consent.id);
          const pass = moved.checkedIn && { boarding_pass: boardingPass(moved) };
          return { pnr: booking.pnr, seat_number, previous_seat: booking.seat, ...pass };
        },
      });
    }),
});
