import { z } from 'zod';
import { counted } from '@/lib/base/counted';
import { sumOf } from '@/lib/payments/orders/order';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { policyFor, policySchema, type Stay, type StayTerms, termsOf, tiersDate } from './pricing';
import { describeParty, nightsOf } from './request';

export const bookingSchema = z.object({
  id: z.string().describe('The bookingId.'),
  status: z
    .enum(['held', 'confirmed', 'changing', 'cancelled'])
    .describe('It is held or changing only while the rail has not answered.'),
  version: z.int(),
  venueId: z.string(),
  unitId: z.string(),
  unitName: z.string(),
  guestName: z.string(),
  dates: z.object({ checkIn: z.string(), checkOut: z.string(), nights: z.int() }),
  party: z.object({ adults: z.int(), children: z.int(), dogs: z.int() }),
  totalMinor: z.int().describe('The price of the stay as it now stands, in pence.'),
  paidMinor: z.int(),
  refundedMinor: z.int(),
  currency: z.string(),
  cancellationPolicy: policySchema,
  history: z.array(
    z.object({
      at: z.string(),
      event: z.string(),
      description: z.string(),
      paidMinor: z.int(),
      refundedMinor: z.int(),
    }),
  ),
});

export type BookingView = z.output<typeof bookingSchema>;

export const roomName = (venue: Venue, unitId: string): string =>
  venue.units.find(({ id }) => id === unitId)?.name ?? unitId;

export const describeDates = ({ dates }: StayTerms): string =>
  `${dates.checkIn} to ${dates.checkOut} (${counted(nightsOf(dates).length, 'night')})`;

export function describeTerms(venue: Venue, terms: StayTerms): string {
  return `${roomName(venue, terms.unitId)}, ${describeDates(terms)}, for ${describeParty(terms.party)}`;
}

export function viewStay(venue: Venue, stay: Stay): BookingView {
  const { id, state, change, version, buyerName, history } = stay;
  const terms = termsOf(stay);
  return {
    id,
    status: state === 'confirmed' && change ? 'changing' : state === 'reserved' ? 'held' : state,
    version,
    venueId: venue.id,
    unitId: terms.unitId,
    unitName: roomName(venue, terms.unitId),
    guestName: buyerName ?? '',
    dates: { ...terms.dates, nights: nightsOf(terms.dates).length },
    party: terms.party,
    totalMinor: terms.totalMinor,
    paidMinor: sumOf(history, 'paidMinor'),
    refundedMinor: sumOf(history, 'refundedMinor'),
    currency: CURRENCY,
    cancellationPolicy: policyFor(venue, tiersDate(terms)),
    history: history.map(({ dueMinor: _, ...event }) => event),
  };
}

export const describeBooking = ({ id, status, unitName, dates }: BookingView): string =>
  `Booking ${id} is ${status}: ${unitName}, ${dates.checkIn} to ${dates.checkOut}.`;
