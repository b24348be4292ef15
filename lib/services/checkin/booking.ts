import { DateTime } from 'luxon';
import type { Cabin } from '@/lib/travel/trip';
import type { SampleBooking } from './sample-bookings';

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
