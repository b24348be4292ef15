import { z } from 'zod';
import { defineOperation } from '@/lib/kernel/operation';
import { boardingPass } from './boarding-pass';
import { atAirport } from './booking';
import { BOOKING_FROM_PERSON, BOOKING_REFUSALS, bookingInput, EXAMPLE_BOOKING, findBooking } from './bookings';
import { describePlaces, placeSchema, viewPlace } from './places';
import { BOOKING_STATUSES, statusOf } from './sample-bookings';
import { READING_A_BOOKING } from './topics';

const output = z.object({
  pnr: z.string(),
  passenger: z.string(),
  flight: z.string(),
  origin: z.string(),
  destination: z.string(),
  departure: z.string().describe('In UTC.'),
  boarding_time: z.string().describe('In UTC.'),
  departure_local: z.string().describe('At the airport.'),
  boarding_local: z.string().describe('At the airport.'),
  gate: z.string(),
  seat: z.string(),
  status: z.enum(BOOKING_STATUSES),
  boarding_pass: z.string().describe('Once checked in: a specimen IATA BCBP string, for the present seat.').optional(),
  places: z.array(placeSchema).describe('For an order: each passenger on each flight that is open.').optional(),
});

export const getFlightDetails = defineOperation({
  name: 'get_flight_details',
  title: 'Look up a booking',
  description:
    "Read a booking's flight, times, gate, seat, check-in status and boarding pass. Changes nothing and needs no approval.",
  input: bookingInput,
  output,
  example: () => EXAMPLE_BOOKING,
  inputsFrom: BOOKING_FROM_PERSON,
  authority: 'trusted',
  safety: 'read',
  effects: READING_A_BOOKING,
  refusals: [...BOOKING_REFUSALS],
  command: ['pnr', 'last_name'],
  summarize: (details) =>
    describePlaces('Open for check-in', details.places) +
    `${details.passenger} is on ${details.flight} from ${details.origin} to ${details.destination}, departing ${details.departure} ` +
    `from gate ${details.gate}, in seat ${details.seat}. Status: ${details.status}.` +
    (details.boarding_pass ? ` Specimen boarding pass: ${details.boarding_pass}` : ''),

  async handle(input, call) {
    const booking = await findBooking(call, call.read, input);
    const { pnr, passenger, flight, origin, destination, gate, seat } = booking;
    const times = { departure: booking.departure.toISOString(), boarding_time: booking.boarding.toISOString() };
    const pass = booking.checkedIn && { boarding_pass: boardingPass(booking) };
    return {
      pnr,
      passenger,
      flight,
      origin,
      destination,
      ...times,
      departure_local: atAirport(booking, booking.departure),
      boarding_local: atAirport(booking, booking.boarding),
      gate,
      seat,
      status: statusOf(booking),
      ...pass,
      places: booking.bought?.open.map(viewPlace),
    };
  },
});
