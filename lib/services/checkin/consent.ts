import { z } from 'zod';
import {
  awaitDecision,
  describeOpened,
  describeStatus,
  openedConsent,
  requestConsent,
  waitSecondsField,
} from '@/lib/authority/consent/request';
import { CONSENT_STATUSES, statusOf } from '@/lib/authority/consent/view';
import { invalidRequest } from '@/lib/base/refusal';
import { choiceField, idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { BOOKING_FROM_PERSON, BOOKING_REFUSALS, bookingInput, EXAMPLE_BOOKING, findBooking } from './bookings';
import { checkInRequest, seatRequest } from './consent-subjects';
import { requireFreeSeat, seatField } from './seats';
import { ASKING_TO_CHANGE_A_BOOKING } from './topics';

const input = z.object({
  action: choiceField('The tool that you want to call.', ['confirm_check_in', 'select_seat']),
  ...bookingInput.shape,
  seat_number: seatField(
    'The seat to move to, such as 12A. Needed for select_seat. With confirm_check_in, one approval covers both.',
  ).optional(),
});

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
    call.conclude(async (unit) => {
      const { action, seat_number } = asked;
      const booking = await findBooking(call, unit.db, asked);
      const isMove = seat_number !== undefined && (action === 'select_seat' || seat_number !== booking.seat);
      const seat = isMove ? requireFreeSeat(booking, unit.sandbox, seat_number) : undefined;
      if (action === 'confirm_check_in') return requestConsent(unit, checkInRequest(booking, seat));
      if (seat) return requestConsent(unit, seatRequest(booking, seat));
      throw invalidRequest(
        'seat_number is missing, and select_seat needs it.',
        'Add a seat from get_available_seats, such as "seat_number": "12A".',
      );
    }),
});

export const getConsentStatus = defineOperation({
  name: 'get_consent_status',
  title: "Check your person's decision",
  description:
    'See whether your person has decided on a request from request_consent: pending, approved, denied, expired or used. ' +
    'Give wait_seconds, and ask again while it is pending.',
  input: z.object({ consent_id: idField('The consent_id from request_consent.'), wait_seconds: waitSecondsField }),
  output: z.object({
    status: z.enum(CONSENT_STATUSES),
    expires_at: z.string().describe('The deadline to decide or, once approved, to act.'),
  }),
  example: () => ({ consent_id: '<consent_id>' }),
  inputsFrom: { consent_id: 'request_consent.consent_id' },
  authority: 'trusted',
  safety: 'read',
  refusals: ['not_found'],
  command: ['consent_id', 'wait_seconds'],
  summarize: ({ status }) => describeStatus(status),

  async handle({ consent_id, wait_seconds }, call) {
    const consent = await awaitDecision(call, consent_id, wait_seconds);
    return { status: statusOf(consent, call.now()), expires_at: consent.expiresAt.toISOString() };
  },
});
