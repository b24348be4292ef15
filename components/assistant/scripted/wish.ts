import type { Cabin } from '@/components/flights/operations';

export type Task = 'check-in' | 'seat' | 'look-up' | 'flight' | 'change' | 'cancel' | 'hotel';

/** What a person has said so far. */
export interface Wish {
  task?: Task;
  pnr?: string;
  lastName?: string;
  /** Such as 12A. */
  seat?: string;
  seatKind?: 'window' | 'aisle' | 'middle' | 'exit row';
  /** Places, as they were written. */
  origin?: string;
  destination?: string;
  /** Of departure or arrival, as YYYY-MM-DD. */
  date?: string;
  endDate?: string;
  nights?: number;
  /** The message that gave the date, to be read again by the clock at the airport. */
  dateSaid?: string;
  adults?: number;
  /** With any infants. */
  children?: number;
  infants?: number;
  /** Full names, adults first. */
  passengers?: string[];
  cabin?: Cabin;
  bags?: { count: number; isEach: boolean };
  /** True when the fare must be refundable. */
  flexible?: boolean;
  /** True when they speak of the way back: to buy it too or, in a change, to move that flight. */
  roundTrip?: boolean;
  /** True when only a flight with no stops will do. */
  nonstop?: boolean;
  basis?: 'cheapest' | 'fastest';
  /** True once they have said to buy, and not only to look. */
  buy?: boolean;
  /** The most that a flight may cost, as it was written. */
  budget?: string;
  /** Everything said about a stay, for the curator to read. */
  stay?: string;
  /** Picked from the curator's list, or asked for by name before there was one. */
  venueName?: string;
  guestName?: string;
  /** Phrases that were said about this task and not acted on. */
  unused?: string[];
}

/** What the agent last asked for, which says how to read a bare answer such as "Smith". */
export type Question = keyof Wish | 'venueId' | 'confirmation';

/** The first group of the first pattern that matches. */
export function firstMatch(text: string, ...patterns: RegExp[]): string | undefined {
  return patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
}
