import { seededRandom } from '@/lib/base/random';
import type { Cabin } from '@/lib/travel/trip';

export interface Aircraft {
  type: string;
  /** In `letters`, a space is an aisle. */
  cabins: { cabin: Cabin; first_row: number; last_row: number; letters: string }[];
  exit_rows: number[];
}

export interface Seat {
  seat_number: string;
  cabin: Cabin;
  position: 'window' | 'middle' | 'aisle';
  exit_row: boolean;
}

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

export function seatsOf(aircraft: Aircraft): Seat[] {
  return aircraft.cabins.flatMap(({ cabin: name, first_row: first, last_row: last, letters }) =>
    Array.from({ length: last - first + 1 }, (_, offset) => first + offset).flatMap((row) =>
      [...letters].flatMap((letter, at) =>
        letter === ' '
          ? []
          : {
              seat_number: `${row}${letter}`,
              cabin: name,
              position: positionOf(letters, at),
              exit_row: aircraft.exit_rows.includes(row),
            },
      ),
    ),
  );
}

/** Whether another passenger has this seat. */
export function isOccupied(seed: string, flight: string, seat: Seat): boolean {
  return (
    seat.seat_number !== EXAMPLE_SEAT &&
    seededRandom(seed, flight, seat.seat_number).between(0, 1) < OCCUPANCY[seat.position]
  );
}
