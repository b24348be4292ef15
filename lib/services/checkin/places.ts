import { z } from 'zod';
import type { Booking } from './booking';
import { BOOKING_STATUSES, statusOf } from './sample-bookings';

/** One passenger of an order on one flight, by the inputs that name them. */
export const placeSchema = z.object({
  first_name: z.string(),
  last_name: z.string(),
  flight: z.string(),
  origin: z.string(),
  destination: z.string(),
  status: z.enum(BOOKING_STATUSES),
});

type Place = z.output<typeof placeSchema>;

export function viewPlace(booking: Booking): Place {
  const { firstName, lastName, flight, origin, destination } = booking;
  return { first_name: firstName, last_name: lastName, flight, origin, destination, status: statusOf(booking) };
}

/** A sentence with a space after it, or nothing for no places. */
export function describePlaces(heading: string, places: Place[] = []): string {
  const listed = places.map(({ first_name, last_name, flight }) => `${first_name} ${last_name} on ${flight}`);
  return listed.length > 0 ? `${heading}: ${listed.join(', ')}. ` : '';
}
