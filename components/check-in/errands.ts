import type { Steps } from '@/components/consent/use-errand';
import type { InputOf, OutputOf } from '@/lib/runtime/page-types';

export type NamedBooking = InputOf<'get_flight_details'>;

async function approvedToken(steps: Steps, request: InputOf<'request_consent'>): Promise<string> {
  const { consent_id, token } = await steps.call('checkin', 'request_consent', request);
  await steps.approval(consent_id);
  return token;
}

export async function checkIn(steps: Steps, named: NamedBooking): Promise<OutputOf<'confirm_check_in'>> {
  const consent_token = await approvedToken(steps, { action: 'confirm_check_in', ...named });
  return steps.call('checkin', 'confirm_check_in', { ...named, consent_token });
}

export async function selectSeat(
  steps: Steps,
  named: NamedBooking,
  seat_number: string,
): Promise<OutputOf<'select_seat'>> {
  const consent_token = await approvedToken(steps, { action: 'select_seat', ...named, seat_number });
  return steps.call('checkin', 'select_seat', { ...named, seat_number, consent_token });
}
