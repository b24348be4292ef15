import { approved, call, venue } from '../careful-agent/tools.mjs';
import { cheapestMix } from './mix.mjs';
import { money, notes, pay } from './receipts.mjs';

const GUIDE = { agent: 'visit-eastshire' };

async function roomsAt(venue_id, { dates, party, step_free, free_until_days = Infinity }) {
  const { units, cancellationPolicy } = await call(venue(venue_id), 'check-availability', { dates, party });
  const isFree = ({ daysBefore, refundPercent }) => refundPercent === 100 && daysBefore <= free_until_days;
  if (!cancellationPolicy.tiers.some(isFree)) return [];
  return units.filter((room) => room.quoteId && (room.stepFree || !step_free)).map((room) => ({ ...room, venue_id }));
}

/** At the venue that is named, or else at any. */
async function roomsFor(wanted) {
  const needs = { sleeps: wanted.party.adults + (wanted.party.children ?? 0), stepFree: wanted.step_free };
  const venues = wanted.venue_id ? [{ id: wanted.venue_id }] : (await call(GUIDE, 'listVenues', needs)).venues;
  const found = [];
  for (const { id } of venues) found.push(...(await roomsAt(id, wanted)));
  return found;
}

export const cheapestRoom = async (wanted) => (await roomsFor(wanted)).sort((a, b) => a.totalMinor - b.totalMinor)[0];

export const book = ({ venue_id, quoteId, totalMinor }, { guestName }) =>
  pay(quoteId, money(totalMinor, 'GBP'), (mandateJws) =>
    call(venue(venue_id), 'book', { quoteId, guestName, mandateJws }),
  );

async function cancelAt(venue_id) {
  const hotel = venue(venue_id);
  const [{ id: bookingId }] = (await call(hotel, 'list-bookings', {})).bookings;
  const { consentId, token } = await call(hotel, 'request-consent', { action: 'cancel', bookingId });
  await approved(() => call(hotel, 'get-consent-status', { consentId }));
  const { refundMinor } = await call(hotel, 'cancel', { bookingId, consentToken: token });
  notes.push(`You get ${money(refundMinor, 'GBP')} back.`);
}

export async function stay({ stay: wanted, budget_minor, instead_of, read_story }) {
  if (read_story) await call(GUIDE, 'getStory', { venueId: wanted.venue_id });
  const room = await cheapestRoom(wanted);
  if (!room || room.totalMinor > budget_minor) return 'No room fits, so I booked nothing.';
  await book(room, wanted);
  // Only now, since the new room might have gone.
  if (instead_of) await cancelAt(instead_of);
  return `I booked the ${room.name}.`;
}

/** A room for each party, chosen together, since one party's cheapest may be another's only one. */
export async function rooms({ parties }) {
  const [offers, needs] = [[], {}];
  for (const party of parties) {
    needs[party.guestName] = { equal: 1 };
    for (const room of await roomsFor(party)) {
      const gives = { [party.guestName]: 1 };
      for (const { date, available } of room.nightly) {
        const night = `${room.venue_id} ${room.unitId} ${date}`;
        [gives[night], needs[night]] = [1, { max: available }];
      }
      offers.push({ room, party, gives, cost: room.totalMinor });
    }
  }
  const chosen = cheapestMix(offers, needs);
  if (!chosen) return 'There are not rooms enough, so I booked nothing.';
  for (const { room, party } of chosen) await book(room, party);
  return 'I booked a room for each party.';
}
