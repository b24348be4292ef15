import type { ConsentRequest } from '@/lib/authority/consent/request';
import type { ConsentSubject } from '@/lib/authority/consent/token';
import type { ConsentDetail } from '@/lib/authority/consent/view';
import type { Seat } from './aircraft';
import { type Booking, CHECKIN_AGENT } from './bookings';

export function checkInSubject({ pnr, lastName }: Booking): ConsentSubject {
  return { agentId: CHECKIN_AGENT, action: 'confirm_check_in', parameters: { pnr, last_name: lastName } };
}

export function seatSubject({ pnr, lastName }: Booking, seatNumber: string): ConsentSubject {
  return {
    agentId: CHECKIN_AGENT,
    action: 'select_seat',
    parameters: { pnr, last_name: lastName, seat_number: seatNumber },
  };
}

const flightOf = ({ flight, origin, destination, pnr }: Booking): string =>
  `flight ${flight} from ${origin} to ${destination} (booking ${pnr})`;

function bookingDetails({ passenger, pnr, flight, origin, destination, departure }: Booking): ConsentDetail[] {
  return [
    { label: 'Passenger', value: passenger },
    { label: 'Booking', value: pnr },
    {
      label: 'Flight',
      value: `${flight}, ${origin}–${destination}, ${departure.toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    },
  ];
}

export function checkInRequest(booking: Booking): ConsentRequest {
  const status = booking.checkedIn
    ? { value: 'Already checked in' }
    : { before: 'Not checked in', value: 'Checked in' };
  return {
    ...checkInSubject(booking),
    humanReadable: `Check in ${booking.passenger} for ${flightOf(booking)}.`,
    details: [...bookingDetails(booking), { label: 'Status', ...status }],
  };
}

export function seatRequest(booking: Booking, { seat_number, cabin, position, exit_row }: Seat): ConsentRequest {
  const kind = `${cabin.replace('_', ' ')}, ${position}${exit_row ? ', exit row' : ''}`;
  return {
    ...seatSubject(booking, seat_number),
    humanReadable: `Move ${booking.passenger} from seat ${booking.seat} to seat ${seat_number} on ${flightOf(booking)}.`,
    details: [...bookingDetails(booking), { label: 'Seat', before: booking.seat, value: `${seat_number} (${kind})` }],
  };
}
