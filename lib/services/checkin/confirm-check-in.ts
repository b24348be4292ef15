import { z } from 'zod';
import { CONSENT_REFUSALS, genuineConsent, withConsent } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { defineOperation } from '@/lib/kernel/operation';
import { boardingPass } from './boarding-pass';
import type { Booking } from './booking';
import {
  BOOKING_FROM_PERSON,
  BOOKING_REFUSALS,
  bookingFacts,
  bookingInput,
  consentTokenField,
  EXAMPLE_BOOKING,
  findBooking,
  saveBooking,
} from './bookings';
import { checkInSubject } from './consent-subjects';
import { describePlaces, placeSchema, viewPlace } from './places';
import { moveSeat, seatField } from './seats';
import { CHECKING_IN } from './topics';

const output = z.object({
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

export type CheckInAnswer = z.output<typeof output>;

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
  name: 'confirm_check_in',
  title: 'Check in',
  description:
    'Check the passenger in and get a specimen boarding pass. Needs a consent_token from request_consent for this booking, ' +
    'approved by your person. A retry with the same token is safe, and answers already_checked_in.',
  input: bookingInput.extend({
    consent_token: consentTokenField,
    seat_number: seatField('The seat to move to as well, when the consent names one.').optional(),
  }),
  output,
  example: () => ({ ...EXAMPLE_BOOKING, consent_token: '<consent_token>' }),
  inputsFrom: { ...BOOKING_FROM_PERSON, consent_token: 'request_consent.token' },
  authority: 'trusted',
  safety: 'change',
  effects: CHECKING_IN,
  refusals: [...BOOKING_REFUSALS, ...CONSENT_REFUSALS, 'seat_unavailable'],
  command: ['pnr', 'last_name', 'consent_token', 'seat_number'],
  summarize: (answer) =>
    `Booking ${answer.pnr} ${answer.already_checked_in ? 'was already' : 'is now'} checked in for ${answer.flight}, seat ${answer.seat}. ` +
    `Boarding is at ${answer.boarding_time}, gate ${answer.gate}. ${describePlaces('Still to check in', answer.waiting)}Specimen boarding pass: ${answer.boarding_pass}`,
  correlate: ({ consent_token }, call) => correlationOfConsent(call, consent_token),

  handle: ({ consent_token, seat_number, ...named }, call) =>
    call.conclude(async (unit) => {
      const booking = await findBooking(call, unit.db, { ...named, consent_token });
      // Naming the seat that the passenger already has asks for no move, unless the approval was for one.
      const { parameters } = await genuineConsent(call, unit, consent_token);
      const isMove = seat_number !== booking.seat || 'seat_number' in JSON.parse(parameters);
      const subject = checkInSubject(booking, isMove ? seat_number : undefined);
      const isSeated = seat_number === undefined || seat_number === booking.seat;
      return withConsent<CheckInAnswer>(call, unit, consent_token, subject, {
        repeat: () => (booking.checkedIn && isSeated ? answerFor(booking) : undefined),
        async apply({ id }) {
          const seated = isSeated ? booking : await moveSeat(call, unit, booking, seat_number, id);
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
