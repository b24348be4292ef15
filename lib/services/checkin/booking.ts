import { DateTime } from 'luxon';
import { z } from 'zod';
import type { Cabin } from '@/lib/travel/trip';
import { BOOKING_STATUSES, type SampleBooking, statusOf } from './sample-bookings';

/** One passenger on one flight. */
export interface Booking extends Omit<SampleBooking, 'departs'> {
  /** What its seat and check-in are stored under. */
  key: string;
  passenger: string;
  departure: Date;
  boarding: Date;
  /** The seat in the fixture, which no other passenger has. */
  firstSeat: string;
  /** Set when it is part of an order. */
  bought?: {
    departure: string;
    localDate: string;
    cabin: Cabin;
    /** By its own party, and by anyone who has chosen or checked in. */
    takenSeats: string[];
    /** Every passenger of the order on every flight whose check-in is open. */
    open: Booking[];
  };
}

/** An instant by the clock at the booking's origin, such as 2027-01-06T09:15:00+13:00. */
export const atAirport = ({ zone }: Booking, time: Date): string =>
  DateTime.fromJSDate(time, { zone }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ", { locale: 'en' });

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
