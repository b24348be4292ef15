import { z } from 'zod';
import { type ConsentRequest, describeOpened, openedConsent, requestConsent } from '@/lib/authority/consent/request';
import { invalidRequest } from '@/lib/base/refusals/invalid';
import type { SandboxRow } from '@/lib/db/client';
import { choiceField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import type { Booking } from './booking';
import { BOOKING_FROM_PERSON, BOOKING_REFUSALS, bookingInput, EXAMPLE_BOOKING, findBooking } from './bookings';
import { checkInRequest, seatAndCheckInRequest, seatRequest } from './consent-subjects';
import { requireFreeSeat, seatField } from './seats';
import { ASKING_TO_CHANGE_A_BOOKING } from './topics';

const input = z.object({
  action: choiceField('The tool that you want to call.', ['confirm_check_in', 'select_seat']),
  ...bookingInput.shape,
  seat_number: seatField(
    'The seat to move to, such as 12A. Needed for select_seat. With confirm_check_in, one approval covers both.',
  ).optional(),
});

function requestFor(
  { action, seat_number }: z.output<typeof input>,
  booking: Booking,
  sandbox: SandboxRow,
): ConsentRequest {
  if (action === 'select_seat') {
    if (seat_number !== undefined) return seatRequest(booking, requireFreeSeat(booking, sandbox, seat_number));
    throw invalidRequest(
      'seat_number is missing, and select_seat needs it.',
      'Add a seat from get_available_seats, such as "seat_number": "12A".',
    );
  }
  if (seat_number === undefined || seat_number === booking.seat) return checkInRequest(booking);
  return seatAndCheckInRequest(booking, requireFreeSeat(booking, sandbox, seat_number));
}

export const requestCheckinConsent = defineOperation({
  name: 'request_consent',
  title: 'Ask to check in or change seat',
  description:
    'Ask your person to approve a check-in, a change of seat, or both at once (confirm_check_in with a seat_number). Returns at ' +
    'once with a token that is inert until they approve, and an approval_url that is only for them. They have 120 seconds to ' +
    'decide, and you then have 120 seconds to act. Wait with get_consent_status, then pass the token to the tool that you ' +
    'named, with the same parameters. After a no, stop.',
  input,
  output: openedConsent,
  example: () => ({ action: 'confirm_check_in', ...EXAMPLE_BOOKING }),
  inputsFrom: { action: 'person', ...BOOKING_FROM_PERSON },
  authority: 'trusted',
  safety: 'change',
  effects: ASKING_TO_CHANGE_A_BOOKING,
  refusals: [...BOOKING_REFUSALS, 'seat_unknown', 'seat_unavailable', 'consent_limit_reached'],
  command: ['action', 'pnr', 'last_name', 'seat_number'],
  summarize: describeOpened,
  handle: (asked, call) =>
    call.conclude(async (unit) =>
      requestConsent(call, unit, requestFor(asked, await findBooking(call, unit.db, asked), unit.sandbox)),
    ),
});
