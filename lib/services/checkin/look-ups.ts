import { z } from 'zod';
import { defineOperation } from '@/lib/kernel/operation';
import { aircraftSchema, seatSchema } from './aircraft';
import { boardingPass } from './boarding-pass';
import { atAirport, describePlaces, placeSchema, viewPlace } from './booking';
import { BOOKING_FROM_PERSON, BOOKING_REFUSALS, bookingInput, EXAMPLE_BOOKING, findBooking } from './bookings';
import { BOOKING_STATUSES, statusOf } from './sample-bookings';
import { freeSeats } from './seats';
import { READING_A_BOOKING } from './topics';

const LOOKING_UP = {
  input: bookingInput,
  example: () => EXAMPLE_BOOKING,
  inputsFrom: BOOKING_FROM_PERSON,
  authority: 'trusted',
  safety: 'read',
  effects: READING_A_BOOKING,
  refusals: BOOKING_REFUSALS,
  command: ['pnr', 'last_name'],
} as const;

const detailsSchema = z.object({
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
  ...LOOKING_UP,
  name: 'get_flight_details',
  title: 'Look up a booking',
  description:
    "Read a booking's flight, times, gate, seat, check-in status and boarding pass. Changes nothing and needs no approval.",
  output: detailsSchema,
  summarize: (details) =>
    describePlaces('Open for check-in', details.places) +
    `${details.passenger} is on ${details.flight} from ${details.origin} to ${details.destination}, departing ${details.departure} ` +
    `from gate ${details.gate}, in seat ${details.seat}. Status: ${details.status}.` +
    (details.boarding_pass ? ` Specimen boarding pass: ${details.boarding_pass}` : ''),

  async handle(input, call) {
    const booking = await findBooking(call, call.read, input);
    const { pnr, passenger, flight, origin, destination, gate, seat } = booking;
    return {
      pnr,
      passenger,
      flight,
      origin,
      destination,
      departure: booking.departure.toISOString(),
      boarding_time: booking.boarding.toISOString(),
      departure_local: atAirport(booking, booking.departure),
      boarding_local: atAirport(booking, booking.boarding),
      gate,
      seat,
      status: statusOf(booking),
      ...(booking.checkedIn && { boarding_pass: boardingPass(booking) }),
      places: booking.bought?.open.map(viewPlace),
    };
  },
});

export const getAvailableSeats = defineOperation({
  ...LOOKING_UP,
  name: 'get_available_seats',
  title: 'List free seats',
  description:
    "List the free seats on a booking's flight, with their cabin and position. Changes nothing and needs no approval.",
  output: z.object({
    seats: z.array(seatSchema).describe('The free seats, front to back.'),
    current_seat: z.string().describe("The passenger's own seat."),
    aircraft: aircraftSchema.describe('The whole layout. Any seat in it that is not listed is occupied.'),
  }),
  lean({ seats, ...rest }) {
    const free: Record<string, string[]> = {};
    for (const { seat_number, cabin, position } of seats)
      free[`${cabin} ${position}`] = [...(free[`${cabin} ${position}`] ?? []), seat_number];
    return { seats: free, ...rest };
  },
  summarize: ({ seats, current_seat }) =>
    `The passenger has ${current_seat}. Free: ${seats.map((seat) => `${seat.seat_number} (${seat.position})`).join(', ')}.`,

  async handle(input, call) {
    const booking = await findBooking(call, call.read, input);
    return { seats: freeSeats(booking, call.sandbox), current_seat: booking.seat, aircraft: booking.aircraft };
  },
});
