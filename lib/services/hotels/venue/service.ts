import { defineService } from '@/lib/kernel/operation';
import { orderOperations } from '@/lib/payments/orders/operations';
import type { Commerce } from '@/lib/payments/seller';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { HOTEL_NOTICE, VENUES } from '@/lib/services/hotels/fixtures/venues';
import { stayDesk } from '@/lib/services/hotels/stays/desk';
import { venueSeller } from '@/lib/services/hotels/stays/seller';
import { book } from './book';
import { venueProfile } from './profile';
import { checkAvailability, getRates } from './rates';

const SPELLING = {
  order: 'booking',
  orders: 'bookings',
  order_id: 'bookingId',
  consent_id: 'consentId',
  consent_token: 'consentToken',
  human_readable: 'humanReadable',
  approval_url: 'approvalUrl',
  expires_at: 'expiresAt',
  quote_id: 'quoteId',
  mandate_jws: 'mandateJws',
  receipt_jws: 'receiptJws',
  fee_minor: 'feeMinor',
  refund_minor: 'refundMinor',
  difference_minor: 'differenceMinor',
} as const;

const sellerAt = (venue: Venue) => ({ ...venueSeller(venue), orders: stayDesk(venue) });

function venueService(venue: Venue, commerce: Commerce) {
  const operations = [
    checkAvailability(venue),
    getRates(venue),
    book(venue, commerce),
    ...Object.values(orderOperations(commerce, sellerAt(venue), SPELLING)),
  ];
  return defineService({
    id: venue.id,
    name: venue.name,
    merchantId: venue.id,
    description: `${venue.essence} ${HOTEL_NOTICE}`,
    tags: ['travel', 'hotels', 'commerce'],
    queries: [`book a room at ${venue.name}`, `a place to stay in ${venue.town}`],
    operations,
    family: {
      id: 'hotels',
      field: 'venueId',
      description: 'Which venue: the venue.id from recommend or listVenues.',
      renamed: { 'request-consent': 'request_stay_consent', 'get-consent-status': 'get_stay_consent_status' },
    },
    profile: (links) => ({ venue: venueProfile(venue, operations, links) }),
    async reset({ db, sandbox }) {
      await db.roomNight.deleteMany({ where: { sandboxId: sandbox.id, venueId: venue.id } });
    },
  });
}

/** Each venue is an agent and a merchant of its own. */
export const venues = VENUES.map((venue) => ({
  ...sellerAt(venue),
  agent: (commerce: Commerce) => venueService(venue, commerce),
}));
