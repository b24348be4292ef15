import { defineService } from '@/lib/kernel/operation';
import type { Shop } from '@/lib/payments/sessions/session';
import type { Till } from '@/lib/payments/till';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { HOTEL_NOTICE, VENUES } from '@/lib/services/hotels/fixtures/venues';
import { book, holdRoom } from './book';
import { cancel } from './cancel';
import { checkAvailability } from './check-availability';
import { getBooking } from './get-booking';
import { getStayConsentStatus } from './get-consent-status';
import { getRates } from './get-rates';
import { listBookings } from './list-bookings';
import { modify } from './modify';
import { venueProfile } from './profile';
import { requestStayConsent } from './request-consent';

function venueService(venue: Venue, till: Till) {
  const operations = [
    checkAvailability(venue),
    getRates(venue),
    book(venue, till),
    getBooking(venue),
    listBookings(venue),
    requestStayConsent(venue),
    getStayConsentStatus,
    modify(venue, till),
    cancel(venue, till),
  ];
  return defineService({
    id: venue.id,
    name: venue.name,
    merchantId: venue.id,
    description: `${venue.essence} ${HOTEL_NOTICE}`,
    tags: ['travel', 'hotels', 'commerce'],
    queries: [`book a room at ${venue.name}`, `a place to stay in ${venue.town}`],
    operations,
    family: { id: 'hotels', field: 'venueId', description: 'Which venue: the venue.id from recommend or listVenues.' },
    profile: (links) => ({
      venue: venueProfile(
        venue,
        operations.map(({ name }) => name),
        links,
      ),
    }),
    async reset({ db, sandbox }) {
      const where = { sandboxId: sandbox.id, venueId: venue.id };
      await db.stay.deleteMany({ where });
      await db.roomNight.deleteMany({ where });
    },
  });
}

/** Each venue is an agent and a merchant of its own. */
export function venueServices(till: Till) {
  return VENUES.map((venue) => venueService(venue, till));
}

export function venueShops(till: Till): Shop[] {
  return VENUES.map((venue) => ({
    agentId: venue.id,
    merchantId: venue.id,
    name: venue.name,
    till,
    reserve: (call, unit, quote, guestName) => holdRoom(call, unit, venue, quote, guestName),
  }));
}
