import { decide } from './consent';
import { succeeded } from './sandbox';

export const CURATOR = 'visit-eastshire';
export const ROSTE = 'the-roste-burnton';
/** The Roste has one, at GBP 230 on a low-season weeknight. */
export const LAST_ROOM = 'hayloft-suite';

export const march = (from, to) => ({
  checkIn: `2027-03-${String(from).padStart(2, '0')}`,
  checkOut: `2027-03-${String(to).padStart(2, '0')}`,
});
/** Monday to Wednesday, 56 days after a new sandbox's today. */
export const STAY = { dates: march(1, 3), party: { adults: 2 } };
export const NIGHT_MINOR = 23_000;

export const CANCEL = { action: 'cancel' };
export const LONGER = { action: 'modify', dates: march(1, 4) };
export const SHORTER = { action: 'modify', dates: march(1, 2) };
export const LATER = { action: 'modify', dates: march(2, 4) };

export const poundsMandate = (sandbox, terms = {}) =>
  sandbox.mandate({ currency: 'GBP', cap_minor: 1_000_000, max_uses: 10, expires_in: 100 * 86_400, ...terms });

/** A venue as one caller sees it. A `wish` is the input of request-consent, without the booking. */
export function frontDesk(sandbox, token, venue = ROSTE) {
  const call = (name, input) => sandbox.call(venue, name, input, token);
  const rate = async (stay = {}) =>
    succeeded(await call('get-rates', { ...STAY, unitId: LAST_ROOM, ...stay })).rates[0];
  const book = ({ quoteId }, more = {}) => call('book', { quoteId, guestName: 'Alex Sample', ...more });
  const ask = (booking, wish) => call('request-consent', { bookingId: booking.id, ...wish });
  const act = (booking, { action, ...change }, consent) =>
    call(action, { bookingId: booking.id, ...change, consentToken: consent.token });
  async function approved(booking, wish) {
    const consent = succeeded(await ask(booking, wish));
    await decide(sandbox, consent.consentId);
    return consent;
  }
  return {
    call,
    rate,
    book,
    ask,
    act,
    approved,
    booked: async (stay = {}) => succeeded(await book(await rate(stay))).booking,
    alter: async (booking, wish) => act(booking, wish, await approved(booking, wish)),
    read: async (booking) => succeeded(await call('get-booking', { bookingId: booking.id })).booking,
    /** The nights from 1 to 4 March on which the last room is taken. */
    async takenNights() {
      const { units } = succeeded(await call('check-availability', { ...STAY, dates: march(1, 5) }));
      const { nightly } = units.find(({ unitId }) => unitId === LAST_ROOM);
      return nightly.filter(({ available }) => available !== 1).map(({ date }) => Number(date.slice(8)));
    },
  };
}

export async function newGuest(sandbox, terms = {}, venue = ROSTE) {
  const mandate = await poundsMandate(sandbox, terms);
  return { mandate, token: mandate.token, ...frontDesk(sandbox, mandate.token, venue) };
}
