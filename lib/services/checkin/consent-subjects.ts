import type { ConsentRequest } from '@/lib/authority/consent/request';
import type { ConsentSubject } from '@/lib/authority/consent/token';
import type { ConsentDetail } from '@/lib/authority/consent/view';
import { wallTime } from '@/lib/travel/itinerary';
import { cabinName } from '@/lib/travel/trip';
import type { Seat } from './aircraft';
import { atAirport, type Booking } from './booking';
import { CHECKIN_AGENT } from './bookings';

const whoIs = ({ pnr, lastName, firstName, flight, bought }: Booking): ConsentSubject['parameters'] => ({
  pnr,
  last_name: lastName,
  ...(bought && { first_name: firstName, flight }),
});

/** With `seatNumber`, it is a move to that seat and the check-in, which are made together or not at all. */
export function checkInSubject(booking: Booking, seatNumber?: string): ConsentSubject {
  const move =
    seatNumber === undefined ? undefined : { seat_number: seatNumber, actions: ['select_seat', 'confirm_check_in'] };
  return { agentId: CHECKIN_AGENT, action: 'confirm_check_in', parameters: { ...whoIs(booking), ...move } };
}

export function seatSubject(booking: Booking, seatNumber: string): ConsentSubject {
  return {
    agentId: CHECKIN_AGENT,
    action: 'select_seat',
    parameters: { ...whoIs(booking), seat_number: seatNumber },
  };
}

const flightOf = ({ flight, origin, destination, pnr }: Booking): string =>
  `flight ${flight} from ${origin} to ${destination} (booking ${pnr})`;

function bookingDetails(booking: Booking): ConsentDetail[] {
  const { passenger, pnr, flight, origin, destination, departure } = booking;
  return [
    { label: 'Passenger', value: passenger },
    { label: 'Booking', value: pnr },
    {
      label: 'Flight',
      value: `${flight}, ${origin}–${destination}, ${wallTime(atAirport(booking, departure))} local time`,
    },
  ];
}

function statusDetail({ checkedIn }: Booking): ConsentDetail {
  return checkedIn
    ? { label: 'Status', value: 'Already checked in' }
    : { label: 'Status', before: 'Not checked in', value: 'Checked in' };
}

function seatDetail(booking: Booking, { seat_number, cabin, position, exit_row }: Seat): ConsentDetail {
  const kind = `${cabinName(cabin)}, ${position}${exit_row ? ', exit row' : ''}`;
  return { label: 'Seat', before: booking.seat, value: `${seat_number} (${kind})` };
}

const moveOf = (booking: Booking, { seat_number }: Seat): string =>
  `Move ${booking.passenger} from seat ${booking.seat} to seat ${seat_number}`;

export function seatRequest(booking: Booking, seat: Seat): ConsentRequest {
  return {
    ...seatSubject(booking, seat.seat_number),
    humanReadable: `${moveOf(booking, seat)} on ${flightOf(booking)}.`,
    details: [...bookingDetails(booking), seatDetail(booking, seat)],
  };
}

/** With a `seat`, it asks for the move as well. */
export function checkInRequest(booking: Booking, seat?: Seat): ConsentRequest {
  const asking = seat ? `${moveOf(booking, seat)}, and check in` : `Check in ${booking.passenger}`;
  return {
    ...checkInSubject(booking, seat?.seat_number),
    humanReadable: `${asking} for ${flightOf(booking)}.`,
    details: [...bookingDetails(booking), ...(seat ? [seatDetail(booking, seat)] : []), statusDetail(booking)],
  };
}
