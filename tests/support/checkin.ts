import { decide } from './consent';
import { succeeded } from './sandbox';

export const SMITH = { pnr: 'ABC123', last_name: 'Smith' };
export const CHECK_IN = { action: 'confirm_check_in', ...SMITH };
export const moveTo = (seat_number) => ({ action: 'select_seat', ...SMITH, seat_number });

/** The check-in agent as one caller sees it. A `wish` is the input of request_consent. */
export function checkinDesk(sandbox, token) {
  const call = (name, input) => sandbox.call('checkin', name, input, token);
  const ask = async (wish) => succeeded(await call('request_consent', wish));
  return {
    token,
    call,
    ask,
    async approved(wish) {
      const consent = await ask(wish);
      await decide(sandbox, consent.consent_id);
      return consent;
    },
    act: ({ action, ...input }, consent) => call(action, { ...input, consent_token: consent.token }),
    status: async ({ consent_id }) => succeeded(await call('get_consent_status', { consent_id })).status,
    details: async (booking = SMITH) => succeeded(await call('get_flight_details', booking)),
    freeSeats: async () => succeeded(await call('get_available_seats', SMITH)).seats.map((seat) => seat.seat_number),
  };
}

export const newDesk = async (sandbox, terms = {}) => checkinDesk(sandbox, (await sandbox.token(terms)).token);
