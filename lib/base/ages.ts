import { addDays } from './clock';

export const CHILD_FROM_AGE = 2;
export const ADULT_FROM_AGE = 12;

/** What a passenger flies as on a day. Someone born on 29 February is a year older on the last day of that month. */
export function passengerTypeOn(date: string, bornOn: string): 'adult' | 'child' | 'infant' {
  const hasTurned = (age: number): boolean =>
    addDays(date, 1) > `${Number(bornOn.slice(0, 4)) + age}${bornOn.slice(4)}`;
  if (hasTurned(ADULT_FROM_AGE)) return 'adult';
  return hasTurned(CHILD_FROM_AGE) ? 'child' : 'infant';
}
