import { encode } from 'bcbp';
import { seededRandom } from '@/lib/base/random';
import { seatsOf } from './aircraft';
import type { Booking } from './booking';
import { ON_A_LAP } from './bought';

const COMPARTMENTS = { first: 'F', business: 'J', premium_economy: 'W', economy: 'Y' };
const CHECKED_IN = '1';
const NAME_LENGTH = 20;
const UNDECOMPOSED: Record<string, string> = { Ø: 'O', Ł: 'L', Đ: 'D', Æ: 'AE', Œ: 'OE', Þ: 'TH' };

/** The bar code holds only capitals from A to Z, so a name in another script is left out of it. */
const inLatin = (name: string): string =>
  name
    .normalize('NFKD')
    .toUpperCase()
    .replace(/[^A-Z ]/g, (letter) => UNDECOMPOSED[letter] ?? '')
    .trim();

/** An IATA bar-coded boarding pass. The airline's own field marks it as a specimen. */
export function boardingPass(booking: Booking): string {
  const cabin =
    seatsOf(booking.aircraft).find((seat) => seat.seat_number === booking.seat)?.cabin ??
    booking.bought?.cabin ??
    'economy';
  return encode({
    data: {
      passengerName: `${inLatin(booking.lastName) || 'PASSENGER'}/${inLatin(booking.firstName)}`.slice(0, NAME_LENGTH),
      legs: [
        {
          operatingCarrierPNR: booking.pnr,
          departureAirport: booking.origin,
          arrivalAirport: booking.destination,
          operatingCarrierDesignator: booking.flight.slice(0, 2),
          flightNumber: booking.flight.slice(2).padStart(4, '0'),
          flightDate: booking.bought ? new Date(booking.bought.localDate) : booking.departure,
          compartmentCode: COMPARTMENTS[cabin],
          seatNumber: booking.seat === ON_A_LAP ? ON_A_LAP : booking.seat.padStart(4, '0'),
          checkInSequenceNumber: String(seededRandom(booking.key).integer(1, 120)).padStart(4, '0'),
          passengerStatus: CHECKED_IN,
          airlineInfo: 'SPECIMEN NOT VALID FOR TRAVEL',
        },
      ],
    },
  });
}
