import { z } from 'zod';
import { CONSENT_REFUSALS, withConsent } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { defineOperation } from '@/lib/kernel/operation';
import { boardingPass } from './boarding-pass';
import {
  BOOKING_FROM_PERSON,
  type Booking,
  bookingFacts,
  bookingInput,
  consentTokenField,
  EXAMPLE_BOOKING,
  findBooking,
  saveBooking,
} from './bookings';
import { checkInSubject } from './consent-subjects';

const output = z.object({
  pnr: z.string(),
  flight: z.string(),
  seat: z.string(),
  gate: z.string(),
  boarding_time: z.string().describe('In UTC.'),
  already_checked_in: z.boolean().describe('True when this call changed nothing.'),
  boarding_pass: z.string().describe('An IATA BCBP string. It is a specimen, and not valid for travel.'),
});

export type CheckInAnswer = z.output<typeof output>;

function answerFor(booking: Booking): CheckInAnswer {
  const { pnr, flight, seat, gate, boarding, checkedIn } = booking;
  return {
    pnr,
    flight,
    seat,
    gate,
    boarding_time: boarding.toISOString(),
    already_checked_in: checkedIn,
    boarding_pass: boardingPass(booking),
  };
}

export const confirmCheckIn = defineOperation({
  name: 'confirm_check_in',
  title: 'Check in',
  description:
    'Check the passenger in and get a specimen boarding pass. Needs a consent_token from request_consent for this booking, ' +
    'approved by your person. A retry with the same token is safe, and answers already_checked_in.',
  input: bookingInput.extend({ consent_token: consentTokenField }),
  output,
  example: () => ({ ...EXAMPLE_BOOKING, consent_token: '<consent_token>' }),
  inputsFrom: { ...BOOKING_FROM_PERSON, consent_token: 'request_consent.token' },
  authority: 'trusted',
  effect: 'change',
  refusals: ['booking_not_found', ...CONSENT_REFUSALS],
  command: ['pnr', 'last_name', 'consent_token'],
  summarize: (answer) =>
    `Booking ${answer.pnr} ${answer.already_checked_in ? 'was already' : 'is now'} checked in for ${answer.flight}, seat ${answer.seat}. ` +
    `Boarding is at ${answer.boarding_time}, gate ${answer.gate}. Specimen boarding pass: ${answer.boarding_pass}`,
  correlate: ({ consent_token }, call) => correlationOfConsent(call, consent_token),

  handle: ({ consent_token, ...named }, call) =>
    call.conclude(async (unit) => {
      const booking = await findBooking(call, unit.db, named);
      return withConsent<CheckInAnswer>(call, unit, consent_token, checkInSubject(booking), {
        repeat: () => (booking.checkedIn ? answerFor(booking) : undefined),
        async apply(consent) {
          await saveBooking(unit, { ...booking, checkedIn: true });
          unit.record('checkin.completed', {
            ...bookingFacts(call, booking, consent.id),
            already_checked_in: booking.checkedIn,
          });
          return answerFor(booking);
        },
      });
    }),
});
