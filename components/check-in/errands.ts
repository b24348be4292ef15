import type { Steps } from '@/components/consent/use-errand';
import type { CheckInAnswer, ConsentRequested, SeatAnswer } from '@/lib/runtime/page-types';

export type NamedBooking = { pnr: string; last_name: string };

export const CHECKIN = '/agents/checkin';

async function withConsent<Output>(steps: Steps, action: string, input: Record<string, string>): Promise<Output> {
  const { consent_id, token } = await steps.call<ConsentRequested>(`${CHECKIN}/request_consent`, { action, ...input });
  await steps.approval(consent_id);
  return steps.call(`${CHECKIN}/${action}`, { ...input, consent_token: token });
}

export function checkIn(steps: Steps, named: NamedBooking): Promise<CheckInAnswer> {
  return withConsent(steps, 'confirm_check_in', named);
}

export function selectSeat(steps: Steps, named: NamedBooking, seat_number: string): Promise<SeatAnswer> {
  return withConsent(steps, 'select_seat', { ...named, seat_number });
}
