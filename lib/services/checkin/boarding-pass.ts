import { encode } from 'bcbp';
import { seededRandom } from '@/lib/base/random';
import { seatsOf } from './aircraft';
import type { Booking } from './bookings';

const COMPARTMENTS = { business: 'J', premium_economy: 'W', economy: 'Y' };
const CHECKED_IN = '1';

/** An IATA bar-coded boarding pass. The airline's own field marks it as a specimen. */
export function boardingPass(booking: Booking): string {
  const cabin = seatsOf(booking.aircraft).find((seat) => seat.seat_number === booking.seat)?.cabin ?? 'economy';
  return encode({
    data: {
      passengerName: `${booking.lastName}/${booking.firstName}`.toUpperCase(),
      legs: [
        {
          operatingCarrierPNR: booking.pnr,
          departureAirport: booking.origin,
          arrivalAirport: booking.destination,
          operatingCarrierDesignator: booking.flight.slice(0, 2),
          flightNumber: booking.flight.slice(2).padStart(4, '0'),
          flightDate: booking.departure,
          compartmentCode: COMPARTMENTS[cabin],
          seatNumber: booking.seat.padStart(4, '0'),
          checkInSequenceNumber: String(seededRandom(booking.pnr).integer(1, 120)).padStart(4, '0'),
          passengerStatus: CHECKED_IN,
          airlineInfo: 'SPECIMEN NOT VALID FOR TRAVEL',
        },
      ],
    },
  });
}
