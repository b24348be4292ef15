import { z } from 'zod';
import { defineOperation } from '@/lib/kernel/operation';
import { CABINS } from '@/lib/travel/trip';
import { BOOKING_FROM_PERSON, BOOKING_REFUSALS, bookingInput, EXAMPLE_BOOKING, findBooking } from './bookings';
import { freeSeats } from './seats';
import { READING_A_BOOKING } from './topics';

const output = z.object({
  seats: z
    .array(
      z.object({
        seat_number: z.string(),
        cabin: z.enum(CABINS),
        position: z.enum(['window', 'middle', 'aisle']),
        exit_row: z.boolean(),
      }),
    )
    .describe('The free seats, front to back.'),
  current_seat: z.string().describe("The passenger's own seat."),
  aircraft: z
    .object({
      type: z.string(),
      cabins: z.array(
        z.object({
          cabin: z.enum(CABINS),
          first_row: z.int(),
          last_row: z.int(),
          letters: z.string().describe('A space is an aisle.'),
        }),
      ),
      exit_rows: z.array(z.int()),
    })
    .describe('The whole layout. Any seat in it that is not listed is occupied.'),
});

export const getAvailableSeats = defineOperation({
  name: 'get_available_seats',
  title: 'List free seats',
  description:
    "List the free seats on a booking's flight, with their cabin and position. Changes nothing and needs no approval.",
  input: bookingInput,
  output,
  example: () => EXAMPLE_BOOKING,
  inputsFrom: BOOKING_FROM_PERSON,
  authority: 'trusted',
  safety: 'read',
  effects: READING_A_BOOKING,
  refusals: [...BOOKING_REFUSALS],
  command: ['pnr', 'last_name'],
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
