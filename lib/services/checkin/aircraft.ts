import { z } from 'zod';
import { seededRandom } from '@/lib/base/random';
import { CABINS } from '@/lib/travel/trip';

export const aircraftSchema = z.object({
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
});

export const seatSchema = z.object({
  seat_number: z.string(),
  cabin: z.enum(CABINS),
  position: z.enum(['window', 'middle', 'aisle']),
  exit_row: z.boolean(),
});

export type Aircraft = z.output<typeof aircraftSchema>;
export type Seat = z.output<typeof seatSchema>;

const cabin = (name: Seat['cabin'], first: number, last: number, letters: string): Aircraft['cabins'][number] => ({
  cabin: name,
  first_row: first,
  last_row: last,
  letters,
});

export const AIRCRAFT = {
  wideBody: {
    type: 'Boeing 787-8',
    cabins: [
      cabin('business', 1, 5, 'A DF J'),
      cabin('premium_economy', 6, 9, 'AC DEF GJ'),
      cabin('economy', 10, 32, 'ABC DEF GHJ'),
    ],
    exit_rows: [10, 22],
  },
  domestic: {
    type: 'Boeing 737-800',
    cabins: [
      cabin('business', 1, 4, 'AC DF'),
      cabin('premium_economy', 5, 8, 'ABC DEF'),
      cabin('economy', 9, 30, 'ABC DEF'),
    ],
    exit_rows: [16, 17],
  },
  shortHaul: {
    type: 'Airbus A320',
    cabins: [cabin('business', 1, 4, 'AC DF'), cabin('economy', 5, 28, 'ABC DEF')],
    exit_rows: [10, 11],
  },
  // Bought flights sell every cabin, so their aircraft have all four.
  longRange: {
    type: 'Boeing 777-300',
    cabins: [
      cabin('first', 1, 2, 'A DF J'),
      cabin('business', 3, 7, 'A DF J'),
      cabin('premium_economy', 8, 11, 'AC DEF GJ'),
      cabin('economy', 12, 36, 'ABC DEF GHJ'),
    ],
    exit_rows: [13, 25],
  },
  midRange: {
    type: 'Airbus A321',
    cabins: [
      cabin('first', 1, 2, 'AC DF'),
      cabin('business', 3, 6, 'AC DF'),
      cabin('premium_economy', 7, 10, 'ABC DEF'),
      cabin('economy', 11, 36, 'ABC DEF'),
    ],
    exit_rows: [15, 26],
  },
} satisfies Record<string, Aircraft>;

/** Free under every seed, so that the examples always work. */
export const EXAMPLE_SEAT = '12A';

const OCCUPANCY = { window: 0.6, aisle: 0.6, middle: 0.35 };

function positionOf(letters: string, at: number): Seat['position'] {
  if (at === 0 || at === letters.length - 1) return 'window';
  return letters[at - 1] === ' ' || letters[at + 1] === ' ' ? 'aisle' : 'middle';
}

export function seatsOf({ cabins, exit_rows }: Aircraft): Seat[] {
  const seats: Seat[] = [];
  for (const { cabin, first_row, last_row, letters } of cabins) {
    for (let row = first_row; row <= last_row; row += 1) {
      for (const { 0: letter, index } of letters.matchAll(/\S/g)) {
        const position = positionOf(letters, index);
        seats.push({ seat_number: row + letter, cabin, position, exit_row: exit_rows.includes(row) });
      }
    }
  }
  return seats;
}

/** Whether another passenger has this seat. */
export function isOccupied(seed: string, flight: string, seat: Seat): boolean {
  return (
    seat.seat_number !== EXAMPLE_SEAT &&
    seededRandom(seed, flight, seat.seat_number).between(0, 1) < OCCUPANCY[seat.position]
  );
}
