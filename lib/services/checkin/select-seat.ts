import { z } from 'zod';
import { CONSENT_REFUSALS, withConsent } from '@/lib/authority/consent/spend';
import { correlationOfConsent } from '@/lib/authority/consent/token';
import { defineOperation } from '@/lib/kernel/operation';
import { EXAMPLE_SEAT } from './aircraft';
import { boardingPass } from './boarding-pass';
import {
  BOOKING_FROM_PERSON,
  BOOKING_REFUSALS,
  bookingInput,
  consentTokenField,
  EXAMPLE_BOOKING,
  findBooking,
} from './bookings';
import { seatSubject } from './consent-subjects';
import { moveSeat, seatField } from './seats';
import { TAKING_A_SEAT } from './topics';

const output = z.object({
  pnr: z.string(),
  seat_number: z.string(),
  previous_seat: z.string(),
  boarding_pass: z.string().describe('A new specimen pass, when the passenger had already checked in.').optional(),
});

export type SeatAnswer = z.output<typeof output>;

export const selectSeat = defineOperation({
  name: 'select_seat',
  title: 'Change seat',
  description:
    'Move the passenger to another seat, before or after check-in. Needs a consent_token from request_consent for this very ' +
    'seat, approved by your person. A retry with the same token is safe and never moves the passenger again.',
  input: bookingInput.extend({
    seat_number: seatField('The seat that was approved, such as 12A.'),
    consent_token: consentTokenField,
  }),
  output,
  example: () => ({ ...EXAMPLE_BOOKING, seat_number: EXAMPLE_SEAT, consent_token: '<consent_token>' }),
  inputsFrom: {
    ...BOOKING_FROM_PERSON,
    seat_number: 'get_available_seats.seats.seat_number',
    consent_token: 'request_consent.token',
  },
  authority: 'trusted',
  safety: 'destructive',
  effects: TAKING_A_SEAT,
  refusals: [...BOOKING_REFUSALS, ...CONSENT_REFUSALS, 'seat_unavailable'],
  command: ['pnr', 'last_name', 'seat_number', 'consent_token'],
  summarize: ({ pnr, seat_number, previous_seat }) =>
    `Booking ${pnr} moved from seat ${previous_seat} to seat ${seat_number}.`,
  correlate: ({ consent_token }, call) => correlationOfConsent(call, consent_token),

  handle: ({ seat_number, consent_token, ...named }, call) =>
    call.conclude(async (unit) => {
      const booking = await findBooking(call, unit.db, { ...named, consent_token });
      return withConsent<SeatAnswer>(call, unit, consent_token, seatSubject(booking, seat_number), {
        repeat: (first) => (booking.seat === seat_number ? first : undefined),
        async apply(consent) {
          const moved = await moveSeat(call, unit, booking, seat_number, consent.id);
          const pass = moved.checkedIn && { boarding_pass: boardingPass(moved) };
          return { pnr: booking.pnr, seat_number, previous_seat: booking.seat, ...pass };
        },
      });
    }),
});
