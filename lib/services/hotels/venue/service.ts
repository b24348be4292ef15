import { defineService } from '@/lib/kernel/operation';
import type { Commerce } from '@/lib/payments/seller';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { HOTEL_NOTICE, VENUES } from '@/lib/services/hotels/fixtures/venues';
import { venueSeller } from '@/lib/services/hotels/stays/seller';
import { book } from './book';
import { cancel } from './cancel';
import { checkAvailability } from './check-availability';
import { getBooking } from './get-booking';
import { getStayConsentStatus } from './get-consent-status';
import { getRates } from './get-rates';
import { listBookings } from './list-bookings';
import { modify } from './modify';
import { venueProfile } from './profile';
import { requestStayConsent } from './request-consent';

function venueService(venue: Venue, commerce: Commerce) {
  const operations = [
    checkAvailability(venue),
    getRates(venue),
    book(venue, commerce),
    getBooking(venue),
    listBookings(venue),
    requestStayConsent(venue),
    getStayConsentStatus,
    modify(venue, commerce),
    cancel(venue, commerce),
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
      await db.order.updateMany({ where: { sandboxId: sandbox.id, merchantId: venue.id }, data: { cleared: true } });
      await db.roomNight.deleteMany({ where: { sandboxId: sandbox.id, venueId: venue.id } });
    },
  });
}

/** Each venue is an agent and a merchant of its own. */
export const venues = VENUES.map((venue) => ({
  ...venueSeller(venue),
  agent: (commerce: Commerce) => venueService(venue, commerce),
}));
